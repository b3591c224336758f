#include "ui/views/memory/graphmemory.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

constexpr double bytesInGibibyte = 1 << 30;

CurveData memoryCurveOf(const GraphMemory& memory)
{
    const Cells graph(*memory.graphs, memory.graphRow);
    CurveData curve;
    curve.xQuantity = Quantity::Id;
    curve.isBytes = true;
    CurveData::Series& series = curve.series.emplace_back(CurveData::Series{Tr::tr("In use"), Hue::Compute, {}});
    const std::size_t inUse = *memory.nodes->find(u"in_use");
    // One point more gives the last node its width.
    for (std::int64_t node = 0; node <= memory.nodeCount; ++node) {
        const std::size_t row = memory.firstNodeRow + static_cast<std::size_t>(std::min(node, memory.nodeCount - 1));
        series.points.push_back({node, memory.nodes->at(row, inUse).real().value_or(0) * bytesInGibibyte});
    }
    for (const auto& [column, label] :
         {std::pair(u"fp_start", Tr::tr("Forward starts")), std::pair(u"bp_end", Tr::tr("Backward ends")),
          std::pair(u"peak_node", Tr::tr("Peak %1").arg(graph.shown(u"peak_mem")))}) {
        if (const auto node = graph[column].integer(); node >= 0 && node < memory.nodeCount)
            curve.marks.push_back({*node, label});
    }
    curve.describe = [nodes = memory.nodes, first = memory.firstNodeRow,
                      last = memory.nodeCount - 1](std::int64_t node) {
        return Cells(*nodes, first + static_cast<std::size_t>(std::min(node, last)))
            .lines({"node_id", "name", "allocated"});
    };
    return curve;
}

} // namespace

Result<GraphMemory> GraphMemory::of(const Asker& asker, std::optional<std::int64_t> graph, Task& task)
{
    OPLENS_LET(summary, asker.table("memory_usage", task));
    const auto graphs = asker.table("memory_usage", task, {.table = "graphs"});
    if (!graphs || !hasFigures(**graphs, "nodes"))
        return GraphMemory{summary, graphs ? Tr::tr("No graph with nodes was recorded.") : graphs.error().message};
    OPLENS_LET(nodes, asker.table("memory_usage", task, {.table = "nodes"}));

    GraphMemory memory{summary, {}, *graphs, 0, nodes};
    memory.graphRow = std::ranges::max(allRowsOf(**graphs), {}, [&](std::uint32_t row) {
        const Cells cells(**graphs, row);
        return std::tuple(cells.integer(u"nodes") > 0, cells[u"graph_id"].integer() == graph, cells.real(u"peak_mem"));
    });
    for (std::size_t row = 0; row < memory.graphRow; ++row)
        memory.firstNodeRow += static_cast<std::size_t>(Cells(**graphs, row).integer(u"nodes"));
    memory.nodeCount = Cells(**graphs, memory.graphRow).integer(u"nodes");
    memory.curve = memoryCurveOf(memory);
    return memory;
}

QString GraphMemory::titleOfGraph(std::size_t row) const
{
    const Cells graph(*graphs, row);
    return graph[u"pool"].isNull() ? Tr::tr("Graph %1").arg(graph.integer(u"graph_id"))
                                   : Tr::tr("Pool \"%1\"").arg(graph.text(u"pool"));
}

QString GraphMemory::sentence() const
{
    const Cells graph(*graphs, graphRow);
    const std::int64_t peak = graph.integer(u"peak_node");
    const auto start = graph[u"fp_start"].integer();
    const auto end = graph[u"bp_end"].integer();
    return sentencesOf(
        {Tr::tr("%1 peaks at %2 in %3, at node %4.")
             .arg(titleOfGraph(graphRow), graph.shown(u"peak_mem"), graph.text(u"peak_name"), QString::number(peak)),
         start && peak < *start ? Tr::tr("That is before the forward pass.")
         : end && peak > *end   ? Tr::tr("That is after the backward pass.")
                                : QString(),
         graph.real(u"static_mem") > 0 ? Tr::tr("%1 of it is static, as weights are.").arg(graph.shown(u"static_mem"))
                                       : QString()});
}

Result<LiveTensors> LiveTensors::of(const Asker& asker, std::int64_t graph, std::int64_t node, const Search& search,
                                    Task& task)
{
    OPLENS_LET(tensors, asker.table("memory_usage", task,
                                    {.table = "tensors", .within = {{"node", Filter::In, {QString::number(node)}}}}));
    OPLENS_LET(live, selectRows(*tensors, {.filters = {{"graph_id", Filter::In, {QString::number(graph)}}},
                                           .sort = Sort{"size"}}));
    const std::size_t size = *tensors->find(u"size");
    double all = 0;
    for (const std::uint32_t row : live.rows)
        all += tensors->at(row, size).real().value_or(0);

    std::vector<Column> columns = tensors->columns();
    const std::size_t name = *tensors->find(u"tensor_name");
    columns[name].name = "name";
    columns.push_back({"percent", Quantity::Percent, Tr::tr("Share"), Tr::tr("Of all tensors that are live here.")});
    auto table = std::make_shared<Table>(columns);
    const QRegularExpression wanted = search.expression();
    std::vector<Value> values(columns.size());
    for (const std::uint32_t row : live.rows) {
        if (!toQString(tensors->at(row, name).text()).contains(wanted))
            continue;
        for (std::size_t column = 0; column + 1 < columns.size(); ++column)
            values[column] = tensors->at(row, column);
        values.back() = 100 * tensors->at(row, size).real().value_or(0) / all;
        table->addRow(values);
    }
    const QString held = displayText(all, Quantity::Gibibytes);
    return LiveTensors{
        {table, allRowsOf(*table), Sort{"size"}},
        all,
        sentencesOf({live.rows.empty() ? Tr::tr("No tensor is recorded as live here.")
                     : live.rows.size() == 1
                         ? Tr::tr("One tensor holds %1.").arg(held)
                         : Tr::tr("%1 tensors hold %2.").arg(formatCount(std::ssize(live.rows)), held),
                     table->rowCount() < live.rows.size() ? Tr::tr("The search keeps %1.").arg(table->rowCount())
                                                          : QString()})};
}

} // namespace oplens
