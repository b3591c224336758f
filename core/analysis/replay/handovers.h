#pragma once

#include "core/analysis/replay/threads.h"

namespace oplens::replay {

/// Links the threads that work for another: one that runs a backward pass, a pool's, or one that runs collectives on
/// the host. No profiler records who waits for whom, so it is told from who is idle and who has just finished.
void linkThreads(Draft& draft, Threads& threads);

} // namespace oplens::replay
