#pragma once

#include <cstddef>
#include <functional>

namespace oplens {

/// The number of cores that this process may use.
int coreCount();

/// Calls `work` for each index below `count`, on this thread and up to `threads - 1` others, and waits for all.
/// Indexes start in rising order. An exception from `work` is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, int threads = coreCount());

} // namespace oplens
