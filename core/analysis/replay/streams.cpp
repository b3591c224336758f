#include "core/analysis/replay/streams.h"

#include "core/base/sort.h"
#include "core/base/statistics.h"

#include <numeric>

namespace oplens::replay {
namespace {

std::vector<Run> runsOf(const Draft& draft)
{
    const auto& launches = draft.trace.derived<Launches>().work();
    std::vector<Run> runs;
    runs.reserve(launches.size());
    for (std::uint32_t place = 0; const Launches::Work& work : launches)
        runs.push_back({draft.trace.interval(work.slice), work.slice, work.launch, work.issued, 0, place++});
    // A step table can have collectives that the events lack.
    for (const PacedStep& step : draft.account->steps()) {
        if (!step.record || !step.hasDetail || launches.empty() || draft.trace.has(SliceKind::Collective))
            continue;
        for (const StepRecord::Collective& collective : step.record->collectives) {
            if (collective.time.length() >= 0)
                runs.push_back({collective.time, noSlice, noSlice, collective.time.begin});
        }
    }
    sortNearlySorted(runs, [](const Run& a, const Run& b) { return a.time.begin < b.time.begin; });
    return runs;
}

} // namespace

Streams::Streams(Draft& draft)
    : m_draft(draft)
    , m_runsOfWork(draft.trace.derived<Launches>().work().size(), noId)
{
    place(runsOf(draft));
    m_byEnd.resize(m_runs.size());
    std::iota(m_byEnd.begin(), m_byEnd.end(), 0);
    std::ranges::copy_if(m_byEnd, std::back_inserter(m_launched),
                         [this](RunId run) { return m_runs[run].launch != noSlice; });
    sortNearlySorted(m_byEnd, [this](RunId a, RunId b) { return m_runs[a].time.end < m_runs[b].time.end; });
    sortNearlySorted(m_launched, [this](RunId a, RunId b) { return m_runs[a].issued < m_runs[b].issued; });
    for (const RunId run : m_launched)
        m_streams[m_runs[run].stream].launched.push_back(run);
    measureLatencies();
}

void Streams::place(std::vector<Run> runs)
{
    constexpr std::size_t deepest = 16; // Work that so much other work of its track covers decides nothing.
    const auto& tracks = m_draft.trace.catalogue().tracks;
    std::vector<std::vector<std::uint32_t>> streamsOfTracks(tracks.size() + 1);
    std::vector<Nanos> ends;
    m_runs = std::move(runs);
    RunId next = 0;
    for (Run run : m_runs) {
        const TrackId track = run.slice == noSlice ? noId : m_draft.trace.track(run.slice);
        std::vector<std::uint32_t>& streams = streamsOfTracks[std::min<std::size_t>(track, tracks.size())];
        const auto fitting = std::ranges::find_if(streams, [&](std::uint32_t stream) {
            return ends[stream] <= run.time.begin || ends[stream] < run.time.end;
        });
        if (fitting != streams.end()) {
            run.stream = *fitting;
        } else if (streams.size() < deepest) {
            run.stream = streams.emplace_back(m_streams.size());
            m_streams.push_back({track, track == noId ? noId : tracks[track].process});
            ends.push_back(m_draft.origin);
        } else {
            continue;
        }
        run.streamFree = std::exchange(ends[run.stream], run.time.end);
        run.time.begin = std::max(run.time.begin, run.streamFree);
        m_streams[run.stream].runs.push_back(next);
        if (run.placeInLaunches != noId)
            m_runsOfWork[run.placeInLaunches] = next;
        m_runs[next++] = run;
    }
    m_runs.resize(next);
}

void Streams::measureLatencies()
{
    constexpr Nanos typicalGap = 1'000;
    constexpr Nanos typicalLatency = 4'000;
    std::vector<Nanos> gaps;
    std::vector<Nanos> latencies;
    for (const RunId id : m_launched) {
        const Run& run = m_runs[id];
        const Nanos launched = m_draft.trace.end(run.launch);
        if (const Nanos delay = run.time.begin - std::max(run.streamFree, launched); delay < justAfter) {
            if (launched > run.streamFree)
                latencies.push_back(delay);
            else if (launched < run.streamFree - justAfter)
                gaps.push_back(delay);
        }
    }
    m_usualLatency = std::max<Nanos>(0, median(std::move(latencies)).value_or(typicalLatency));
    m_usualGap = median(std::move(gaps)).value_or(std::min(typicalGap, m_usualLatency));
}

std::span<const RunId> Streams::launchedBefore(const std::vector<RunId>& launched, Nanos time) const
{
    return {launched.begin(),
            std::ranges::lower_bound(launched, time, {}, [this](RunId run) { return m_runs[run].issued; })};
}

RunId Streams::lastEnded(Interval time, Nanos launchedBy) const
{
    constexpr int mostTries = 64;
    auto next = std::ranges::upper_bound(m_byEnd, time.end, {}, [this](RunId run) { return m_runs[run].time.end; });
    for (int tries = 0; tries < mostTries && next != m_byEnd.begin(); ++tries) {
        const Run& run = m_runs[*--next];
        if (run.time.end <= time.begin)
            break;
        if (run.time.begin < time.end && (run.launch == noSlice || run.issued <= launchedBy))
            return *next;
    }
    return noId;
}

/// Without launches, a device that is idle until a step's first work has waited for the thread that marks the step.
void Streams::findFirstOfSteps(const Threads& threads)
{
    for (const PacedStep& step : m_draft.account->steps()) {
        const auto first = std::ranges::lower_bound(m_runs, step.time.begin, {}, &Run::issued);
        const auto marker = threads.markerOf(step);
        if (first == m_runs.end() || !marker)
            continue;
        const Interval before{std::max(m_draft.origin, first->time.begin - justAfter), first->time.begin};
        if (m_draft.account->anyDevice().within({&before, 1}).idle == before.length())
            m_firstOfSteps[static_cast<RunId>(first - m_runs.begin())] = *marker;
    }
}

std::optional<Streams::Handing> Streams::handingOf(RunId id) const
{
    const Run& run = m_runs[id];
    if (run.launch == noSlice) {
        const auto first = m_firstOfSteps.find(id);
        return first == m_firstOfSteps.end() ? std::nullopt : std::optional(Handing{first->second, run.time.begin});
    }
    const TrackId track = m_draft.trace.track(run.launch);
    const Interval call = m_draft.trace.interval(run.launch);
    if (call.end <= run.time.begin)
        return Handing{track, call.end, std::max<Nanos>(0, m_usualLatency - m_usualGap)};
    // The call goes on while its work runs: it launches a whole graph, or waits for a copy and so for all before that.
    return Handing{track, run.streamFree > call.begin ? call.begin : std::max(call.begin, run.time.begin - m_usualGap)};
}

void Streams::writeLanes(Threads& threads)
{
    Graph& graph = m_draft.graph;
    std::ranges::sort(m_waits);
    if (m_launched.empty())
        findFirstOfSteps(threads);
    m_draft.rank().workParts.assign(m_runsOfWork.size(), noId);
    for (const Stream& stream : m_streams) {
        m_draft.rank().streams.push_back(static_cast<std::uint32_t>(graph.lanes.size()));
        graph.beginLane(Lane::Stream, m_draft.origin, stream.track);
        for (const RunId run : stream.runs) {
            writeWait(run, threads);
            writeWork(m_runs[run]);
        }
    }
    for (const auto& [link, run] : m_linksFromRuns)
        graph.links[link].from = m_runs[run].end;
}

void Streams::writeWait(RunId id, Threads& threads)
{
    constexpr Nanos jitter = 10'000; // Of the time that a run takes to start.
    Graph& graph = m_draft.graph;
    Run& run = m_runs[id];
    const auto firstLink = graph.links.size();
    Nanos ready = run.streamFree;
    const auto waitFor = [&](RunId awaited) {
        m_linksFromRuns.emplace_back(graph.link(noId, noId), awaited);
        ready = std::max(ready, m_runs[awaited].time.end);
    };
    for (const auto& wait : std::ranges::equal_range(m_waits, id, {}, &std::pair<RunId, RunId>::first))
        waitFor(wait.second);

    // A run that starts later than all this explains has waited for whatever ended last.
    const auto handing = handingOf(id);
    const Nanos explained = handing ? std::max(ready, handing->time + handing->latency) + m_usualGap + jitter : ready;
    if (explained < run.time.begin) {
        const Nanos since = handing ? std::max(ready, handing->time) : ready;
        if (const RunId last = lastEnded({since, run.time.begin}, run.issued); last != noId)
            waitFor(last);
    }
    if (handing) {
        // What a launch took beyond the usual is not the stream's, which would keep it even with work queued.
        const Nanos latest = std::max(ready, run.time.begin - m_usualGap);
        const Nanos usual = std::min(latest, handing->time + handing->latency);
        const Nanos due = usual >= ready && latest - usual <= justAfter ? latest : usual;
        threads.startLink(graph.link(noId, noId, due - handing->time), handing->track, handing->time);
        ready = std::max(ready, due);
    }
    if (firstLink < graph.links.size())
        graph.addPart(ready, PartKind::WaitForWork);
    run.ready = graph.cut();
    for (auto link = firstLink; link < graph.links.size(); ++link)
        graph.links[link].to = run.ready;

    if (ready < run.time.begin) {
        const bool isUnrecorded = run.time.begin - ready > shortestUnrecorded
                               && !m_draft.account->unrecorded().touching({ready, run.time.begin}).empty();
        graph.addPart(run.time.begin, isUnrecorded ? PartKind::Unrecorded : PartKind::Queued);
        if (run.time.begin - ready > justAfter)
            run.ready = graph.cut();
    }
}

void Streams::writeWork(Run& run)
{
    Graph& graph = m_draft.graph;
    const Cause cause = run.slice == noSlice ? Cause::Communication : m_draft.causes.of(run.slice);
    const bool isCopy = cause == Cause::Copy || cause == Cause::PageableCopy || cause == Cause::DeviceCopy;
    PartKind kind = isCopy ? PartKind::Copy : PartKind::Kernel;
    if (cause == Cause::Communication) {
        kind = m_draft.kindOfCollective(run.slice);
        const Nanos start = run.slice == noSlice ? run.issued : m_draft.trace.start(run.slice);
        if (const auto arrival = m_draft.arrive(run.slice, start, run.time)) {
            graph.links[arrival->toMeeting].from = graph.cut();
            graph.addPart(arrival->wait.end, PartKind::WaitForRank, m_draft.itemOf(run.slice, PartKind::WaitForRank),
                          run.slice);
            graph.links[arrival->fromMeeting].to = graph.cut();
        }
    }
    if (run.placeInLaunches != noId)
        m_draft.rank().workParts[run.placeInLaunches] = static_cast<PartId>(graph.parts.size());
    graph.addPart(run.time.end, kind, m_draft.itemOf(run.slice, kind), run.slice);
    run.end = graph.cut();
}

} // namespace oplens::replay
