#include "core/analysis/replay/streamwaits.h"

namespace oplens::replay {
namespace {

std::vector<SliceId> callsThat(CallEffect effect, const Trace& trace, const Threads& threads)
{
    std::vector<SliceId> calls;
    for (const Threads::Thread& thread : threads.all()) {
        for (const auto& [call, own] : thread.effects) {
            if (own == effect)
                calls.push_back(call);
        }
    }
    sortByStart(trace, calls);
    return calls;
}

void addRecordedWaits(const std::vector<StreamWait>& waits, Streams& streams)
{
    std::map<TrackId, const Streams::Stream*> byTrack;
    for (const Streams::Stream& stream : streams.all())
        byTrack.try_emplace(stream.track, &stream);
    for (const StreamWait& wait : waits) {
        if (wait.waiting == wait.awaited || !byTrack.contains(wait.waiting) || !byTrack.contains(wait.awaited))
            continue;
        const std::vector<RunId>& waiting = byTrack[wait.waiting]->launched;
        const std::size_t next = streams.launchedBefore(waiting, wait.time).size();
        const auto awaited = streams.launchedBefore(byTrack[wait.awaited]->launched, wait.recordedAt);
        if (next < waiting.size() && !awaited.empty()
            && streams[awaited.back()].time.end <= streams[waiting[next]].time.begin)
            streams.addWait(waiting[next], awaited.back());
    }
}

/// A call that makes a stream wait names neither stream. It is taken for that of the next launch, which waits for the
/// stream that was used last. What had not ended when the launched work began cannot be what that waited for.
class SuggestedWaits {
public:
    SuggestedWaits(const Trace& trace, const Threads& threads, Streams& streams)
        : m_trace(trace)
        , m_streams(streams)
        , m_calls(callsThat(CallEffect::MakesStreamWait, m_trace, threads))
        , m_events(eventTimes(m_trace, threads))
    {
    }

    void add()
    {
        auto call = m_calls.begin();
        std::vector<Nanos> pending;
        Interval ofCollective;
        for (const RunId id : m_streams.launched()) {
            const Run& run = m_streams[id];
            // Those that follow a collective within its operator are the library's own, between streams without work.
            for (; call != m_calls.end() && m_trace.start(*call) <= run.issued; ++call) {
                if (!ofCollective.contains(m_trace.start(*call)))
                    pending.push_back(m_trace.start(*call));
            }
            auto own = pending.begin();
            if (m_trace.label(run.slice).kind == SliceKind::Collective) {
                const SliceId owner = m_trace.derived<Launches>().work()[run.placeInLaunches].owner;
                ofCollective = m_trace.interval(owner == noSlice || owner == run.slice ? run.launch : owner);
                // Waits from before its operator are meant for other work, if the operator has its own.
                if (const auto inside = std::ranges::lower_bound(pending, ofCollective.begin); inside != pending.end())
                    own = inside;
                if (pending.empty()) // It needs what was computed before it, even if no call shows that.
                    addWait(id, run.issued);
            }
            std::for_each(own, pending.end(), [&](Nanos time) { addWait(id, lastEventBefore(time)); });
            pending.erase(own, pending.end());
        }
    }

private:
    Nanos lastEventBefore(Nanos time) const
    {
        const auto next = std::ranges::upper_bound(m_events, time);
        return next == m_events.begin() ? time : next[-1];
    }

    void addWait(RunId id, Nanos recordedAt)
    {
        const Run& run = m_streams[id];
        const Streams::Stream& own = m_streams.all()[run.stream];
        RunId best = noId;
        for (const Streams::Stream& other : m_streams.all()) {
            if (other.track == own.track || other.process != own.process)
                continue;
            const auto launched = m_streams.launchedBefore(other.launched, recordedAt);
            const auto running = std::ranges::partition_point(
                launched, [&](RunId earlier) { return m_streams[earlier].time.end <= run.time.begin; });
            if (running != launched.begin() && m_streams[running[-1]].time.end <= run.time.begin
                && (best == noId || m_streams[running[-1]].issued > m_streams[best].issued))
                best = running[-1];
        }
        if (best != noId && std::exchange(m_last, {id, best}) != std::pair(id, best))
            m_streams.addWait(id, best);
    }

    const Trace& m_trace;
    Streams& m_streams;
    std::vector<SliceId> m_calls;
    std::vector<Nanos> m_events;
    std::pair<RunId, RunId> m_last{noId, noId};
};

} // namespace

std::vector<Nanos> eventTimes(const Trace& trace, const Threads& threads)
{
    std::vector<Nanos> times;
    for (const SliceId call : callsThat(CallEffect::RecordsEvent, trace, threads))
        times.push_back(trace.start(call));
    return times;
}

Status linkStreams(const Draft& draft, const Threads& threads, Streams& streams)
{
    if (streams.all().size() < 2)
        return {};
    OPLENS_LET(recorded, recordedStreamWaits(draft.trace, draft.context.task));
    if (recorded.empty())
        SuggestedWaits(draft.trace, threads, streams).add();
    else
        addRecordedWaits(recorded, streams);
    return {};
}

} // namespace oplens::replay
