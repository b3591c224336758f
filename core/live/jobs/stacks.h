#pragma once

#include "core/live/jobs/agentjobs.h"

namespace oplens::live {

/// Where each thread of each rank is, as text. Ranks with the same stack share an entry, and the odd one comes first.
/// It ends within about a second, and names the ranks that do not answer.
Result<QString> stacksOf(const AgentJob& job, Task& task);

} // namespace oplens::live
