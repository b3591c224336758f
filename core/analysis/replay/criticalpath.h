#pragma once

#include "core/analysis/engine/jobanalyser.h"
#include "core/analysis/replay/prediction.h"

/// The tables of `critical_path`, for the scope's ranks and steps.
namespace oplens::replay {

Table piecesOfPath(const Scope& scope, const Prediction& prediction);
Table namesOnPath(const Scope& scope, const Prediction& prediction);
/// Of the typical steps, by name or by kind. Each rank's rows add up to its step time.
Result<Table> typicalPath(const JobContext& job, const Prediction& prediction, bool isByKind);

} // namespace oplens::replay
