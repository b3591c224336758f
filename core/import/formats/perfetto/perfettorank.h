#pragma once

#include "core/model/run.h"

namespace oplens::perfetto {

/// A trace's own clock usually counts from the start of its machine, which the ranks of a job need not share.
enum class TimeOrigin : std::uint8_t { Recorded, Epoch };

/// Reads one file.
///
/// In each round, threads read one stretch of it, decode the one before in pieces, and add the one before that in file
/// order. A clock snapshot or a track descriptor may follow the events that need it. Such a file is read twice.
Result<Rank> loadRank(const QString& path, TimeOrigin origin, const LoadOptions& options, Task& task);

} // namespace oplens::perfetto
