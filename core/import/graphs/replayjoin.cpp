#include "core/import/graphs/replayjoin.h"

#include "core/base/units.h"
#include "core/import/graphs/captures.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"
#include "core/model/modelcalls.h"

#include <numeric>

namespace oplens::graphs {
namespace {

struct GraphLaunch {
    SliceId slice = noSlice;
    std::vector<SliceId> work = {}; ///< By start.
    Captures::Wanted wanted = {};
};

/// By start, with what the serving engine's calls say about them.
std::vector<GraphLaunch> graphLaunchesIn(const Trace& trace, const std::vector<bool>& isLaunch)
{
    std::vector<SliceId> slices;
    trace.forEachSlice([&](SliceId slice) {
        if (!isLaunch[trace.labelId(slice)])
            return;
        if (const SliceId parent = trace.derived<Hierarchy>().parent(slice);
            parent == noSlice || !isLaunch[trace.labelId(parent)])
            slices.push_back(slice);
    });
    sortByStart(trace, slices);

    const auto& calls = trace.derived<ModelCalls>();
    std::vector<GraphLaunch> launches;
    std::unordered_map<SliceId, std::size_t> places;
    for (auto first = slices.begin(); first != slices.end();) {
        const ModelCalls::Call* call = calls.around(*first);
        const auto last = std::find_if(first, slices.end(), [&](SliceId next) { return calls.around(next) != call; });
        Captures::Wanted wanted;
        if (call) {
            const ServingCall& facts = *call->facts;
            wanted.tokens = facts.paddedTokens ? facts.paddedTokens : facts.tokens ? facts.tokens : facts.requests;
            wanted.launches = last - first;
        }
        for (; first != last; ++first, ++wanted.place) {
            wanted.time = trace.start(*first);
            places[*first] = launches.size();
            launches.push_back({*first, {}, wanted});
        }
    }
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (work.launch == noSlice || !isLaunch[trace.labelId(work.launch)])
            continue;
        const SliceId outer =
            places.contains(work.launch) ? work.launch : trace.derived<Hierarchy>().parent(work.launch);
        if (const auto place = places.find(outer); place != places.end())
            launches[place->second].work.push_back(work.slice);
    }
    std::erase_if(launches, [](const GraphLaunch& launch) { return launch.work.empty(); });
    for (GraphLaunch& launch : launches)
        sortByStart(trace, launch.work);
    return launches;
}

bool hasLabels(const Rank& rank)
{
    return rank.framework == Framework::PyTorch
        && std::ranges::any_of(rank.trace->catalogue().signatures, [](const Signature& of) { return of.type != 0; });
}

/// Launches that ran the same kernels are paired once.
class Joiner {
public:
    Joiner(const Trace& trace, ReplayBuilder& builder, Task& task)
        : m_trace(trace)
        , m_builder(builder)
        , m_task(task)
    {
    }

    /// Returns whether any of its work has a label.
    bool joinByLabels(const GraphLaunch& launch)
    {
        const Key labels = keyOf(launch.work, [this](SliceId slice) {
            return m_trace.catalogue().signatures[m_trace.signature(slice)].type;
        });
        if (std::ranges::count(labels, 0U) == std::ssize(labels))
            return false;
        joinInOrder(launch, labels, [&] { return m_builder.addLabelledGraph(launch.work); });
        return true;
    }

    void joinByCreations(GraphLaunch& launch, const std::vector<NodeCreation>& creations)
    {
        const auto creationOf = [&creations](SliceId work) {
            const auto found = std::ranges::lower_bound(creations, work, {}, &NodeCreation::work);
            return found != creations.end() && found->work == work ? &*found : nullptr;
        };
        std::erase_if(launch.work, [&](SliceId work) { return !creationOf(work); });
        std::ranges::stable_sort(launch.work, {}, [&](SliceId work) { return creationOf(work)->time; });
        const Key sites = keyOf(launch.work, [&](SliceId work) {
            const NodeCreation& creation = *creationOf(work);
            return m_trace.derived<Hierarchy>().innermostAt(creation.track, Layer::Host, creation.time);
        });
        if (!sites.empty())
            joinInOrder(launch, sites,
                        [&] { return m_builder.addGraph(m_trace, sites, std::numeric_limits<Nanos>::min(), {}); });
    }

    /// Fails with MissingData, and the reason, if the launch fits no graph or several.
    Status joinByOrder(GraphLaunch& launch, Captures& captures)
    {
        OPLENS_LET(candidates, captures.candidatesFor(launch.wanted));
        if (candidates.empty())
            return fail(ErrorCode::MissingData,
                        launch.wanted.tokens
                            ? Tr::tr("no captured graph holds its %1 tokens").arg(formatCount(*launch.wanted.tokens))
                            : Tr::tr("no graph was captured before it"));
        const bool hasNames = std::ranges::any_of(captures.nodesOf(candidates.front()),
                                                  [](const CapturedNode& node) { return !node.kernel.empty(); });
        if (!hasNames)
            OPLENS_TRY(putInOrderOfNodes(launch.work));

        constexpr std::size_t mostKept = 4096; // On several streams, each launch may have an order of its own.
        if (m_fits.size() > mostKept)
            m_fits.clear();
        const auto [known, isNew] = m_fits.try_emplace(
            {candidates, keyOf(launch.work, [this](SliceId slice) { return m_trace.labelId(slice); })});
        if (isNew)
            known->second = fitOf(launch.work, candidates, captures);
        OPLENS_TRY(known->second);
        m_builder.addLaunch(launch.slice, known->second->graph, launch.work, known->second->places);
        return {};
    }

private:
    using Key = std::vector<std::uint32_t>;
    struct Fit {
        GraphId graph = 0;
        NodePlaces places;
    };

    static Key keyOf(const std::vector<SliceId>& work, auto partOf)
    {
        Key key(work.size());
        std::ranges::transform(work, key.begin(), partOf);
        return key;
    }

    /// For a graph that is made from the launch's own work, so that each piece has the node of its place.
    void joinInOrder(const GraphLaunch& launch, const Key& key, auto addGraph)
    {
        const auto [known, isNew] = m_ownGraphs.try_emplace(key);
        if (isNew) {
            known->second = {addGraph(), NodePlaces(key.size())};
            std::iota(known->second.places.begin(), known->second.places.end(), 0U);
        }
        m_builder.addLaunch(launch.slice, known->second.graph, launch.work, known->second.places);
    }

    Result<Fit> fitOf(const std::vector<SliceId>& work, const std::vector<GraphId>& candidates,
                      const Captures& captures)
    {
        const auto distanceOf = [&](GraphId graph) {
            return std::abs(std::ssize(captures.nodesOf(graph)) - std::ssize(work));
        };
        std::vector<GraphId> fitting;
        NodePlaces places;
        for (const GraphId graph : candidates) {
            if (auto paired = pairWithNodes(m_trace, work, captures.nodesOf(graph))) {
                // A graph that leaves calls over may merely hold the one that is meant.
                if (!fitting.empty() && distanceOf(graph) < distanceOf(fitting.front()))
                    fitting.clear();
                if (fitting.empty())
                    places = std::move(*paired);
                if (fitting.empty() || distanceOf(graph) == distanceOf(fitting.front()))
                    fitting.push_back(graph);
            }
        }
        if (fitting.empty())
            return fail(
                pairWithNodes(m_trace, work, captures.nodesOf(std::ranges::min(candidates, {}, distanceOf))).error());
        const auto [common, isNew] = m_commonGraphs.try_emplace(fitting);
        if (isNew)
            common->second = m_builder.commonGraph(fitting);
        if (!common->second)
            return fail(ErrorCode::MissingData,
                        Tr::tr("%1 different graphs fit it equally well").arg(formatCount(std::ssize(fitting))));
        return Fit{*common->second, std::move(places)};
    }

    /// Only on one stream does the order of the kernels tell that of their capture.
    Status putInOrderOfNodes(std::vector<SliceId>& work)
    {
        const auto trackOf = [this](SliceId slice) { return m_trace.track(slice); };
        if (std::ranges::count(work, trackOf(work.front()), trackOf) == std::ssize(work))
            return {};
        std::ranges::stable_sort(work, {}, trackOf);
        const auto [known, isNew] =
            m_nodeOrders.try_emplace(keyOf(work, [this](SliceId slice) { return m_trace.labelId(slice); }));
        Key& order = known->second;
        if (isNew) {
            OPLENS_LET(arguments, m_trace.arguments(work, m_task));
            std::map<std::int64_t, std::uint32_t> byNode;
            for (std::uint32_t place = 0; place < work.size(); ++place) {
                if (const auto node = m_trace.vocabulary().launchOf({.arguments = arguments[place]}).graphNode;
                    node > 0)
                    byNode[*node] = place;
            }
            for (const auto& [node, place] : byNode)
                order.push_back(place);
        }
        if (order.size() != work.size())
            return fail(ErrorCode::MissingData, Tr::tr("its kernels ran on several streams, and neither names in the "
                                                       "capture nor graph node ids tell their order"));
        work = keyOf(order, [&work](std::uint32_t place) { return work[place]; });
        return {};
    }

    const Trace& m_trace;
    ReplayBuilder& m_builder;
    Task& m_task;
    std::map<Key, Fit> m_ownGraphs;
    std::map<std::pair<std::vector<GraphId>, Key>, Result<Fit>> m_fits;
    std::map<std::vector<GraphId>, std::optional<GraphId>> m_commonGraphs;
    std::map<Key, Key> m_nodeOrders;
};

bool isAnyOf(const std::vector<bool>& labels)
{
    return std::find(labels.begin(), labels.end(), true) != labels.end();
}

} // namespace

Status joinReplays(Rank& rank, const QString& path, const LoadOptions& options, Task& task)
{
    const std::shared_ptr<const Trace> recorded = rank.trace;
    const std::vector<bool> isLaunch = callLabels(*recorded, Term::GraphLaunch);
    const bool isMerged =
        std::ranges::any_of(recorded->catalogue().processes, [](const Process& of) { return of.rank.has_value(); });
    if (!isAnyOf(isLaunch) || isMerged || rank.traits().signsWork)
        return {};

    const auto& creations = std::as_const(rank.attachments)[nodeCreations];
    const auto files = captureFilesOf(path, rank.id(), options.graphCapture);
    if (!files)
        rank.warnings.add(WarningKind::UnreadableFile, files.error().message);
    const bool hasCapture = (files && !files->empty()) || isAnyOf(callLabels(*recorded, Term::GraphCaptureBegin));
    if (creations ? creations->empty() : !hasCapture && !hasLabels(rank))
        return {};

    ReplayBuilder builder(*recorded);
    Captures captures(builder, options, rank.warnings, task);
    if (!creations) {
        OPLENS_TRY(captures.addOwn(*recorded));
        captures.addFiles(files.value_or(std::vector<CaptureFile>()));
    }
    Joiner joiner(*recorded, builder, task);
    for (GraphLaunch& launch : graphLaunchesIn(*recorded, isLaunch)) {
        OPLENS_TRY(task.check());
        if (creations) {
            joiner.joinByCreations(launch, *creations);
        } else if (captures.isEmpty()) {
            joiner.joinByLabels(launch);
        } else if (const Status joined = joiner.joinByOrder(launch, captures);
                   !joined && !joiner.joinByLabels(launch)) {
            rank.warnings.add(
                WarningKind::UnpairedGraphs,
                Tr::tr("%1, the launch at %2: %3")
                    .arg(path, formatDuration(launch.wanted.time - recorded->span()->begin), joined.error().message));
        }
    }
    OPLENS_TRY(task.check());
    return builder.finish(rank, path, options.memoryBudget);
}

} // namespace oplens::graphs
