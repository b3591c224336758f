#include "core/analysis/replay/rankgraph.h"

#include "core/analysis/replay/handovers.h"
#include "core/analysis/replay/hostwaits.h"
#include "core/analysis/replay/streamwaits.h"

namespace oplens::replay {
namespace {

/// Ties the begin and the done of each of the account's steps to what decided them.
class StepLinks {
public:
    StepLinks(Draft& draft, const Streams& streams, Threads& threads)
        : m_draft(draft)
        , m_graph(draft.graph)
        , m_streams(streams)
        , m_threads(threads)
        , m_launches(draft.trace.derived<Launches>())
        , m_launched(workOfSteps(draft.trace, draft.account->marks()))
    {
    }

    void link()
    {
        std::vector<GraphStep>& steps = m_draft.rank().steps;
        for (const PacedStep& step : m_draft.account->steps()) {
            const auto marker = m_threads.markerOf(step);
            const MomentId previous = steps.empty() ? noId : steps.back().done;
            GraphStep linked{step};
            linked.recorded.record = nullptr;
            linked.startsAfresh = steps.empty() || step.begin - step.gap != steps.back().recorded.done;

            if (!marker) { // The device's own step begins a fixed time after its last work.
                const RunId last =
                    step.hasDetail ? m_streams.lastEnded({m_draft.origin, step.begin}, step.begin) : noId;
                linked.begin = addPoint(step.begin, previous, {last}, marker, step.time.begin);
            } else if (linked.startsAfresh && step.begin > step.time.begin) {
                linked.begin = addLateBegin(step, steps.size(), previous, *marker);
            } else {
                linked.begin = addPoint(step.begin, previous, {}, marker, step.time.begin);
            }
            linked.done = addPoint(step.done, linked.begin, lastRunsOf(step, steps.size()), marker, step.time.end);
            steps.push_back(linked);
        }
    }

private:
    /// A first step that begins after its mark has waited for earlier work, whether that was recorded or not.
    MomentId addLateBegin(const PacedStep& step, std::size_t place, MomentId previous, TrackId marker)
    {
        for (const std::uint32_t stream : m_draft.rank().streams) {
            const Part* parts = m_graph.parts.data();
            const Part* end = parts + m_graph.lanes[stream].endPart;
            const Part* first = parts + m_graph.lanes[stream].firstPart + 1;
            for (const Part* part = std::ranges::upper_bound(first, end, step.time.begin, {}, &Part::end);
                 part != end && part[-1].end < step.begin; ++part) {
                if (isPause(part->kind) || (!isWait(part->kind) && part->end <= step.begin))
                    m_draft.rank().backlog.push_back(static_cast<PartId>(part - parts));
            }
        }
        const RunId earlier = m_streams.lastEnded({step.time.begin, step.begin}, step.time.begin - 1);
        const auto own =
            std::ranges::find_if(m_launched[place], [](const auto* work) { return work->launch != noSlice; });
        const RunId first = own == m_launched[place].end() ? noId : runOf(**own);
        if (first == noId || (earlier != noId && m_streams[earlier].time.end == step.begin))
            return addPoint(step.begin, previous, {earlier}, marker, step.time.begin);

        // Only the late start of its first work shows the rest, so it moves with that.
        const MomentId point = m_graph.beginLane(Lane::Point, step.begin);
        m_graph.link(m_streams[first].ready, point, step.begin - m_graph.timeOf(m_streams[first].ready));
        m_graph.link(previous, point);
        m_threads.startLink(m_graph.link(noId, point), marker, step.time.begin);
        return point;
    }

    RunId runOf(const Launches::Work& work) const { return m_streams.runOf(&work - m_launches.work().data()); }

    /// On each stream, the last work that the step is done with. What ends later is background.
    std::vector<RunId> lastRunsOf(const PacedStep& step, std::size_t place) const
    {
        std::map<std::uint32_t, RunId> byStream;
        const auto add = [&](RunId run) {
            if (run != noId && m_streams[run].time.end <= step.done)
                byStream[m_streams[run].stream] = run;
        };
        if (step.record || step.deviceEnd || m_streams.launched().empty()) {
            const auto endOf = [this](RunId run) { return m_streams[run].time.end; };
            std::for_each(std::ranges::upper_bound(m_streams.byEnd(), step.begin, {}, endOf),
                          std::ranges::upper_bound(m_streams.byEnd(), std::max(step.begin, step.done), {}, endOf), add);
        } else {
            for (const Launches::Work* work : m_launched[place])
                add(work->launch == noSlice ? noId : runOf(*work));
        }
        std::vector<RunId> runs;
        runs.reserve(byStream.size());
        for (const auto& [stream, run] : byStream)
            runs.push_back(run);
        return runs;
    }

    /// Whatever time the latest of its reasons leaves unexplained follows each of them unchanged.
    MomentId addPoint(Nanos time, MomentId previous, std::vector<RunId> runs, std::optional<TrackId> marker, Nanos mark)
    {
        std::erase(runs, noId);
        std::optional<Nanos> latest = marker ? std::optional(mark) : std::nullopt;
        for (const RunId run : runs)
            latest = std::max<std::optional<Nanos>>(latest, m_streams[run].time.end);
        const MomentId point = m_graph.beginLane(Lane::Point, time);
        if (previous != noId) {
            const Nanos rest = time - m_graph.timeOf(previous);
            const bool isLatest = m_graph.timeOf(previous) >= latest;
            m_graph.link(previous, point, isLatest ? rest : std::min<Nanos>(rest, 0));
            latest = std::max<std::optional<Nanos>>(latest, m_graph.timeOf(previous));
        }
        for (const RunId run : runs)
            m_graph.link(m_streams[run].end, point, time - *latest);
        if (marker)
            m_threads.startLink(m_graph.link(noId, point, time - *latest), *marker, mark);
        return point;
    }

    Draft& m_draft;
    Graph& m_graph;
    const Streams& m_streams;
    Threads& m_threads;
    const Launches& m_launches;
    WorkOfSteps m_launched;
};

} // namespace

Status RankGraph::check(const Rank& rank, const Settings& settings)
{
    if (rank.digest)
        return missingData(Tr::tr(
            "A digest has no individual events, which a prediction needs. Open the trace that it was made from."));
    OPLENS_TRY(checkHasSlices(rank));
    return Steps::check(rank, settings);
}

Result<RankGraph> RankGraph::of(const Context& context, const Attendances& attendances)
{
    OPLENS_TRY(check(context.rank, context.settings));
    Draft draft(context, attendances);
    OPLENS_TRY(draft.readCollectives());
    // Pages that stay unused cost nothing, while growing would copy all.
    const std::size_t work = draft.trace.derived<Launches>().work().size();
    draft.graph.parts.reserve(2 * static_cast<std::size_t>(draft.trace.sliceCount()) + 4 * work);
    draft.graph.moments.reserve(5 * work);
    draft.graph.links.reserve(3 * work);

    Threads threads(draft);
    linkThreads(draft, threads);
    OPLENS_TRY(context.task.check());
    Streams streams(draft);
    OPLENS_TRY(linkStreams(draft, threads, streams));
    streams.writeLanes(threads);
    OPLENS_TRY(context.task.check());
    linkHostToStreams(draft, streams, threads);
    StepLinks(draft, streams, threads).link();
    threads.writeLanes();
    return RankGraph{std::move(draft.graph), std::move(draft.arrivals)};
}

} // namespace oplens::replay
