#include "ui/views/memory/graphmemory.h"

#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

constexpr const auto& ofGraph = tables::memoryGraphs;

constexpr double bytesInGibibyte = 1 << 30;

CurveData memoryCurveOf(const GraphMemory& memory)
{
    const TableRow graph = memory.graph();
    CurveData curve;
    curve.xQuantity = Quantity::Id;
    curve.yQuantity = Quantity::Bytes;
    CurveData::Series& series = curve.series.emplace_back(CurveData::Series{Tr::tr("In use"), Hue::Compute, {}});
    // One point more gives the last node its width.
    for (std::int64_t node = 0; node <= memory.nodeCount; ++node)
        series.points.push_back({node, memory.node(node).real(tables::memoryNodes.inUse) * bytesInGibibyte});
    for (const auto& [column, label] :
         {std::pair(ofGraph.fpStart, Tr::tr("Forward starts")), std::pair(ofGraph.bpEnd, Tr::tr("Backward ends")),
          std::pair(ofGraph.peakNode, Tr::tr("Peak %1").arg(graph.shown(ofGraph.peakMem)))}) {
        if (const auto node = graph[column].integer(); node >= 0 && node < memory.nodeCount)
            curve.marks.push_back({*node, label});
    }
    curve.describe = [nodes = memory.nodes, first = memory.firstNodeRow,
                      last = memory.nodeCount - 1](std::int64_t node) {
        const auto& of = tables::memoryNodes;
        return linesOf((*nodes)[first + static_cast<std::size_t>(std::min(node, last))],
                       {of.nodeId, of.name, of.allocated});
    };
    return curve;
}

} // namespace

Result<GraphMemory> GraphMemory::of(const Asker& asker, std::optional<std::int64_t> graph, Task& task)
{
    OPLENS_LET(summary, asker.table(tables::memoryUsage, task));
    const auto graphs = asker.table(ofGraph, task);
    if (!graphs || !hasFigures(**graphs, ofGraph.nodes))
        return GraphMemory{summary, graphs ? Tr::tr("No graph with nodes was recorded.") : graphs.error().message};
    OPLENS_LET(nodes, asker.table(tables::memoryNodes, task));

    GraphMemory memory{summary, {}, *graphs, 0, nodes};
    memory.graphRow = std::ranges::max(allRowsOf(**graphs), {}, [&](std::uint32_t row) {
        const TableRow cells(**graphs, row);
        return std::tuple(cells.integer(ofGraph.nodes) > 0, cells[ofGraph.graphId].integer() == graph,
                          cells.real(ofGraph.peakMem));
    });
    for (std::size_t row = 0; row < memory.graphRow; ++row)
        memory.firstNodeRow += static_cast<std::size_t>(TableRow(**graphs, row).integer(ofGraph.nodes));
    memory.nodeCount = memory.graph().integer(ofGraph.nodes);
    memory.curve = memoryCurveOf(memory);
    return memory;
}

TableRow GraphMemory::node(std::int64_t place) const
{
    return {*nodes, firstNodeRow + static_cast<std::size_t>(std::min(place, nodeCount - 1))};
}

QString GraphMemory::titleOf(const TableRow& graph)
{
    return graph.has(ofGraph.pool) ? Tr::tr("Pool \"%1\"").arg(graph.text(ofGraph.pool))
                                   : Tr::tr("Graph %1").arg(graph.integer(ofGraph.graphId));
}

QString GraphMemory::sentence() const
{
    const TableRow graph(*graphs, graphRow);
    const std::int64_t peak = graph.integer(ofGraph.peakNode);
    const auto start = graph[ofGraph.fpStart].integer();
    const auto end = graph[ofGraph.bpEnd].integer();
    return sentencesOf(
        {Tr::tr("%1 peaks at %2 in %3, at node %4.")
             .arg(titleOf(graph), graph.shown(ofGraph.peakMem), graph.text(ofGraph.peakName), QString::number(peak)),
         start && peak < *start ? Tr::tr("That is before the forward pass.")
         : end && peak > *end   ? Tr::tr("That is after the backward pass.")
                                : QString(),
         graph.real(ofGraph.staticMem) > 0
             ? Tr::tr("%1 of it is static memory, such as weights.").arg(graph.shown(ofGraph.staticMem))
             : QString()});
}

} // namespace oplens
