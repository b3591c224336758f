#include "core/analysis/mindinsight/memoryusage.h"

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/livetensors.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/memory.h"

namespace oplens {
namespace {

Table memorySummaryTable(const MemorySummary& summary)
{
    const double peak = summary.peak.value_or(0);
    const double capacity = summary.capacity.value_or(0);
    const bool isBounded = peak > 0 && capacity > 0;
    Table table(tables::memoryUsage);
    table.addRow({summary.capacity, summary.allocations, summary.deallocations, summary.peak, summary.fixed,
                  isBounded ? 100 * peak / capacity : Value(), isBounded ? std::max(capacity - peak, 0.0) : Value(),
                  peak > 0 && summary.fixed ? 100 * *summary.fixed / peak : Value()});
    return table;
}

Table memoryGraphTable(const std::vector<MemoryGraph>& graphs)
{
    Table table(tables::memoryGraphs);
    for (const MemoryGraph& graph : graphs) {
        const auto peak = peakNodeOf(graph);
        table.addRow({graph.id, textOrNull(graph.pool), graph.nodes.size(), graph.fixed,
                      peak ? graph.nodes[*peak].inUse : Value(), peak, peak ? graph.nodes[*peak].name : Value(),
                      graph.forwardStart, graph.backwardEnd});
    }
    return table;
}

Table memoryNodeTable(const std::vector<MemoryGraph>& graphs)
{
    Table table(tables::memoryNodes);
    for (const MemoryGraph& graph : graphs) {
        std::size_t place = 0;
        for (const MemoryGraph::Node& node : graph.nodes)
            table.addRow(
                {graph.id, place++, node.name, node.fullName, node.allocations, node.size, node.change, node.inUse});
    }
    return table;
}

/// The query's `within` may name the nodes at which they must be live.
Table tensorTable(const std::vector<MemoryGraph>& graphs, const Query& query)
{
    Table table(tables::memoryTensors);
    for (const MemoryGraph& graph : graphs) {
        std::vector<std::size_t> wantedNodes;
        for (std::size_t node = 0; node < graph.nodes.size() && !query.within.empty(); ++node) {
            if (query.isWithin(u"node", std::to_string(node)))
                wantedNodes.push_back(node);
        }
        for (const MemoryGraph::Tensor& t : graph.tensors) {
            const auto next = std::ranges::lower_bound(wantedNodes, t.firstNode);
            if (query.within.empty() || (next != wantedNodes.end() && *next <= t.lastNode))
                table.addRow({graph.id, t.name, t.id, t.size, textOrNull(t.type), textOrNull(t.shape),
                              textOrNull(t.format), textOrNull(t.dataType), textOrNull(t.lifetime), t.lifeStart,
                              t.lifeEnd, t.firstNode, t.lastNode});
        }
    }
    return table;
}

class MemoryUsage final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasMemoryUsage(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(checkWholeRun(context.scope));
        if (query.asks(tables::memoryUsage))
            return memorySummaryOf(context.rank, context.task).map(memorySummaryTable);
        OPLENS_LET(graphs, context.rank.attachments[reports::memoryGraphs].get(context.task));
        OPLENS_TRY(
            checkHasFile(graphs != nullptr, context.rank, "memory_usage_details_%1.json", "profile_memory=True"));
        if (query.asks(tables::liveTensors))
            return liveTensorTable(*graphs, query);
        if (query.asks(tables::memoryTensors))
            return tensorTable(*graphs, query);
        return query.asks(tables::memoryNodes) ? memoryNodeTable(*graphs) : memoryGraphTable(*graphs);
    }
};

} // namespace

Status checkHasMemoryUsage(const Rank& rank)
{
    if (rank.attachments[reports::memory].exists() || rank.attachments[reports::memoryGraphs].exists())
        return {};
    return missingData(
        Tr::tr("This profile has neither memory_usage_summary_%1.json nor operator_memory.csv. MindSpore "
               "and torch_npu write them on Ascend with profile_memory=True.")
            .arg(rank.id()));
}

Result<MemorySummary> memorySummaryOf(const Rank& rank, Task& task)
{
    OPLENS_TRY(checkHasMemoryUsage(rank));
    OPLENS_LET(stored, rank.attachments[reports::memory].get(task));
    if (stored)
        return *stored;
    OPLENS_LET(graphs, rank.attachments[reports::memoryGraphs].get(task));
    MemorySummary summary;
    for (const MemoryGraph& graph : *graphs) {
        if (const auto peak = peakNodeOf(graph))
            summary.peak = std::max(summary.peak, std::optional(graph.nodes[*peak].inUse));
        summary.fixed = std::max(summary.fixed, graph.fixed);
    }
    return summary;
}

void addMemoryUsage(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::memoryUsage, tables::memoryGraphs, tables::memoryNodes, tables::memoryTensors,
                           tables::liveTensors},
              .description = Tr::tr("Ascend: device memory in order of execution, and the live tensors"),
              .callProperties = {"node"}})
        .add<MemoryUsage>();
}

} // namespace oplens
