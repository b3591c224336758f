#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/steps.h"
#include "core/base/statistics.h"

namespace oplens::advice {

void slowOptimizer(Inquiry& inquiry)
{
    const auto& of = tables::stepTrace;
    const auto steady = inquiry.steps().byNumber();
    std::vector<Nanos> updates;
    std::vector<Nanos> passes;
    for (const TableRow& step : inquiry.rows(of)) {
        const bool isOnDevice = step.has(of.deviceOptimizer);
        if (!steady.contains(step.integer(of.step)) || !step.flag(of.backward))
            continue;
        updates.push_back(step.integer(isOnDevice ? of.deviceOptimizer : of.optimizer));
        passes.push_back(isOnDevice ? step.integer(of.deviceForward) + step.integer(of.deviceBackward)
                                    : step.integer(of.forward) + step.integer(of.backward));
    }
    const Nanos model = median(passes).value_or(0);
    const Loss loss{.time = median(updates).value_or(0), .whole = inquiry.steps().meanPeriod().value_or(0)};
    const double limit = inquiry.threshold("optimizer_percent");
    if (loss.percent() <= limit)
        return;
    const Remedies remedies{
        .general = Tr::tr("Use a fused optimizer, or update less often with a larger batch."),
        .pyTorch =
            Tr::tr("Pass fused=True or foreach=True to the optimizer. Give a large embedding sparse=True and its "
                   "own SparseAdam, or update less often with a larger batch.")};
    inquiry.report({.rule = "slow_optimizer",
                    .title = Tr::tr("The optimizer is out of proportion"),
                    .message = Tr::tr("The optimizer's update takes %1.").arg(amountOf(loss)),
                    .evidence = sentencesOf(
                        {Tr::tr("The forward and the backward pass together take %1.").arg(formatDuration(model)),
                         normalShare(limit)}),
                    .remedy = remedies.in(inquiry.framework()),
                    .destination = {"steps"},
                    .values = figuresOf(loss, limit),
                    .gain = Gain{loss.time - model / 5, Claim::OwnPart,
                                 Tr::tr("Its time, less a fifth of that of the two passes, which is usual.")}});
}

} // namespace oplens::advice
