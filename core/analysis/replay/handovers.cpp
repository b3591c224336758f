#include "core/analysis/replay/handovers.h"

namespace oplens::replay {
namespace {

/// A thread is idle for this long between any two calls.
constexpr Nanos shortPause = 10'000;
/// An interpreter may take this long between two calls.
constexpr Nanos longPause = 200'000;

/// A leading thread, and its pauses: the times in which it was in no call. A step's mark divides a pause.
class Leader {
public:
    Leader(const Draft& draft, const Threads& threads, const Threads::Thread& thread)
        : track(thread.track)
        , m_busy(thread.busy)
    {
        for (const PacedStep& step : draft.account->steps()) {
            if (threads.markerOf(step) == track) {
                m_events.insert(m_events.end(), {step.time.begin, step.time.end});
                m_deadlines.push_back(step.time.end);
            }
        }
        for (const SliceId optimizer : thread.optimizers)
            m_deadlines.push_back(draft.trace.start(optimizer));
        std::ranges::sort(m_deadlines);
        m_events.insert(m_events.end(), {draft.origin, std::max(draft.origin, draft.context.rank.span()->end)});
        std::ranges::sort(m_events);
        const auto marks = std::ssize(m_events);
        for (const Interval& call : m_busy)
            m_events.insert(m_events.end(), {call.begin, call.end});
        std::ranges::inplace_merge(m_events, m_events.begin() + marks);
    }

    /// When a call or a mark last began or ended.
    Nanos lastEvent(Nanos until) const
    {
        const auto next = std::ranges::upper_bound(m_events, until);
        return next == m_events.begin() ? until : next[-1];
    }

    /// The pause that holds `time` or ends at it.
    std::optional<Interval> at(Nanos time) const
    {
        const auto call = std::ranges::lower_bound(m_busy, time, {}, &Interval::end);
        const auto next = std::ranges::lower_bound(m_events, time);
        if ((call != m_busy.end() && call->begin < time) || next == m_events.begin() || next == m_events.end())
            return std::nullopt;
        return Interval{next[-1], *next};
    }

    /// One that lasts until the recording ends shows no waiting.
    bool goesOnAfter(Interval pause) const { return pause.end < m_events.back() || pause.end == m_events.end()[-2]; }

    /// The last long pause within `time` that ends nearer to its end than half its own length.
    std::optional<Interval> shortlyBeforeEndOf(Interval time) const
    {
        auto event = std::ranges::lower_bound(m_events, time.end);
        while (event - m_events.begin() > 1 && event[-2] >= time.begin) {
            --event;
            if (*event - event[-1] > std::max(longPause, 2 * (time.end - *event)) && at(*event))
                return Interval{event[-1], *event};
        }
        return std::nullopt;
    }

    /// When the thread next updates the weights or ends a step.
    std::optional<Nanos> nextDeadline(Nanos time) const
    {
        const auto next = std::ranges::lower_bound(m_deadlines, time);
        return next == m_deadlines.end() ? std::nullopt : std::optional(*next);
    }

    TrackId track;

private:
    const std::vector<Interval>& m_busy;
    std::vector<Nanos> m_events;
    std::vector<Nanos> m_deadlines;
};

class Handovers {
public:
    Handovers(Draft& draft, Threads& threads)
        : m_draft(draft)
        , m_trace(draft.trace)
        , m_threads(threads)
    {
        for (const Threads::Thread& thread : threads.all()) {
            for (const auto& [call, effect] : thread.effects) {
                if (effect == CallEffect::IssuesCollective)
                    m_issuers.push_back(call);
            }
            if (thread.leads) {
                m_leaders.try_emplace(processOf(thread), draft, threads, thread);
                continue;
            }
            for (const Interval& call : thread.busy)
                m_ends.emplace_back(call.end, thread.track);
            for (const SliceId collective : thread.collectives) {
                m_ends.emplace_back(m_trace.end(collective), thread.track);
                m_collectives.push_back(collective);
            }
        }
        std::ranges::stable_sort(m_ends, {}, &std::pair<Nanos, TrackId>::first);
        sortByStart(m_trace, m_issuers);
        sortByStart(m_trace, m_collectives);
    }

    void link()
    {
        std::map<TrackId, std::pair<const Leader*, Nanos>> workers; // With when each became idle.
        for (const Threads::Thread& thread : m_threads.all()) {
            const auto ofProcess = m_leaders.find(processOf(thread));
            const Leader& leader = (ofProcess != m_leaders.end() ? ofProcess : m_leaders.begin())->second;
            workers[thread.track] = {&leader, m_draft.origin};
            if (!thread.leads && thread.collectives.empty())
                linkCalls(thread, leader);
            for (const SliceId collective : thread.collectives)
                meetOtherRanks(thread, collective);
        }
        for (std::size_t place = 0; place < m_collectives.size(); ++place) {
            const SliceId collective = m_collectives[place];
            auto& [leader, idleSince] = workers[m_trace.track(collective)];
            if (idleSince <= m_trace.start(collective))
                linkCollective(place, *leader, std::exchange(idleSince, m_trace.end(collective)));
        }
    }

private:
    std::uint32_t processOf(const Threads::Thread& thread) const
    {
        return m_trace.catalogue().tracks[thread.track].process;
    }

    /// `waiter` waits from `since` until `source` has got to `time`.
    void addWait(TrackId waiter, Nanos since, TrackId source, Nanos time, Nanos delay = 0)
    {
        const LinkId link = m_draft.graph.link(noId, noId, delay);
        m_threads.startLink(link, source, time);
        m_threads.endLink(link, waiter, {{since, std::max(since, time + delay)}});
    }

    /// A thread that pauses has waited for whatever happened last meanwhile. If nothing did, the pause is its own time.
    bool linkPause(TrackId track, Interval pause, const Leader& leader)
    {
        const Nanos ofLeader = leader.lastEvent(pause.end);
        const auto next = std::ranges::upper_bound(m_ends, pause.end, {}, &std::pair<Nanos, TrackId>::first);
        if (next != m_ends.begin()) {
            const auto [end, other] = next[-1];
            if (other != track && end > ofLeader && end - pause.begin > pause.end - end && leader.at(pause.end)) {
                addWait(track, pause.begin, other, end);
                return true;
            }
        }
        if (ofLeader <= pause.begin && pause.begin != m_draft.origin)
            return false;
        addWait(track, pause.begin, leader.track, pause.end);
        return true;
    }

    void linkCalls(const Threads::Thread& thread, const Leader& leader)
    {
        // The leader has waited for a run of calls if it was idle throughout, or went on soon after the last.
        const auto join = [&](Interval run) {
            const auto pause = leader.at(run.end);
            if (pause
                && (pause->begin <= run.begin || run.end - pause->begin > std::max(justAfter, pause->end - run.end)))
                addWait(leader.track, std::max(pause->begin, run.begin), thread.track, run.end);
        };
        std::optional<Interval> run;
        for (const Interval& call : thread.busy) {
            const Interval pause{run ? run->end : m_draft.origin, call.begin};
            if ((!run || pause.length() > shortPause) && linkPause(thread.track, pause, leader) && run)
                join(*std::exchange(run, std::nullopt));
            extend(run, call);
        }
        if (run)
            join(*run);
    }

    /// Workers take collectives in the order in which they were issued.
    SliceId issuerOf(std::size_t place) const
    {
        const Nanos start = m_trace.start(m_collectives[place]);
        if (m_issuers.size() == m_collectives.size() && m_trace.start(m_issuers[place]) <= start)
            return m_issuers[place];
        const auto next =
            std::ranges::upper_bound(m_issuers, start, {}, [this](SliceId call) { return m_trace.start(call); });
        return next == m_issuers.begin() ? noSlice : next[-1];
    }

    void linkCollective(std::size_t place, const Leader& leader, Nanos idleSince)
    {
        const TrackId worker = m_trace.track(m_collectives[place]);
        const Interval time = m_trace.interval(m_collectives[place]);
        const SliceId issuer = issuerOf(place);
        const Nanos issued = issuer == noSlice ? time.begin : std::min(time.begin, m_trace.end(issuer));
        addWait(worker, idleSince, issuer == noSlice ? leader.track : m_trace.track(issuer), issued);

        // A worker may lose its core between waking the leader and ending its range. If the leader did not have to
        // wait at all, it would have done so before it needed the result.
        if (const auto pause = leader.at(time.end);
            pause && leader.goesOnAfter(*pause)
            && (time.end - pause->begin > longPause || leader.lastEvent(pause->begin - 1) <= issued))
            addWait(leader.track, std::max(pause->begin, issued), worker, time.end);
        else if (const auto earlier = leader.shortlyBeforeEndOf({issued, time.end}))
            addWait(leader.track, earlier->begin, worker, time.end, earlier->end - time.end);
        else if (const auto deadline = leader.nextDeadline(time.end))
            addWait(leader.track, *deadline, worker, time.end);
    }

    void meetOtherRanks(const Threads::Thread& thread, SliceId collective)
    {
        const Interval time = m_trace.interval(collective);
        // A range that goes on while its thread does other things holds nobody up.
        const auto call = std::ranges::upper_bound(thread.busy, time.begin, {}, &Interval::begin);
        if (thread.leads && call != thread.busy.end() && call->begin < time.end)
            return;
        if (const auto arrival = m_draft.arrive(collective, time.begin, time)) {
            m_threads.startLink(arrival->toMeeting, thread.track, time.begin);
            m_threads.endLink(arrival->fromMeeting, thread.track, {arrival->wait, PartKind::WaitForRank, collective});
        }
    }

    Draft& m_draft;
    const Trace& m_trace;
    Threads& m_threads;
    std::map<std::uint32_t, Leader> m_leaders; ///< By process.
    std::vector<std::pair<Nanos, TrackId>> m_ends; ///< Of the other threads' calls and collectives, in order.
    std::vector<SliceId> m_collectives; ///< Those of the other threads, by start.
    std::vector<SliceId> m_issuers;
};

} // namespace

void linkThreads(Draft& draft, Threads& threads)
{
    if (threads.all().size() > 1 || (!threads.all().empty() && !threads.all().front().collectives.empty()))
        Handovers(draft, threads).link();
}

} // namespace oplens::replay
