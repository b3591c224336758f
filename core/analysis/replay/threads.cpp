#include "core/analysis/replay/threads.h"

#include "core/base/sort.h"

namespace oplens::replay {
namespace {

bool isStepMark(SliceKind kind)
{
    return kind == SliceKind::Step || kind == SliceKind::Inference;
}

bool keepsBusy(const Label& label)
{
    return label.role == SliceRole::Input || label.kind == SliceKind::ApiCall
        || (label.kind == SliceKind::Operator && label.role != SliceRole::Region);
}

} // namespace

/// Tiles one thread's time. Each moment goes to the slice or frame that began last, except that a data loader keeps all
/// that it calls.
class Threads::Writer {
public:
    Writer(Draft& draft, Ties& ties)
        : m_draft(draft)
        , m_graph(draft.graph)
        , m_trace(draft.trace)
        , m_starts(ties.starts)
        , m_ends(ties.ends)
        , m_now(draft.origin)
    {
        sortNearlySorted(m_starts, [](const auto& a, const auto& b) { return a.first < b.first; });
        sortNearlySorted(m_ends, [](const auto& a, const auto& b) { return a.first.time.begin < b.first.time.begin; });
    }

    void write(TrackId track)
    {
        m_graph.beginLane(Lane::Thread, m_now, track);
        const auto calls = m_draft.hierarchy.ordered(track, Layer::Host);
        const auto frames = m_draft.hierarchy.ordered(track, Layer::Frames);
        auto frame = frames.begin();
        for (const SliceId call : calls) {
            while (frame != frames.end() && m_trace.start(*frame) <= m_trace.start(call))
                open(*frame++);
            open(call);
        }
        std::for_each(frame, frames.end(), [this](SliceId rest) { open(rest); });
        Nanos last = m_now;
        for (const Open& unclosed : m_open)
            last = std::max(last, unclosed.end);
        last = std::max({last, m_starts.empty() ? last : m_starts.back().first,
                         m_ends.empty() ? last : m_ends.back().first.time.begin});
        advance(last);
        while (m_nextStart < m_starts.size() || m_nextEnd < m_ends.size())
            takeTies();
        m_graph.cut();
    }

private:
    struct Open {
        Nanos end = 0;
        SliceId slice = noSlice;
        PartKind kind = PartKind::Host;
    };

    PartKind kindOf(SliceId slice, const Label& label)
    {
        const Cause cause = m_draft.causes.of(slice);
        if (cause == Cause::Input)
            return PartKind::Input;
        if (cause == Cause::Communication)
            return m_draft.kindOfCollective(slice);
        if (label.kind == SliceKind::ApiCall)
            return m_trace.isNamed(slice, Term::Synchronisation) ? PartKind::Sync : PartKind::Call;
        return label.kind == SliceKind::Operator ? PartKind::Operator : PartKind::Host;
    }

    void open(SliceId slice)
    {
        const Label& label = m_trace.label(slice);
        const Interval time = m_trace.interval(slice);
        if (isStepMark(label.kind) || time.end <= m_inputEnd)
            return;
        advance(time.begin);
        const PartKind kind = kindOf(slice, label);
        m_inputEnd = kind == PartKind::Input ? time.end : m_inputEnd;
        m_open.push_back({time.end, slice, kind});
    }

    void advance(Nanos until)
    {
        while (true) {
            while (!m_open.empty() && m_open.back().end <= m_now)
                m_open.pop_back();
            if (m_now >= until)
                return;
            if (nextTie() <= m_now) {
                takeTies();
                continue;
            }
            const Open in = m_open.empty() ? Open{until} : m_open.back();
            m_now = std::min({until, in.end, nextTie()});
            m_graph.addPart(m_now, in.kind, m_draft.itemOf(in.slice, in.kind), in.slice);
        }
    }

    Nanos nextTie() const
    {
        constexpr Nanos never = std::numeric_limits<Nanos>::max();
        return std::min(m_nextStart < m_starts.size() ? m_starts[m_nextStart].first : never,
                        m_nextEnd < m_ends.size() ? m_ends[m_nextEnd].first.time.begin : never);
    }

    /// Those that are due now. What starts at a wait's begin comes before the wait.
    void takeTies()
    {
        Wait wait{{m_now, m_now}};
        const std::size_t first = m_nextEnd;
        for (Nanos longest = -1; m_nextEnd < m_ends.size(); ++m_nextEnd) {
            const Wait& next = m_ends[m_nextEnd].first;
            if (next.time.begin > m_now && next.time.begin >= wait.time.end)
                break;
            wait.time.end = std::max(wait.time.end, next.time.end);
            if (next.time.length() > longest)
                std::tie(longest, wait.kind, wait.slice) = std::tuple(next.time.length(), next.kind, next.slice);
        }
        for (; m_nextStart < m_starts.size(); ++m_nextStart) {
            const auto [time, link] = m_starts[m_nextStart];
            if (time > m_now && time >= wait.time.end)
                break;
            m_graph.links[link].from = m_graph.cut();
            m_graph.links[link].delay += time - m_now;
        }
        if (first == m_nextEnd)
            return;
        m_now = wait.time.end;
        m_graph.addPart(m_now, wait.kind, m_draft.itemOf(wait.slice, wait.kind), wait.slice);
        for (std::size_t index = first; index < m_nextEnd; ++index)
            m_graph.links[m_ends[index].second].to = m_graph.cut();
    }

    Draft& m_draft;
    Graph& m_graph;
    const Trace& m_trace;
    std::vector<std::pair<Nanos, LinkId>>& m_starts;
    std::vector<std::pair<Wait, LinkId>>& m_ends;
    std::size_t m_nextStart = 0;
    std::size_t m_nextEnd = 0;
    Nanos m_now;
    Nanos m_inputEnd = std::numeric_limits<Nanos>::min();
    std::vector<Open> m_open;
};

Threads::Threads(Draft& draft)
    : m_draft(draft)
    , m_ties(draft.trace.catalogue().tracks.size())
{
    for (const Label& label : draft.trace.catalogue().labels)
        m_effects.push_back(effectOf(draft.trace, label));
    std::vector<char> matters(m_ties.size());
    for (const Launches::Work& work : draft.trace.derived<Launches>().work()) {
        if (work.launch != noSlice)
            matters[draft.trace.track(work.launch)] = 1;
    }
    for (const PacedStep& step : draft.account->steps()) {
        if (step.inference != noSlice)
            matters[draft.trace.track(step.inference)] = 1;
    }
    m_marker = trackOfMarks();
    for (TrackId track = 0; track < m_ties.size(); ++track) {
        if (Thread thread = read(track);
            matters[track] != 0 || track == m_marker || thread.weight > 0 || !thread.collectives.empty())
            m_threads.push_back(std::move(thread));
    }
    findLeaders();
}

Threads::Thread Threads::read(TrackId track)
{
    const Trace& trace = m_draft.trace;
    Thread thread{track};
    Nanos backwardEnd = std::numeric_limits<Nanos>::min();
    for (const SliceId slice : m_draft.hierarchy.ordered(track, Layer::Host)) {
        const Label& label = trace.label(slice);
        const Interval time = trace.interval(slice);
        const Cause cause = m_draft.causes.of(slice);
        if (cause == Cause::Communication) {
            thread.collectives.push_back(slice);
        } else if (keepsBusy(label)) {
            if (thread.busy.empty() || time.begin >= thread.busy.back().end)
                thread.busy.push_back(time);
            thread.busy.back().end = std::max(thread.busy.back().end, time.end);
        }
        if (cause == Cause::Sync)
            thread.syncs.push_back(slice);
        if (label.role == SliceRole::Optimizer)
            thread.optimizers.push_back(slice);
        if (const CallEffect effect = m_effects[trace.labelId(slice)]; effect != CallEffect::None)
            thread.effects.emplace_back(slice, effect);
        if (label.role == SliceRole::Backward)
            backwardEnd = std::max(backwardEnd, time.end);
        // A thread with nothing but a backward pass still matters.
        if (label.kind == SliceKind::Operator && (time.begin >= backwardEnd || thread.weight == 0))
            ++thread.weight;
    }
    if (trace.hasDeviceWork()) {
        std::ranges::copy_if(m_draft.hierarchy.ordered(track, Layer::Frames), std::back_inserter(thread.syncs),
                             [this](SliceId frame) { return m_draft.causes.of(frame) == Cause::Sync; });
        sortByStart(trace, thread.syncs);
    }
    return thread;
}

/// The one on which the most marks begin a slice. One that only shows the marks, as in a recording, comes last.
std::optional<TrackId> Threads::trackOfMarks() const
{
    constexpr std::size_t sampleSize = 16;
    const std::span steps = m_draft.account->steps();
    const Trace& trace = m_draft.trace;
    const bool hasOnlyDevice =
        trace.hasDeviceWork() && !trace.has(SliceKind::Operator) && !trace.has(SliceKind::ApiCall);
    const auto isOfDevice = [hasOnlyDevice](const Step& step) {
        return step.record || (step.deviceEnd ? step.deviceEnd == step.time.end : hasOnlyDevice);
    };
    if (m_draft.account->marks().origin().source == StepOrigin::Inferred || std::ranges::all_of(steps, isOfDevice))
        return std::nullopt;
    const auto startOf = [&trace](SliceId slice) { return trace.start(slice); };
    std::optional<TrackId> best;
    std::pair<bool, int> most;
    for (TrackId track = 0; track < m_ties.size(); ++track) {
        int count = 0;
        for (const PacedStep& step : steps.first(std::min(sampleSize, steps.size()))) {
            for (const Layer layer : {Layer::Host, Layer::Frames}) {
                const auto slices = m_draft.hierarchy.ordered(track, layer);
                for (const SliceId slice : std::ranges::equal_range(slices, step.time.begin, {}, startOf))
                    count += trace.end(slice) == step.time.end ? 3 : 1;
            }
        }
        const auto isMark = [&trace](SliceId slice) { return trace.label(slice).kind == SliceKind::Step; };
        if (count == 0)
            continue;
        if (const std::pair claim(!std::ranges::all_of(m_draft.hierarchy.ordered(track, Layer::Host), isMark), count);
            claim > most)
            std::tie(best, most) = std::pair(track, claim);
    }
    return best;
}

void Threads::findLeaders()
{
    if (m_threads.empty())
        return;
    const auto& work = m_draft.trace.derived<Launches>().work();
    const Thread& busiest = *std::ranges::max_element(
        m_threads, {}, [](const Thread& thread) { return std::pair(thread.weight, thread.busy.size()); });
    // Steps that nobody marked are the host's, unless the device goes its own way.
    const bool isInferred = m_draft.account->marks().origin().source == StepOrigin::Inferred;
    const auto isLaunched = [](const Launches::Work& item) { return item.launch != noSlice; };
    if (!m_marker && (work.empty() || (isInferred && (busiest.weight > 0 || std::ranges::any_of(work, isLaunched)))))
        m_marker = busiest.track;

    std::vector<char> leads(m_ties.size());
    leads[m_marker.value_or(busiest.track)] = 1;
    for (const PacedStep& step : m_draft.account->steps()) {
        if (const auto marker = markerOf(step))
            leads[*marker] = 1;
    }
    for (Thread& thread : m_threads)
        thread.leads = leads[thread.track] != 0;
}

std::optional<TrackId> Threads::markerOf(const PacedStep& step) const
{
    return step.inference != noSlice ? m_draft.trace.track(step.inference) : m_marker;
}

void Threads::startLink(LinkId link, TrackId track, Nanos time)
{
    m_ties[track].starts.emplace_back(time, link);
}

void Threads::endLink(LinkId link, TrackId track, const Wait& wait)
{
    m_ties[track].ends.emplace_back(wait, link);
}

void Threads::writeLanes()
{
    for (const Thread& thread : m_threads) {
        m_draft.rank().threads[thread.track] = static_cast<std::uint32_t>(m_draft.graph.lanes.size());
        Writer(m_draft, m_ties[thread.track]).write(thread.track);
        m_ties[thread.track] = {};
    }
}

} // namespace oplens::replay
