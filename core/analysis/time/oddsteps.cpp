#include "core/analysis/time/oddsteps.h"

#include "core/analysis/engine/analyser.h"
#include "core/base/statistics.h"

namespace oplens {
namespace {

/// A profiler that stops in the middle of a step leaves one with far less time and far fewer slices than the others.
bool isLastStepPartial(const Trace& trace, const std::vector<PacedStep>& steps)
{
    const Step& last = steps.back();
    std::vector<Nanos> durations;
    const Step* peer = nullptr;
    for (const Step& other : std::span(steps).first(steps.size() - 1)) {
        if (other.kind == last.kind) {
            durations.push_back(other.time.length());
            peer = &other;
        }
    }
    if (last.record || last.inference != noSlice || !peer || last.time.length() >= *median(durations) / 2)
        return false;
    std::int64_t inLast = 0;
    std::int64_t inPeer = 0;
    trace.forEachSlice([&](SliceId slice) {
        if (!isDeviceWork(trace.label(slice).kind)) {
            inLast += last.time.contains(trace.start(slice)) ? 1 : 0;
            inPeer += peer->time.contains(trace.start(slice)) ? 1 : 0;
        }
    });
    return inLast * 2 < inPeer;
}

/// `peers` are whole steps of one kind, in order. Slow ones at the start are warm-up, and later ones are outliers.
void flagSlowSteps(const std::vector<PacedStep*>& peers, double thresholdPercent)
{
    constexpr Nanos usualDeviations = 5; // In median absolute deviations: about 3.4 sigma.
    if (peers.size() < 2)
        return;
    // Inferences may run side by side, and then one's pace depends on the others.
    const auto timeOf = [](const PacedStep* step) {
        return (step->inference == noSlice ? step->period() : step->time).length();
    };
    std::vector<Nanos> times(peers.size());
    std::ranges::transform(peers, times.begin(), timeOf);
    const Nanos typical = *percentile(times, 50);
    for (Nanos& time : times)
        time = std::abs(time - typical);
    const Nanos usualSpread = usualDeviations * *percentile(times, 50);

    bool isAtStart = true;
    for (PacedStep* step : peers) {
        const Nanos excess = timeOf(step) - typical;
        const bool isSlow = excess > usualSpread && percentOf(excess, typical) > thresholdPercent;
        isAtStart &= isSlow;
        step->isWarmUp = isAtStart;
        step->isOutlier = isSlow && !isAtStart && peers.size() > 2;
    }
}

} // namespace

void flagOddSteps(const Trace& trace, const Settings& settings, std::vector<PacedStep>& steps)
{
    if (steps.empty())
        return;
    steps.back().isPartial = isLastStepPartial(trace, steps);
    std::map<std::pair<SliceRole, LabelId>, std::vector<PacedStep*>> byKind; // Each network is a kind of its own.
    for (PacedStep& step : steps) {
        if (!step.isPartial)
            byKind[{step.kind, step.inference == noSlice ? 0 : trace.labelId(step.inference)}].push_back(&step);
    }
    for (const auto& [kind, peers] : byKind)
        flagSlowSteps(peers, settings.number("steps.outlier_percent"));
}

} // namespace oplens
