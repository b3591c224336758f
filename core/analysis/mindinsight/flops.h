#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/model/reports.h"

namespace oplens {

Status checkHasFlops(const Rank& rank);

/// In the order of tables::FlopsFigures. Where the file splits a figure by unit, the whole is the sum.
std::vector<Value> flopsValues(const FlopsSummary& summary);

} // namespace oplens
