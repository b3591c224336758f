#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/events.h"
#include "core/base/text.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

/// Call paths merged by name. A node comes after its parent, and node 0 is the root.
class CallTree {
public:
    struct Node {
        std::string_view name;
        std::uint32_t parent = 0;
        std::int64_t count = 0;
        Nanos self = 0;
        Nanos total = 0;
    };

    std::uint32_t child(std::uint32_t parent, std::string_view name)
    {
        const StringId id = m_names.intern(name);
        const auto [place, isNew] = m_children.try_emplace(std::uint64_t(parent) << 32 | id, m_nodes.size());
        if (isNew)
            m_nodes.push_back({m_names[id], parent});
        return place->second;
    }

    void add(std::uint32_t node, std::int64_t count, Nanos self)
    {
        m_nodes[node].count += count;
        m_nodes[node].self += self;
    }

    /// The same time, from where it was spent up to its callers.
    Result<CallTree> inverted(Task& task) const
    {
        constexpr std::size_t mostNodes = 5'000'000;
        CallTree tree;
        for (std::uint32_t leaf = 1; leaf < m_nodes.size(); ++leaf) {
            OPLENS_TRY(task.check());
            if (tree.m_nodes.size() > mostNodes)
                return fail(ErrorCode::TooLarge,
                            Tr::tr("There are too many call paths to turn upside down. Select fewer steps."));
            std::uint32_t node = 0;
            for (std::uint32_t caller = leaf; caller != 0 && m_nodes[leaf].self > 0; caller = m_nodes[caller].parent) {
                node = tree.child(node, m_nodes[caller].name);
                tree.add(node, m_nodes[leaf].count, m_nodes[caller].parent == 0 ? m_nodes[leaf].self : 0);
            }
        }
        return tree;
    }

    Table table()
    {
        for (std::size_t node = m_nodes.size() - 1; node > 0; --node) {
            m_nodes[node].total += m_nodes[node].self;
            m_nodes[m_nodes[node].parent].total += m_nodes[node].total;
        }
        Table table(tables::flame);
        for (std::size_t index = 1; index < m_nodes.size(); ++index) {
            if (const Node& node = m_nodes[index]; node.total > 0)
                table.addRow(
                    {index, node.parent == 0 ? Value() : node.parent, node.name, node.count, node.total, node.self});
        }
        return table;
    }

private:
    StringPool m_names;
    std::vector<Node> m_nodes{Node()};
    std::unordered_map<std::uint64_t, std::uint32_t> m_children;
};

/// A graph's node goes under its scopes, and all steps under one name.
std::uint32_t nodeOfSlice(const Context& context, CallTree& tree, std::uint32_t parent, SliceId slice)
{
    const std::string_view name = context.trace().name(slice);
    const SliceKind kind = context.trace().label(slice).kind;
    if (kind == SliceKind::Step)
        return tree.child(parent, beforeFirst(name, '#'));
    if (!isOperator(kind) || !context.parsers.notation().namesNodes())
        return tree.child(parent, name);
    for (const std::string_view scope : split(name, '/'))
        parent = tree.child(parent, scope);
    return parent;
}

Result<CallTree> topDownTree(const Context& context, const SliceScope& scope, const QString& grouping)
{
    const Trace& trace = context.trace();
    const auto& hierarchy = trace.derived<Hierarchy>();
    CallTree tree;
    SliceColumn<std::uint32_t> nodes(trace, 0);
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        OPLENS_TRY(context.task.check());
        for (const SliceId slice : hierarchy.ordered(track, grouping == "frames" ? Layer::Frames : Layer::Host)) {
            const SliceId parent = hierarchy.parent(slice);
            nodes[slice] = nodeOfSlice(context, tree, parent == noSlice ? 0 : nodes[parent], slice);
            if (scope.holds(slice))
                tree.add(nodes[slice], 1, grouping == "device" ? 0 : std::max<Nanos>(hierarchy.self(slice), 0));
        }
    }
    if (grouping == "frames")
        return tree;
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if ((grouping != "device" && work.owner != work.slice) || !scope.holds(work.slice))
            continue;
        const std::uint32_t parent = work.launch != noSlice ? nodes[work.launch]
                                   : work.owner == noSlice  ? tree.child(0, unattributedName)
                                                            : 0;
        tree.add(nodeOfSlice(context, tree, parent, work.slice), 1, trace.duration(work.slice));
    }
    return tree;
}

class Flame final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        OPLENS_TRY(checkHasSlices(rank));
        const auto isCall = [](const Label& label) { return layerOf(label.kind) != Layer::Ranges; };
        // The collectives of MindSpore's table of steps are ranges, which have no callers.
        return std::ranges::any_of(rank.trace->catalogue().labels,
                                   [&](const Label& label) { return isCall(label) && rank.trace->has(label.kind); })
                 ? Status()
                 : missingData(Missing::Events, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        if (query.groupBy == "frames" && !context.trace().has(SliceKind::Frame))
            return missingData(Missing::Frames, context.rank);
        if (query.groupBy == "device" && !context.trace().hasDeviceWork())
            return missingData(Tr::tr("This profile has no single runs of device work."));
        OPLENS_LET(scope, SliceScope::of(context, query));
        OPLENS_LET(tree, topDownTree(context, scope, query.groupBy));
        if (query.asks(tables::flame))
            return tree.table();
        OPLENS_LET(bottomUp, tree.inverted(context.task));
        return bottomUp.table();
    }
};

} // namespace

void addFlame(AnalyserFactory& factory)
{
    factory
        .add({{tables::flame, tables::invertedFlame},
              Tr::tr("Time by call path, over operators, Python frames or device work"),
              {"operators", "frames", "device"}})
        .add<Flame>();
}

} // namespace oplens
