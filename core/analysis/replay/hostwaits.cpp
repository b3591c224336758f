#include "core/analysis/replay/hostwaits.h"

#include "core/analysis/replay/streamwaits.h"

namespace oplens::replay {
namespace {

class HostWaits {
public:
    HostWaits(Draft& draft, const Streams& streams, Threads& threads)
        : m_draft(draft)
        , m_trace(draft.trace)
        , m_streams(streams)
        , m_threads(threads)
        , m_events(eventTimes(m_trace, threads))
    {
    }

    void link()
    {
        std::vector<RunId> queue; // The first run of each launch.
        std::vector<std::vector<RunId>> byThread(m_trace.catalogue().tracks.size());
        for (const RunId id : m_streams.launched()) {
            const Run& run = m_streams[id];
            byThread[m_trace.track(run.launch)].push_back(id);
            if (queue.empty() || m_streams[queue.back()].launch != run.launch)
                queue.push_back(id);
            if (blocks(run))
                waitForEnd(run.launch, id);
        }
        linkQueue(queue);
        for (const Threads::Thread& thread : m_threads.all()) {
            for (const SliceId sync : thread.syncs)
                linkSync(sync, byThread[thread.track]);
        }
    }

private:
    /// A short copy from pinned memory can end within its call by chance.
    bool blocks(const Run& run)
    {
        if (m_trace.label(run.slice).kind != SliceKind::Copy || run.time.end > m_trace.end(run.launch))
            return false;
        const Cause cause = m_draft.causes.of(run.slice);
        return cause == Cause::PageableCopy
            || (cause == Cause::Copy
                && (m_trace.isNamed(run.slice, Term::CopyToHost) || m_trace.duration(run.launch) > justAfter));
    }

    void addWait(SliceId call, PartKind kind, MomentId from, Nanos until, Nanos since)
    {
        const LinkId link = m_draft.graph.link(from, noId, until - m_draft.graph.timeOf(from));
        m_threads.endLink(link, m_trace.track(call), {{since, std::max(since, until)}, kind, call});
    }

    void waitForEnd(SliceId call, RunId id)
    {
        const Run& run = m_streams[id];
        // A call that prepares a copy for an idle device does not wait before that has begun.
        const bool prepares = call == run.launch && run.streamFree <= m_trace.start(call);
        addWait(call, PartKind::WaitForDevice, run.end, run.time.end,
                prepares ? std::max(m_trace.start(call), m_draft.graph.timeOf(run.ready)) : m_trace.start(call));
    }

    /// The last work that a synchronisation covers on each of its streams, as far as the calls before it tell.
    std::vector<RunId> awaitedBy(SliceId sync, const std::vector<RunId>& ofThread) const
    {
        const Nanos start = m_trace.start(sync);
        std::vector<RunId> awaited;
        const auto addLast = [&](const std::vector<RunId>& launched, Nanos time) {
            if (const auto earlier = m_streams.launchedBefore(launched, time);
                !earlier.empty() && m_streams[earlier.back()].time.end <= m_trace.end(sync))
                awaited.push_back(earlier.back());
        };
        const CallEffect effect = effectOf(m_trace, m_trace.label(sync));
        if (effect == CallEffect::WaitsForStream) {
            addLast(ofThread, start);
        } else if (effect == CallEffect::WaitsForEvent) {
            const auto next = std::ranges::upper_bound(m_events, start);
            addLast(ofThread, next == m_events.begin() ? start : next[-1]);
        } else if (m_trace.label(sync).kind == SliceKind::ApiCall) {
            for (const Streams::Stream& stream : m_streams.all())
                addLast(stream.launched, start);
        }
        return awaited;
    }

    /// Whether it is an operator or a frame around the runtime's own calls, which know better.
    bool holdsRuntimeCalls(SliceId sync) const
    {
        const auto calls = m_draft.hierarchy.ordered(m_trace.track(sync), Layer::Host);
        const auto startOf = [this](SliceId call) { return m_trace.start(call); };
        return m_trace.label(sync).kind != SliceKind::ApiCall
            && std::any_of(std::ranges::lower_bound(calls, m_trace.start(sync), {}, startOf),
                           std::ranges::lower_bound(calls, m_trace.end(sync), {}, startOf),
                           [this](SliceId call) { return m_trace.label(call).kind == SliceKind::ApiCall; });
    }

    void linkSync(SliceId sync, const std::vector<RunId>& ofThread)
    {
        const Interval time = m_trace.interval(sync);
        Nanos explained = time.begin;
        for (const RunId awaited : awaitedBy(sync, ofThread)) {
            waitForEnd(sync, awaited);
            explained = std::max(explained, m_streams[awaited].time.end);
        }
        if (time.end - explained <= justAfter || holdsRuntimeCalls(sync))
            return;
        if (const RunId last = m_streams.lastEnded({explained, time.end}, time.end); last != noId)
            waitForEnd(sync, last);
    }

    /// A launch returns only once the work that was launched a queue's depth before it has started.
    void linkQueue(const std::vector<RunId>& queue)
    {
        constexpr std::size_t usualDepth = 1024;
        constexpr std::size_t leastDepth = 768; // Events take entries too.
        constexpr Nanos longestFreeLaunch = 20'000;
        const auto startOf = [&](std::size_t place) { return m_streams[queue[place]].time.begin; };
        std::size_t depth = usualDepth;
        for (std::size_t place = depth; place < queue.size(); ++place) {
            while (depth <= place && startOf(place - depth) > m_trace.end(m_streams[queue[place]].launch))
                ++depth;
        }
        for (std::size_t place = leastDepth; place < queue.size(); ++place) {
            const SliceId launch = m_streams[queue[place]].launch;
            const Interval call = m_trace.interval(launch);
            std::optional<std::size_t> awaited;
            if (place >= depth && startOf(place - depth) <= call.end)
                awaited = place - depth;
            if (call.length() > longestFreeLaunch && startOf(place - leastDepth) > call.end) {
                for (std::size_t earlier = place - std::min(place, depth); earlier < place - leastDepth; ++earlier) {
                    if (startOf(earlier) <= call.end && (!awaited || startOf(earlier) > startOf(*awaited)))
                        awaited = earlier;
                }
            }
            if (awaited)
                addWait(launch, PartKind::WaitForQueue, m_streams[queue[*awaited]].ready, startOf(*awaited),
                        call.begin);
        }
    }

    Draft& m_draft;
    const Trace& m_trace;
    const Streams& m_streams;
    Threads& m_threads;
    std::vector<Nanos> m_events;
};

} // namespace

void linkHostToStreams(Draft& draft, const Streams& streams, Threads& threads)
{
    if (!streams.all().empty())
        HostWaits(draft, streams, threads).link();
}

} // namespace oplens::replay
