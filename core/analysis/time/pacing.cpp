#include "core/analysis/time/pacing.h"

#include "core/analysis/time/causes.h"
#include "core/analysis/time/cycles.h"
#include "core/analysis/time/pauses.h"
#include "core/base/arithmetic.h"
#include "core/base/sort.h"
#include "core/base/statistics.h"

namespace oplens {
namespace {

using WorkList = std::vector<const Launches::Work*>;

void sortWorkByStart(const Trace& trace, WorkList& work)
{
    sortNearlySorted(work, [&trace](const Launches::Work* a, const Launches::Work* b) {
        const Interval first = trace.interval(a->slice);
        const Interval second = trace.interval(b->slice);
        return std::pair(first.begin, first.end) < std::pair(second.begin, second.end);
    });
}

/// Finds when each step of a trace begins and is done.
class Pacer {
public:
    Pacer(const Rank& rank, WorkOfSteps launched)
        : m_trace(*rank.trace)
        , m_earlierWorkEnd(rank.earlierWorkEnd)
        , m_launched(std::move(launched))
    {
        for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
            m_all.push_back(&work);
            m_hasLaunches |= work.launch != noSlice;
        }
        sortWorkByStart(m_trace, m_all);
    }

    /// Of steps that follow each other without a break in the recording, from place `first` on.
    void pace(std::span<PacedStep> steps, std::size_t first)
    {
        const auto own = std::span(m_launched).subspan(first, steps.size());
        std::optional<Nanos> limit;
        for (std::size_t index = steps.size(); index-- > 0;) {
            // Work that outlasts all of the next step's is background.
            std::erase_if(own[index], [&](const Launches::Work* work) {
                return work->launch == noSlice || (limit && m_trace.end(work->slice) > *limit);
            });
            limit = lastEndOf(own[index]);
        }
        Nanos previous = std::max(m_done.value_or(steps.front().time.begin), startOf(steps.front(), own.front()));
        for (std::size_t index = 0; index < steps.size(); ++index) {
            PacedStep& step = steps[index];
            step.begin = std::max(previous, step.time.begin);
            step.gap = step.begin - previous;
            const auto workEnd = step.deviceEnd ? step.deviceEnd
                               : m_hasLaunches  ? lastEndOf(own[index])
                                                : endBeforeNextMark(steps.subspan(index));
            previous = step.done = std::max({step.begin, step.time.end, workEnd.value_or(step.begin)});
        }
        m_done = previous;
    }

private:
    std::optional<Nanos> lastEndOf(std::span<const Launches::Work* const> work) const
    {
        std::optional<Nanos> end;
        for (const Launches::Work* item : work)
            end = std::max<std::optional<Nanos>>(end, m_trace.end(item->slice));
        return end;
    }

    std::span<const Launches::Work* const> startingIn(Interval time) const
    {
        const auto startOf = [this](const Launches::Work* work) { return m_trace.start(work->slice); };
        return {std::ranges::lower_bound(m_all, time.begin, {}, startOf),
                std::ranges::lower_bound(m_all, std::max(time.begin, time.end), {}, startOf)};
    }

    Interval cycleOf(const Step& step) const
    {
        const auto& cycles = m_trace.derived<Cycles>();
        return cycles.all()[cycles.indexAt(step.time.begin)];
    }

    /// When the device had finished what came before the first step, whose work is `own`.
    Nanos startOf(const Step& step, const WorkList& own) const
    {
        std::map<TrackId, Nanos> firstOnStream;
        for (const Launches::Work* work : own)
            firstOnStream.try_emplace(m_trace.track(work->slice), m_trace.start(work->slice));
        const Interval cycle = cycleOf(step);
        const Nanos limit = lastEndOf(own).value_or(cycle.end);
        Nanos start = std::max(step.time.begin, std::min(m_earlierWorkEnd.value_or(step.time.begin), cycle.end));
        for (const Launches::Work* work :
             startingIn({std::max(cycle.begin, m_done.value_or(cycle.begin)), limit + 1})) {
            const Interval time = m_trace.interval(work->slice);
            const auto first = firstOnStream.find(m_trace.track(work->slice));
            const bool isEarlier = work->launch != noSlice ? work->issued < step.time.begin
                                                           : first != firstOnStream.end() && time.begin < first->second;
            if (isEarlier && time.end <= limit)
                start = std::max(start, time.end);
        }
        if (own.empty())
            return start;
        // The device was busy with something that was not recorded.
        const Nanos delay = m_trace.start(own.front()->slice) - std::max(start, m_trace.end(own.front()->launch));
        return delay > shortestUnrecorded ? start + delay : start;
    }

    /// Work without launches belongs to no mark, so a step goes on to the next mark for as long as the device does.
    std::optional<Nanos> endBeforeNextMark(std::span<const PacedStep> fromStep) const
    {
        if (m_all.empty())
            return std::nullopt;
        const Nanos next = fromStep.size() > 1 ? fromStep[1].time.begin : cycleOf(fromStep[0]).end;
        const auto running = startingIn({cycleOf(fromStep[0]).begin, fromStep[0].time.begin});
        const auto end = std::max(lastEndOf(startingIn({fromStep[0].time.begin, next})),
                                  lastEndOf(running.last(std::min<std::size_t>(running.size(), 1))));
        return end ? std::optional(std::min(*end, next)) : std::nullopt;
    }

    const Trace& m_trace;
    std::optional<Nanos> m_earlierWorkEnd;
    WorkOfSteps m_launched;
    WorkList m_all; ///< By start.
    bool m_hasLaunches = false;
    std::optional<Nanos> m_done; ///< Of the last step so far.
};

void paceByWork(const Rank& rank, WorkOfSteps launched, std::vector<PacedStep>& steps)
{
    Pacer pacer(rank, std::move(launched));
    const auto& cycles = rank.trace->derived<Cycles>();
    const std::vector<bool> jumps = jumpsInNumbers(steps);
    for (std::size_t first = 0, end = 1; first < steps.size(); ++end) {
        if (end < steps.size() && !jumps[end]
            && cycles.indexAt(steps[end].time.begin) == cycles.indexAt(steps[first].time.begin))
            continue;
        pacer.pace(std::span(steps).subspan(first, end - first), first);
        first = end;
    }
}

/// The pace is the stored step, and its single calls may end before the table does.
void paceAsStored(const Trace& trace, const WorkOfSteps& launched, std::vector<PacedStep>& steps)
{
    std::optional<Interval> recorded;
    for (const Launches::Work& work : trace.derived<Launches>().work())
        extend(recorded, trace.interval(work.slice));
    std::size_t withCalls = launched.size();
    while (withCalls > 0 && launched[withCalls - 1].empty())
        --withCalls;
    if (withCalls > 1)
        steps[withCalls - 1].hasPartialCalls = 2 * launched[withCalls - 1].size() < launched[withCalls - 2].size();

    const std::vector<bool> jumps = jumpsInNumbers(steps);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        PacedStep& step = steps[index];
        step.begin = step.time.begin;
        step.done = step.time.end;
        step.gap = index == 0 || jumps[index] ? 0 : std::max<Nanos>(0, step.begin - steps[index - 1].done);
        step.hasDetail =
            recorded && !step.hasPartialCalls && step.time.begin < recorded->end && step.time.end > recorded->begin;
    }
}

void measureLaunchedWork(const Trace& trace, const WorkList& work, PacedStep& step)
{
    if (work.empty() || step.hasPartialCalls)
        return;
    std::vector<Interval> times;
    for (const Launches::Work* item : work)
        extend(step.launchedSpan, times.emplace_back(trace.interval(item->slice)));
    for (std::size_t index = 0; step.record && index < step.record->collectives.size(); ++index)
        extend(step.launchedSpan, times.emplace_back(step.record->collectives[index].time));
    step.launchedBusy = IntervalUnion(std::move(times)).length();
}

/// Inferences stand alone, and a stored step has the time between steps as one of its phases.
Cadence cadenceOf(const Rank& rank, const Steps& steps)
{
    if (const Step& first = steps.all().front();
        first.record || first.inference != noSlice || rank.traits().runsSession)
        return Cadence::Separate;
    const bool trains = std::ranges::any_of(rank.trace->catalogue().labels, [](const Label& label) {
        return label.role == SliceRole::Input || label.role == SliceRole::Backward
            || label.role == SliceRole::Optimizer;
    });
    return trains || steps.origin().evidence == "marks" ? Cadence::Loop : Cadence::Unknown;
}

} // namespace

WorkOfSteps workOfSteps(const Trace& trace, const Steps& steps)
{
    WorkOfSteps launched(steps.all().size());
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (const auto index =
                steps.indexAt(work.issued, trace.track(work.launch == noSlice ? work.slice : work.launch)))
            launched[*index].push_back(&work);
    }
    parallelFor(launched.size(), [&](std::size_t index) { sortWorkByStart(trace, launched[index]); });
    return launched;
}

std::vector<PacedStep> paceSteps(const Rank& rank, const Steps& steps, const Settings& settings)
{
    const Trace& trace = *rank.trace;
    std::vector<PacedStep> paced;
    paced.reserve(steps.all().size());
    for (const Step& step : steps.all())
        paced.push_back({step});
    if (paced.empty())
        return paced;
    WorkOfSteps launched = workOfSteps(trace, steps);
    if (paced.front().record)
        paceAsStored(trace, launched, paced);
    parallelFor(paced.size(), [&](std::size_t index) { measureLaunchedWork(trace, launched[index], paced[index]); });
    if (!paced.front().record)
        paceByWork(rank, std::move(launched), paced);
    countGaps(paced, cadenceOf(rank, steps), settings);
    return paced;
}

/// A server has requests for as long as it decodes, so its gaps before those steps show what its scheduler takes.
void countGaps(std::vector<PacedStep>& steps, Cadence cadence, const Settings& settings)
{
    constexpr Nanos farAbove = 5;
    const auto decodes = [](const Step& step) {
        return step.kind == SliceRole::Decode || step.kind == SliceRole::Mixed || step.kind == SliceRole::Generation;
    };
    const bool isServer = std::ranges::any_of(steps, [](const Step& step) { return isServing(step.kind); });
    std::vector<Nanos> gaps;
    std::vector<Nanos> paces;
    for (const PacedStep& step : steps) {
        paces.push_back(step.paced().length());
        if ((decodes(step) || !isServer) && &step != steps.data())
            gaps.push_back(step.gap);
    }
    const Nanos usual = median(gaps).value_or(0);
    const Pauses pauses(std::move(gaps), median(std::move(paces)).value_or(0));
    const auto counts = [&](const PacedStep& step) {
        if (step.kind == SliceRole::Inference) // The agent leaves a gap only for a pause.
            return false;
        if (isServer)
            return decodes(step) || step.gap / farAbove <= usual || step.gap <= step.paced().length() / 10;
        return cadence == Cadence::Unknown ? !pauses.isWait(step.gap) : cadence == Cadence::Loop;
    };
    const QString choice = settings.text("step_gaps");
    for (PacedStep& step : steps)
        step.isGapCounted = choice == "auto" ? counts(step) : choice == "count";
}

std::vector<bool> jumpsInNumbers(const std::vector<PacedStep>& steps)
{
    // A loop may number its steps by tens, so a jump is any difference but the smallest.
    std::optional<std::int64_t> stride;
    for (std::size_t index = 1; index < steps.size(); ++index) {
        if (const std::int64_t rise = saturatingSum(steps[index].number, -steps[index - 1].number); rise > 0)
            stride = std::min(stride.value_or(rise), rise);
    }
    std::vector<bool> jumps(steps.size());
    for (std::size_t index = 1; index < steps.size(); ++index) {
        const std::int64_t rise = saturatingSum(steps[index].number, -steps[index - 1].number);
        jumps[index] = rise != 0 && rise != stride;
    }
    return jumps;
}

} // namespace oplens
