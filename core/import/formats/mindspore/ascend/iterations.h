#pragma once

#include "core/model/rank.h"
#include "core/model/tracebuilder.h"
#include "core/model/warnings.h"

namespace oplens::mindspore {

// msprof's iterations as steps. One starts where the one before it ended, as in MindSpore's own table, so the wait for
// data is its interval. Both fail with MissingData if there are none.

/// From the slices of the Step Trace threads.
Result<StepRecords> stepsOfIterations(TraceBuilder& builder);

/// From `step_trace_<time>.csv`, with `origin` added to its times.
Result<StepRecords> readIterations(const QString& path, Nanos origin, Warnings& warnings, Task& task);

} // namespace oplens::mindspore
