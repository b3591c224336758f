#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void slowArithmetic(Inquiry& inquiry)
{
    // In FLOPs a nanosecond. One core of any recent CPU does several times the first.
    constexpr double slowRate = 4;
    constexpr double usualRate = 30;
    if (inquiry.trace().hasDeviceWork())
        return;
    CallBook& calls = inquiry.calls();
    // Small products, and those that mostly move data, are slow by nature.
    const auto isLarge = [](const CallGroup& group) {
        return group.multiplies() && group.isInnermost && !group.isNamed && group.self > 0 && group.facts.flops > 2'000'000
            && *group.facts.flops / 8 > group.facts.bytes;
    };
    // By the quickest call, so that a stall does not count.
    const auto rateOf = [&trace = inquiry.trace()](const CallGroup& group) {
        const SliceId quickest = std::ranges::min(group.slices, {}, [&trace](SliceId slice) { return trace.duration(slice); });
        return static_cast<double>(*group.facts.flops) / static_cast<double>(std::max<Nanos>(trace.duration(quickest), 1));
    };
    double best = 0;
    for (const CallGroup* group : calls.where(isLarge))
        best = std::max(best, rateOf(*group));
    const CallGroups slow = calls.where([&](const CallGroup& group) { return isLarge(group) && rateOf(group) < std::max(slowRate, best / 15); });
    const Loss loss = calls.lossOf(slow, calls.timeWithin(slow));
    const double limit = inquiry.threshold("operator_percent");
    if (loss.percent() <= limit)
        return;
    markAsNamed(slow);
    const CallGroup& worst = *slow.front();
    const bool isNative = worst.facts.precision == "float32";
    const double rate = rateOf(worst);
    inquiry.report(
        {.rule = "slow_arithmetic",
         .title = Tr::tr("Products run far below the CPU's rate"),
         .message = Tr::tr("%1 reaches only %2FLOP/s, and such calls take %3.").arg(loss.example.name, formatMetric(rate * 1e9), amountOf(loss)),
         .evidence = sentencesOf({Tr::tr("Its inputs are %1, in %2.").arg(toQString(worst.facts.shapes).left(120), toQString(worst.facts.precision)),
                                  isNative ? Tr::tr("Denormal numbers, more threads than cores, or a fallback kernel are that slow.")
                                           : Tr::tr("This CPU has no fast kernel for that data type."),
                                  calledBy(calls.callerOf(slow))}),
         .remedy = isNative ? Tr::tr("Try torch.set_flush_denormal(True) and a lower torch.set_num_threads(), and leave oneDNN enabled.")
                            : Tr::tr("Compute in float32 on this CPU."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fixOf(slow, rate / std::max(usualRate, best / 2)))});
}

} // namespace oplens::advice
