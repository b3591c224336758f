#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

/// Such as "MapOp_2".
Phrase inputOperatorName(std::string_view type, std::int64_t id);

/// `tables::cpuUse` or `tables::cpuSamples`, as the query asks.
Result<Table> cpuUseOf(const Context& context, const Query& query);
/// `tables::cpuUsers`, with one row for the machine, the job and each operator.
Result<Table> cpuUsersOf(const Context& context);
/// By operator. It is empty if CPU use is not known.
std::map<std::int64_t, Value> workerLoadsOf(const Context& context);

} // namespace oplens
