#pragma once

#include "core/live/jobs/agentjobs.h"

namespace oplens::live {

/// The user's PyTorch jobs on this machine that lack the agent, and whose Python can be given it while it runs. That
/// takes Python 3.14 or later. Their processes have only a pid, a job and a command.
std::vector<AgentJob> findJobsWithoutAgent();

/// Asks each process of such a job to load the agent, which it does when its main thread next runs Python.
Status injectAgent(const AgentJob& job);

} // namespace oplens::live
