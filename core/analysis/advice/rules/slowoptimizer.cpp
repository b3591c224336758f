#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/steps.h"
#include "core/base/statistics.h"
#include "core/model/hierarchy.h"

#include <cmath>

namespace oplens::advice {
namespace {

/// The optimizer's ranges, without the passes that a closure runs in them.
replay::ThreadTimes timesOfUpdates(const Trace& trace, const CallGroups& calls, QString& name)
{
    const auto& hierarchy = trace.derived<Hierarchy>();
    std::map<SliceId, std::optional<Interval>> byRange;
    for (const CallGroup* group : calls) {
        for (const SliceId slice : group->outermost)
            extend(byRange[hierarchy.parent(slice)], trace.interval(slice));
    }
    byRange.erase(noSlice);
    replay::ThreadTimes times;
    for (Nanos longest = 0; const auto& [range, time] : byRange) {
        times[trace.track(range)].push_back(*time);
        if (std::exchange(longest, std::max(longest, time->length())) < time->length())
            name = toQString(trace.name(range));
    }
    return times;
}

} // namespace

void slowOptimizer(Inquiry& inquiry)
{
    const auto& of = tables::stepTrace;
    const auto& steady = inquiry.steps().byNumber();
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
    CallBook& calls = inquiry.calls();
    const CallGroups own = calls.where([](const CallGroup& group) { return group.phase == Phase::Optimizer; });
    const Nanos model = median(passes).value_or(0);
    Loss loss = calls.lossOf(own);
    loss.time = median(updates).value_or(0);
    const double limit = inquiry.threshold("optimizer_percent");
    // A fused optimizer is as fast as it gets.
    if (loss.percent() <= limit || own.empty() || own[0]->isNamed || own[0]->facts.opClass == OpClass::Optimizer)
        return;
    markAsNamed(own);
    QString name;
    const Fix fix{{.factor = 0.3, .times = timesOfUpdates(inquiry.trace(), own, name)}};
    std::int64_t count = 0;
    for (const CallGroup* group : own)
        count += std::ssize(group->outermost);
    const bool loops = calls.perStep(count) >= 40;
    inquiry.report(
        {.rule = "slow_optimizer",
         .title = Tr::tr("The optimizer is slow, and not fused"),
         .message = Tr::tr("%1 takes %2.").arg(name, amountOf(loss)),
         .evidence = sentencesOf(
             {Tr::tr("For comparison, the forward and backward passes together take %1.").arg(formatDuration(model)),
              loops ? Tr::tr("It makes %1 calls in a step, because it updates one parameter at a time instead of using "
                             "foreach.")
                          .arg(formatCount(std::llround(calls.perStep(count))))
                    : Phrase(),
              costliestAre(CallBook::namesOf(own)), normalShare(limit)}),
         .remedy = Tr::tr("Pass fused=True to the optimizer, freeze what need not be trained, or update "
                          "less often with a larger batch."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fix)});
}

} // namespace oplens::advice
