#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/model/reports.h"

namespace oplens {

/// Empty for a graph without nodes.
std::optional<std::size_t> peakNodeOf(const MemoryGraph& graph);

/// `tables::liveTensors`, at the first node that the query's `within` names, or else at each graph's peak.
Table liveTensorTable(const std::vector<MemoryGraph>& graphs, const Query& query);

} // namespace oplens
