#pragma once

#include "core/analysis/replay/prediction.h"
#include "core/model/scope.h"
#include "core/model/table.h"

/// The tables of `critical_path`, for the scope's ranks and steps.
namespace oplens::replay {

Table piecesOfPath(const Scope& scope, const Prediction& prediction);
Table namesOnPath(const Scope& scope, const Prediction& prediction);
Table kindsOnPath(const Scope& scope, const Prediction& prediction);

} // namespace oplens::replay
