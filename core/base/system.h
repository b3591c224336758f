#pragma once

#include "core/base/result.h"

#include <cstdint>

namespace oplens {

/// Bytes that this process can still take: the least of free memory, its control group's room and its own limit.
std::int64_t availableMemory();

/// Refuses to build `what` if it needs more than is available, and adds `advice` to the message.
Status checkRoomFor(std::int64_t bytes, const QString& what, const QString& advice);

} // namespace oplens
