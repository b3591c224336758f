#pragma once

#include "core/base/task.h"
#include "core/model/rank.h"

namespace oplens::mindspore {

constexpr Nanos nanosPerTick = 10;

/// `steps` must not be empty.
StepRecord meanOf(const std::vector<StepRecord>& steps);

/// Reads `step_trace_raw_<rank>_detail_time.csv`.
Result<StepRecords> readStepTable(const QString& path, Warnings& warnings, Task& task);

} // namespace oplens::mindspore
