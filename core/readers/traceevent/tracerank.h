#pragma once

#include "core/model/run.h"

namespace oplens::traceevent {

/// Reads the trace files of one rank: usually one, or one for each profiling cycle.
Result<Rank> loadTraceRank(const QStringList& files, const LoadOptions& options, Task& task);

} // namespace oplens::traceevent
