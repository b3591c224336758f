#include "core/analysis/mindinsight/livetensors.h"

#include "core/analysis/tables/memory.h"

namespace oplens {

std::optional<std::size_t> peakNodeOf(const MemoryGraph& graph)
{
    if (graph.nodes.empty())
        return std::nullopt;
    return std::ranges::max_element(graph.nodes, {}, &MemoryGraph::Node::inUse) - graph.nodes.begin();
}

Table liveTensorTable(const std::vector<MemoryGraph>& graphs, const Query& query)
{
    Table table(tables::liveTensors);
    for (const MemoryGraph& graph : graphs) {
        std::size_t node = query.within.empty() ? peakNodeOf(graph).value_or(0) : 0;
        while (node < graph.nodes.size() && !query.isWithin(u"node", std::to_string(node)))
            ++node;
        std::vector<const MemoryGraph::Tensor*> live;
        double all = 0;
        for (const MemoryGraph::Tensor& tensor : graph.tensors) {
            if (node < graph.nodes.size() && tensor.firstNode <= node && node <= tensor.lastNode)
                all += live.emplace_back(&tensor)->size;
        }
        std::ranges::stable_sort(live, std::greater(), &MemoryGraph::Tensor::size);
        for (const MemoryGraph::Tensor* t : live)
            table.addRow({t->name, graph.id, node, t->id, t->size, all > 0 ? 100 * t->size / all : Value(), all,
                          textOrNull(t->type), textOrNull(t->shape), textOrNull(t->format), textOrNull(t->dataType),
                          textOrNull(t->lifetime), t->firstNode, t->lastNode});
    }
    return table;
}

} // namespace oplens
