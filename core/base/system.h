#pragma once

#include <cstdint>

namespace oplens {

/// Bytes that this process can still take: the least of free memory, its control group's room and its own limit.
std::int64_t availableMemory();

} // namespace oplens
