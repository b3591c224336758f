#pragma once

#include "ui/kit/charts/curvewidget.h"
#include "ui/session/asker.h"

namespace oplens {

/// The tables of `memory_usage`, prepared for one of its graphs.
struct GraphMemory {
    TablePtr summary;
    QString whyNoGraphs; ///< If that is not empty, there is only the summary.
    TablePtr graphs = {};
    std::size_t graphRow = 0;
    TablePtr nodes = {};
    std::size_t firstNodeRow = 0;
    std::int64_t nodeCount = 0;
    CurveData curve = {};

    /// Without such a graph, it takes the one with the highest peak.
    static Result<GraphMemory> of(const Asker& asker, std::optional<std::int64_t> graph, Task& task);

    static QString titleOf(const TableRow& graph);
    TableRow graph() const { return {*graphs, graphRow}; }
    TableRow node(std::int64_t place) const;
    QString sentence() const;
};

} // namespace oplens
