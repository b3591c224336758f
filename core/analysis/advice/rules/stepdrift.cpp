#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/base/statistics.h"

#include <numeric>

namespace oplens::advice {
namespace {

using Periods = std::span<const Nanos>;

Nanos periodAt(Periods periods, int percent)
{
    std::vector<Nanos> values(periods.begin(), periods.end());
    return percentile(values, percent).value_or(0);
}

/// Compares the first and the last third. Quartiles and medians keep spikes out of it.
bool risesSteadily(Periods periods, double limit)
{
    constexpr Nanos usualDeviations = 5;
    const std::size_t third = (periods.size() + 1) / 3;
    const Periods first = periods.first(third);
    const Periods last = periods.last(third);
    const Nanos rise = periodAt(last, 50) - periodAt(first, 50);
    std::vector<Nanos> changes(periods.size());
    std::adjacent_difference(periods.begin(), periods.end(), changes.begin());
    changes.erase(changes.begin());
    const Nanos slope = periodAt(changes, 50);
    for (Nanos& change : changes)
        change = std::abs(change - slope);
    return percentOf(rise, periodAt(first, 50)) > limit && periodAt(last, 25) > periodAt(first, 75)
        && rise > usualDeviations * periodAt(changes, 50);
}

std::size_t blockSizeFor(std::size_t steps)
{
    return std::max<std::size_t>(3, steps / 20);
}

/// The sum over all steps of what their block's median is above that of the first block.
Nanos timeAboveStart(Periods periods)
{
    const std::size_t size = blockSizeFor(periods.size());
    const Nanos start = periodAt(periods.first(size), 50);
    Nanos sum = 0;
    for (std::size_t first = 0; first < periods.size(); first += size) {
        const Periods block = periods.subspan(first, std::min(size, periods.size() - first));
        sum += (periodAt(block, 50) - start) * std::ssize(block);
    }
    return sum;
}

const StepBook::Step& medianStepOf(std::span<const StepBook::Step> steps)
{
    std::vector<const StepBook::Step*> sorted;
    for (const StepBook::Step& step : steps)
        sorted.push_back(&step);
    std::ranges::stable_sort(sorted, {}, &StepBook::Step::period);
    return *sorted[sorted.size() / 2];
}

} // namespace

void stepDrift(Inquiry& inquiry)
{
    constexpr std::size_t fewestSteps = 8;
    if (inquiry.steps().explainsDrift)
        return;
    const double limit = inquiry.threshold("drift_percent");
    for (const auto& [role, steps] : inquiry.steps().unslowedKinds()) {
        std::vector<Nanos> periods;
        std::vector<Nanos> unclaimed;
        for (const StepBook::Step& step : steps) {
            periods.push_back(step.period);
            unclaimed.push_back(step.period - inquiry.steps().claimedIn(step));
        }
        // A server's steps grow with its batch and its contexts.
        if (steps.size() < fewestSteps || isServing(role) || role == SliceRole::Generation
            || !risesSteadily(periods, limit))
            continue;
        const StepBook::Step& early = medianStepOf(std::span(steps).first(blockSizeFor(steps.size())));
        const StepBook::Step& late = medianStepOf(std::span(steps).last(blockSizeFor(steps.size())));
        if (late.period <= early.period)
            continue;
        const Remedies remedies{
            .general = Tr::tr("Look for work that grows with each step, such as a list that is scanned again. If the "
                              "same operators get slower, check the temperature and clock of the hardware."),
            .pyTorch = Tr::tr("Look for something that grows with each step: a state that is not detached, a tensor "
                              "that is extended with cat(), or hooks that are added again. If the same operators get "
                              "slower, check the temperature and clock of the hardware.")};
        Finding finding{
            .rule = "step_drift",
            .title = Tr::tr("Steps get slower"),
            .message = Tr::tr("The step time rises from %1 to %2 within %3 steps.")
                           .arg(formatDuration(early.period), formatDuration(late.period))
                           .arg(steps.size()),
            .evidence = sentencesOf({Tr::tr("The last third of the steps is over %1 % slower than the first third, "
                                            "which is more than normal variation.")
                                         .arg(limit),
                                     differenceBetween(inquiry, late, early)}),
            .remedy = remedies.in(inquiry.framework()),
            .destination = {"steps"},
            .values = {{"first_ns", qint64(early.period)}, {"last_ns", qint64(late.period)}, {"threshold", limit}},
            .whyNoGain = Tr::tr("The time that grows belongs to another finding, so the gain is counted there.")};
        if (const Nanos time = timeAboveStart(unclaimed); 5 * time > std::max<Nanos>(timeAboveStart(periods), 0))
            finding.gain = Gain{
                time / inquiry.steps().unslowedCount(), Claim::Drift,
                Tr::tr("The gain is the mean step time minus that of the first steps. It grows as the job goes on.")};
        inquiry.report(finding);
    }
}

} // namespace oplens::advice
