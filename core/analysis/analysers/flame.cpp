#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/events.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/hierarchy.h"
#include "core/model/replays.h"

#include <numeric>
#include <queue>

namespace oplens {
namespace {

/// Call paths merged by name. A node comes after its parent, and node 0 is the root.
class CallTree {
public:
    struct Node {
        StringId name = 0;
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
            m_nodes.push_back({id, parent});
        return place->second;
    }

    void add(std::uint32_t node, std::int64_t count, Nanos self)
    {
        m_nodes[node].count += count;
        m_nodes[node].self += self;
    }

    /// Turns it into the same time, from where it was spent up to its callers. No child can be added afterwards.
    Status invert(Task& task)
    {
        constexpr std::size_t mostNodes = 250'000;
        std::vector<Climber> climbers;
        for (std::uint32_t leaf = 1; leaf < m_nodes.size(); ++leaf) {
            if (m_nodes[leaf].self > 0)
                climbers.push_back({leaf, leaf, m_nodes[leaf].name});
        }
        // There can be as many paths as nodes times depth, so the heaviest get their callers first.
        std::vector<Branch> branches{{{}, 0, climbers}};
        std::priority_queue<std::pair<Nanos, std::uint32_t>> open;
        for (open.emplace(0, 0); !open.empty() && branches.size() <= mostNodes;) {
            OPLENS_TRY(task.check());
            const std::uint32_t heaviest = open.top().second;
            open.pop();
            const std::size_t firstNew = branches.size();
            addCallers(branches, heaviest);
            for (std::size_t index = firstNew; index < branches.size(); ++index) {
                if (!branches[index].climbers.empty())
                    open.emplace(branches[index].node.self, index);
            }
        }
        m_heaviestCut = open.empty() ? 0 : open.top().first;
        m_nodes = inOrderOfLeaves(branches);
        return {};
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
                table.addRow({index, node.parent == 0 ? Value() : node.parent, m_names[node.name], node.count,
                              node.total, node.self});
        }
        if (m_heaviestCut > 0)
            table.setNote(
                Tr::tr("Callers are not shown for paths that take %1 or less.").arg(formatDuration(m_heaviestCut)));
        return table;
    }

private:
    /// The self time of a node on its way up to the root.
    struct Climber {
        std::uint32_t leaf = 0;
        std::uint32_t caller = 0; ///< The next on its way.
        StringId name = 0; ///< The caller's.
    };
    /// A node of the inverted tree. Until it gets its callers, their time is its self time.
    struct Branch {
        Node node;
        std::uint32_t firstLeaf = 0;
        std::span<Climber> climbers = {}; ///< Those that go on.
    };

    void addCallers(std::vector<Branch>& branches, std::uint32_t parent) const
    {
        std::span<Climber> rest = branches[parent].climbers;
        std::ranges::sort(rest, {}, &Climber::name);
        while (!rest.empty()) {
            Branch branch{{rest.front().name, parent}, rest.front().leaf};
            std::size_t taken = 0;
            std::size_t goingOn = 0;
            for (; taken < rest.size() && rest[taken].name == branch.node.name; ++taken) {
                const std::uint32_t leaf = rest[taken].leaf;
                branch.firstLeaf = std::min(branch.firstLeaf, leaf);
                branch.node.count += m_nodes[leaf].count;
                branch.node.self += m_nodes[leaf].self;
                if (const std::uint32_t next = m_nodes[rest[taken].caller].parent; next != 0)
                    rest[goingOn++] = {leaf, next, m_nodes[next].name};
            }
            branch.climbers = rest.first(goingOn);
            branches[parent].node.self -= branch.node.self;
            branches.push_back(branch);
            rest = rest.subspan(taken);
        }
    }

    /// As if each leaf had added its whole path in turn.
    static std::vector<Node> inOrderOfLeaves(const std::vector<Branch>& branches)
    {
        std::vector<std::uint32_t> order(branches.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return branches[index].firstLeaf; });
        std::vector<std::uint32_t> places(order.size());
        std::vector<Node> nodes;
        nodes.reserve(order.size());
        for (const std::uint32_t index : order) {
            places[index] = static_cast<std::uint32_t>(nodes.size());
            nodes.push_back(branches[index].node);
            nodes.back().parent = places[nodes.back().parent];
        }
        return nodes;
    }

    StringPool m_names;
    Nanos m_heaviestCut = 0;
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
    trace.replays().forEachCall([&](SliceId slice, SliceId parent, const Replays::Call& /*call*/) {
        nodes[slice] = nodeOfSlice(context, tree, nodes[parent], slice);
        if (scope.holds(slice))
            tree.add(nodes[slice], 1, 0);
    });
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if ((grouping != "device" && work.owner != work.slice) || !scope.holds(work.slice))
            continue;
        const std::uint32_t parent = work.site != noSlice  ? nodes[work.site]
                                   : work.owner == noSlice ? tree.child(0, unattributedName)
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
            return missingData(Tr::tr("This profile has only totals of device work, and no individual kernel runs."));
        OPLENS_LET(scope, SliceScope::of(context, query));
        OPLENS_LET(tree, topDownTree(context, scope, query.groupBy));
        if (query.asks(tables::invertedFlame))
            OPLENS_TRY(tree.invert(context.task));
        return tree.table();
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
