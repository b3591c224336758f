#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

Status checkHasFlops(const Rank& rank);

/// `FLOPs` comes first. Where the file splits a figure by unit, the whole is the sum.
std::vector<Column> flopsColumns();
std::vector<Value> flopsValues(const FlopsSummary& summary);

} // namespace oplens
