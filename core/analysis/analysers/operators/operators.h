#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

// The analyser `operators`, for those that build on it.
Status checkHasOperators(const Rank& rank);
Result<Table> operatorTable(const Context& context, const Query& query);

} // namespace oplens
