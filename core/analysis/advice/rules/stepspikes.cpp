#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/trends.h"
#include "core/base/statistics.h"

#include <numeric>
#include <set>

namespace oplens::advice {
namespace {

struct Spike {
    const StepBook::Step* step = nullptr;
    const StepBook::Step* usual = nullptr; ///< The median one of its neighbours.
    Nanos excess = 0;
};

/// Each step is judged against its neighbours, so that a drift is no spike.
std::vector<Spike> spikesAmong(Inquiry& inquiry, const std::vector<StepBook::Step>& steps)
{
    constexpr std::size_t reach = 5;
    constexpr Nanos usualDeviations = 5;
    std::vector<Nanos> periods;
    periods.reserve(steps.size());
    for (const StepBook::Step& step : steps) // The other findings go by the median step, which a spike does not move.
        periods.push_back(
            step.period - inquiry.steps().claimedIn(step, {Cause::Input, Cause::Compilation, Cause::FirstCompilation}));

    std::vector<Spike> all;
    std::vector<Nanos> deviations;
    std::vector<std::size_t> near;
    for (std::size_t place = 0; place < steps.size(); ++place) {
        const std::size_t first = place - std::min(place, reach);
        near.resize(std::min(place + reach + 1, steps.size()) - first);
        std::iota(near.begin(), near.end(), first);
        const auto middle = near.begin() + std::ssize(near) / 2;
        std::ranges::nth_element(near, middle, {}, [&periods](std::size_t other) { return periods[other]; });
        all.push_back({&steps[place], &steps[*middle], periods[place] - periods[*middle]});
        deviations.push_back(std::abs(all.back().excess));
    }
    const auto least = std::max(static_cast<Nanos>(inquiry.threshold("spike_us")) * 1000,
                                usualDeviations * median(std::move(deviations)).value_or(0));
    const double limit = inquiry.threshold("spike_percent");
    std::erase_if(all, [&](const Spike& spike) {
        return spike.excess <= least || percentOf(spike.excess, spike.usual->period) <= limit;
    });
    return all;
}

} // namespace

void stepSpikes(Inquiry& inquiry)
{
    constexpr std::size_t fewestSteps = 3;
    std::vector<Spike> spikes;
    for (const auto& [role, steps] : inquiry.steps().unslowedKinds()) {
        // A prefill takes as long as its prompts are.
        if (steps.size() >= fewestSteps && role != SliceRole::Prefill && role != SliceRole::Mixed)
            std::ranges::copy(spikesAmong(inquiry, steps), std::back_inserter(spikes));
    }
    std::set<std::int64_t> caught; // They have a finding of their own.
    for (const TableRow& step : inquiry.rows(tables::slowSteps))
        caught.insert(step.integer(columns::step));
    std::erase_if(spikes, [&caught](const Spike& spike) { return caught.contains(spike.step->number); });
    if (spikes.empty())
        return;
    const Spike worst = std::ranges::max(spikes, {}, &Spike::excess);
    // One slow step may be chance, and the last one often holds the profiler's own work.
    const double least = (worst.excess > 4 * worst.usual->period ? 2000 : 10'000) * inquiry.threshold("spike_us");
    if (spikes.size() == 1 && (worst.step->isLast || static_cast<double>(worst.excess) <= least))
        return;
    const std::int64_t count = inquiry.steps().unslowedCount();
    Loss loss{.whole = inquiry.steps().meanUnslowedPeriod().value_or(0)};
    for (const Spike& spike : spikes)
        loss.time += spike.excess;
    loss.time /= count;
    const double limit = inquiry.threshold("spike_share_percent");
    if (loss.percent() <= limit)
        return;

    const Remedies remedies{
        .general = Tr::tr("If the slow steps do extra work, move it to the background or do it less often. If they do "
                          "the same work, look for other load on the machine, and pin the job to its own cores."),
        .pyTorch = Tr::tr("Move checkpoints and logging to the background, such as with "
                          "torch.distributed.checkpoint.async_save(). For pauses outside any operator, call "
                          "gc.freeze() after the start, and look for other load on the machine."),
        .mindSpore =
            Tr::tr("Use CheckpointConfig(async_save=True), and run summaries and other callbacks less often.")};
    QJsonObject figures = figuresOf(loss, limit);
    figures["spikes"] = qint64(spikes.size());
    figures["step"] = qint64(worst.step->number);
    inquiry.report(
        {.rule = "step_spikes",
         .title = Tr::tr("Some steps are much slower"),
         .message = Tr::tr("Spikes in %1 of %2 steps cost %3.").arg(spikes.size()).arg(count).arg(amountOf(loss)),
         .evidence = sentencesOf({Tr::tr("Step %1 takes %2, and those around it take %3.")
                                      .arg(worst.step->number)
                                      .arg(formatDuration(worst.step->period), formatDuration(worst.usual->period)),
                                  differenceBetween(inquiry, *worst.step, *worst.usual)}),
         .remedy = inquiry.traits().serves
                     ? Tr::tr("Look at such a step on the timeline. In a server, the usual causes are garbage "
                              "collection, a kernel that is compiled for a new shape, and requests that are preempted.")
                     : remedies.in(inquiry.framework()),
         .destination = inquiry.rank()->attachments[stepLog].steps.empty()
                          ? Destination{.view = "timeline", .time = worst.step->time}
                          : Destination{"trends"},
         .values = figures,
         .gain = gainOf(loss, Claim::Spikes,
                        Tr::tr("The gain is the extra time of the slow steps, compared with their neighbours, averaged "
                               "over all steps."))});
}

} // namespace oplens::advice
