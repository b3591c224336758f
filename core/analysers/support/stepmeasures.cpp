#include "core/analysers/support/stepmeasures.h"

#include "core/base/statistics.h"
#include "core/model/launches.h"

#include <numeric>

namespace oplens {
namespace {

std::optional<std::size_t> stepThatLaunched(const Trace& trace, const Steps& steps, const Launches::Work& work)
{
    return steps.indexAt(work.issued, trace.track(work.launch == noSlice ? work.slice : work.launch));
}

void measureDevice(const Trace& trace, const Steps& steps, NamedPhases* named, std::vector<MeasuredStep>& measured)
{
    if (!trace.hasDeviceWork())
        return;
    const PhaseMap* host = named ? &trace.derived<PhaseMap>() : nullptr;
    std::vector<std::vector<std::pair<const Launches::Work*, std::optional<Phase>>>> launched(measured.size());
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (const auto index = stepThatLaunched(trace, steps, work); index && !measured[*index].hasPartialCalls)
            launched[*index].emplace_back(&work, named ? named->of(work.slice) : std::nullopt);
    }
    parallelFor(measured.size(), [&](std::size_t index) {
        if (launched[index].empty())
            return;
        PerPhase<std::vector<Interval>> claims;
        std::optional<Interval> span;
        for (const auto& [work, ownPhase] : launched[index]) {
            const Phase ofLaunch = host && work->launch != noSlice ? host->at(work->issued) : Phase::Other;
            extend(span, claims[ownPhase.value_or(ofLaunch)].emplace_back(trace.interval(work->slice)));
        }
        if (const StepRecord* record = measured[index].step.record) {
            for (const StepRecord::Collective& collective : record->collectives)
                extend(span, claims[Phase::Other].emplace_back(collective.time));
        }
        const PerPhase<Nanos> phases = PhaseMap(std::move(claims)).divide(*span);
        measured[index].device = {*span, std::accumulate(phases.begin(), phases.end(), Nanos(0)), phases};
    });
}

/// A profiler that stops in the middle of a step leaves one with far less time and far fewer slices than the others.
bool isLastStepPartial(const Trace& trace, const std::vector<MeasuredStep>& measured)
{
    const Step& last = measured.back().step;
    std::vector<Nanos> durations;
    std::vector<const Step*> peers;
    for (const MeasuredStep& other : std::span(measured).first(measured.size() - 1)) {
        if (other.step.kind == last.kind) {
            durations.push_back(other.step.time.length());
            peers.push_back(&other.step);
        }
    }
    if (last.record || last.inference != noSlice || peers.empty() || last.time.length() >= *median(durations) / 2)
        return false;
    std::int64_t inLast = 0;
    std::int64_t inPeer = 0;
    trace.forEachSlice([&](SliceId slice) {
        if (!isDeviceWork(trace.label(slice).kind)) {
            inLast += last.time.contains(trace.start(slice)) ? 1 : 0;
            inPeer += peers.back()->time.contains(trace.start(slice)) ? 1 : 0;
        }
    });
    return inLast * 2 < inPeer;
}

/// The host runs ahead when a step's work takes the device about as long or longer, and ends well after the step.
bool runsAhead(const std::vector<MeasuredStep>& measured)
{
    std::vector<Nanos> host;
    std::vector<Nanos> device;
    std::vector<Nanos> lag;
    for (const MeasuredStep& step : measured) {
        if (step.isPartial || step.step.record)
            continue;
        host.push_back(step.step.time.length());
        device.push_back(step.device ? step.device->span.length() : 0);
        lag.push_back(step.device ? step.device->span.end - step.step.time.end : 0);
    }
    const Nanos typical = median(host).value_or(0);
    return !host.empty() && *median(device) >= typical - typical / 10 && *median(lag) > typical / 10;
}

/// `peers` are whole steps of one kind, in order. Slow ones at the start are warm-up, and later ones are outliers.
void markSlowSteps(const std::vector<MeasuredStep*>& peers, double thresholdPercent)
{
    constexpr Nanos usualDeviations = 5; // In median absolute deviations: about 3.4 sigma.
    if (peers.size() < 2)
        return;
    std::vector<Nanos> paces(peers.size());
    std::ranges::transform(peers, paces.begin(), &MeasuredStep::pace);
    const Nanos typical = *percentile(paces, 50);
    for (Nanos& pace : paces)
        pace = std::abs(pace - typical);
    const Nanos usualSpread = usualDeviations * *percentile(paces, 50);

    bool isAtStart = true;
    for (MeasuredStep* step : peers) {
        const Nanos excess = step->pace - typical;
        const bool isSlow = excess > usualSpread && percentOf(excess, typical) > thresholdPercent;
        isAtStart &= isSlow;
        step->isWarmUp = isAtStart;
        step->isOutlier = isSlow && !isAtStart && peers.size() > 2;
    }
}

} // namespace

const Step* stepWithPartialCalls(const Trace& trace, const Steps& steps)
{
    if (steps.all().empty() || !steps.all().front().record)
        return nullptr;
    std::vector<std::int64_t> calls(steps.all().size());
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (const auto index = stepThatLaunched(trace, steps, work))
            ++calls[*index];
    }
    while (!calls.empty() && calls.back() == 0)
        calls.pop_back();
    return calls.size() > 1 && 2 * calls.back() < calls[calls.size() - 2] ? &steps.all()[calls.size() - 1] : nullptr;
}

MeasuredSteps measureSteps(const Context& context, const Steps& steps, NamedPhases* named)
{
    MeasuredSteps result;
    auto& measured = result.steps;
    const Step* cutOff = stepWithPartialCalls(context.trace(), steps);
    for (const Step& step : steps.all())
        measured.push_back({.step = step, .hasPartialCalls = &step == cutOff});
    measureDevice(context.trace(), steps, named, measured);
    measured.back().isPartial = isLastStepPartial(context.trace(), measured);
    result.hostRunsAhead = runsAhead(measured);

    std::map<std::pair<SliceRole, LabelId>, std::vector<MeasuredStep*>> byKind; // Each network is a kind of its own.
    for (MeasuredStep& step : measured) {
        step.pace = result.hostRunsAhead && step.device ? step.device->span.length() : step.step.time.length();
        const LabelId network = step.step.inference == noSlice ? 0 : context.trace().labelId(step.step.inference);
        if (!step.isPartial)
            byKind[{step.step.kind, network}].push_back(&step);
    }
    for (const auto& [kind, peers] : byKind)
        markSlowSteps(peers, context.settings.number("steps.outlier_percent"));
    return result;
}

} // namespace oplens
