#include "core/analysis/mindinsight/memoryusage.h"

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/tables.h"

namespace oplens {
namespace {

Column graphIdColumn()
{
    return {"graph_id", Quantity::Id, Tr::tr("Graph")};
}

Column peakMemoryColumn()
{
    return {"peak_mem", Quantity::Gibibytes, Tr::tr("Peak")};
}

Column staticMemoryColumn()
{
    return {"static_mem", Quantity::Gibibytes, Tr::tr("Static"), Tr::tr("Held for the whole run, as weights are.")};
}

std::optional<std::size_t> peakNodeOf(const MemoryGraph& graph)
{
    if (graph.nodes.empty())
        return std::nullopt;
    return std::ranges::max_element(graph.nodes, {}, &MemoryGraph::Node::inUse) - graph.nodes.begin();
}

Table memoryGraphTable(const std::vector<MemoryGraph>& graphs)
{
    Table table({graphIdColumn(),
                 {"pool", Quantity::Text, Tr::tr("Pool")},
                 {"nodes", Quantity::Count, Tr::tr("Nodes")},
                 staticMemoryColumn(),
                 peakMemoryColumn(),
                 {"peak_node", Quantity::Id, Tr::tr("Peak at")},
                 {"peak_name", Quantity::Text, Tr::tr("Operator at the peak")},
                 {"fp_start", Quantity::Id, Tr::tr("Forward starts at")},
                 {"bp_end", Quantity::Id, Tr::tr("Backward ends at")}});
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
    Table table({graphIdColumn(),
                 {"node_id", Quantity::Id, Tr::tr("Node"), Tr::tr("Its place in the order of execution.")},
                 {"name", Quantity::Text, Tr::tr("Name")},
                 {"fullname", Quantity::Text, Tr::tr("Operator")},
                 {"allocations", Quantity::Count, Tr::tr("Allocations")},
                 {"size", Quantity::Gibibytes, Tr::tr("Size"), Tr::tr("What the node allocates.")},
                 {"allocated", Quantity::Gibibytes, Tr::tr("Change"), Tr::tr("Since the node before.")},
                 {"in_use", Quantity::Gibibytes, Tr::tr("In use"), Tr::tr("At this node, with the static memory.")}});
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
    Table table({graphIdColumn(),
                 {"tensor_name", Quantity::Text, Tr::tr("Tensor")},
                 {"tensor_id", Quantity::Id, Tr::tr("Number")},
                 {"size", Quantity::Gibibytes, Tr::tr("Size")},
                 {"type", Quantity::Text, Tr::tr("Type")},
                 {"shape", Quantity::Text, Tr::tr("Shape")},
                 {"format", Quantity::Text, Tr::tr("Format")},
                 {"data_type", Quantity::Text, Tr::tr("Data type")},
                 {"life_long", Quantity::Text, Tr::tr("Lifetime")},
                 {"life_start", Quantity::Id, Tr::tr("Life starts")},
                 {"life_end", Quantity::Id, Tr::tr("Life ends")},
                 {"first_node", Quantity::Id, Tr::tr("Live from"), Tr::tr("The first node at which it is live.")},
                 {"last_node", Quantity::Id, Tr::tr("Live until"), Tr::tr("The last node at which it is live.")}});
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
        if (query.table == "summary") {
            OPLENS_LET(summary, memorySummaryOf(context.rank, context.task));
            Table table({{"capacity", Quantity::Gibibytes, Tr::tr("Capacity")},
                         {"allocations", Quantity::Count, Tr::tr("Allocations")},
                         {"deallocations", Quantity::Count, Tr::tr("Releases")},
                         peakMemoryColumn(),
                         staticMemoryColumn()});
            table.addRow({summary.capacity, summary.allocations, summary.deallocations, summary.peak, summary.fixed});
            return table;
        }
        OPLENS_LET(graphs, context.rank.reports.memoryGraphs.get(context.task));
        OPLENS_TRY(
            checkHasFile(graphs != nullptr, context.rank, "memory_usage_details_%1.json", "profile_memory=True"));
        if (query.table == "tensors")
            return tensorTable(*graphs, query);
        return query.table == "nodes" ? memoryNodeTable(*graphs) : memoryGraphTable(*graphs);
    }
};

} // namespace

Status checkHasMemoryUsage(const Rank& rank)
{
    if (rank.reports.memory.exists() || rank.reports.memoryGraphs.exists())
        return {};
    return missingData(
        Tr::tr("This profile has neither memory_usage_summary_%1.json nor operator_memory.csv. MindSpore "
               "and torch_npu write them on Ascend with profile_memory=True.")
            .arg(rank.id()));
}

Result<MemorySummary> memorySummaryOf(const Rank& rank, Task& task)
{
    OPLENS_TRY(checkHasMemoryUsage(rank));
    OPLENS_LET(stored, rank.reports.memory.get(task));
    if (stored)
        return *stored;
    OPLENS_LET(graphs, rank.reports.memoryGraphs.get(task));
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
        .add({.name = "memory_usage",
              .description = Tr::tr("Ascend: device memory in order of execution, and the live tensors"),
              .tables = {"summary", "graphs", "nodes", "tensors"},
              .callProperties = {"node"}})
        .add<MemoryUsage>();
}

} // namespace oplens
