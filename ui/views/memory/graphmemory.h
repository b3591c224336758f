#pragma once

#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/tables/tablemodel.h"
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

    QString titleOfGraph(std::size_t row) const;
    QString sentence() const;
};

/// The tensors that are live at one node, largest first.
struct LiveTensors {
    TableModel::Content content;
    double gibibytes = 0; ///< Of all, whatever the search.
    QString sentence;

    static Result<LiveTensors> of(const Asker& asker, std::int64_t graph, std::int64_t node, const Search& search,
                                  Task& task);
};

} // namespace oplens
