#pragma once

#include "core/live/jobs/agentjobs.h"
#include "core/live/jobs/armnndialogue.h"
#include "core/live/jobs/attachment.h"

/// All that attaching needs of the system. Each folder of core/platform defines it, in `attach`.
namespace oplens::live {

/// The user's jobs on this machine, or on `host` through the system's ssh.
Result<std::vector<AgentJob>> findAgentJobs(const QString& host, Task& task);

/// The job that has this process, or that `oplens run` started under this pid. It waits for one that is still starting,
/// and with `awaitsRanks` for its other ranks too. One that lacks the agent is given it.
Result<AgentJob> awaitAgentJob(const QString& host, qint64 pid, Task& task, bool awaitsRanks = true);

Result<PeerPtr> connectToAgent(const QString& host, qint64 pid, Task& task);

/// Becomes a job that can be attached to, so that its streams, signals and exit status are the caller's own. Returns
/// only a failure.
Status becomeJob(const std::vector<std::string>& command);

/// Arm NN jobs can connect as soon as it returns. Another server can listen as soon as this one is destroyed.
Result<std::shared_ptr<Attachment>> listenForArmNn(const ProfilingConnectionFactory& connections,
                                                   const AttachOptions& options, const ArmNnOptions& armNn);

/// The streams of one job's processes as one connection. `origin` names it in messages.
Result<std::unique_ptr<ProfilingConnection>> connectionOver(std::vector<PeerPtr>&& peers, const QString& origin,
                                                            std::size_t largestBody);

} // namespace oplens::live
