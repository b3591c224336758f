#pragma once

#include "core/model/run.h"

namespace oplens::perfetto {

/// A trace's own clock usually counts from the start of its machine, which the ranks of a job need not share.
enum class TimeOrigin : std::uint8_t { Recorded, Epoch };

/// Reads one file.
///
/// Threads take turns to cut a stretch of whole packets, decode it on their own, and add it in file order. A clock
/// snapshot or a track descriptor may follow the events that need it. Such a file is read twice.
Result<Rank> loadRank(const QString& path, TimeOrigin origin, const LoadOptions& options, Task& task);

} // namespace oplens::perfetto
