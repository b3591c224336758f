#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/model/reports.h"

namespace oplens {

Status checkHasMemoryUsage(const Rank& rank);

/// As stored, or else what the graphs tell of it.
Result<MemorySummary> memorySummaryOf(const Rank& rank, Task& task);

} // namespace oplens
