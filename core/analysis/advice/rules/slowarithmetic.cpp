#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/base/statistics.h"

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
        return group.multiplies() && group.isInnermost && !group.isNamed && group.facts.flops > 2'000'000
            && *group.facts.flops / 8 > group.facts.bytes;
    };
    // By a usual call, so that a stall does not count.
    const auto rateOf = [&trace = inquiry.trace()](const CallGroup& group, int percent = 50) {
        std::vector<Nanos> times;
        times.reserve(group.slices.size());
        for (const SliceId slice : group.slices)
            times.push_back(trace.duration(slice));
        return static_cast<double>(*group.facts.flops)
             / static_cast<double>(std::max<Nanos>(*percentile(times, percent), 1));
    };
    double best = 0;
    for (const CallGroup* group : calls.where(isLarge))
        best = std::max(best, rateOf(*group, 0));
    const CallGroups slow = calls.where([&](const CallGroup& group) {
        // Half precision is only worth it where it is the faster.
        const double least = group.facts.precision.ends_with("float16") ? usualRate / 2 : slowRate;
        return isLarge(group) && rateOf(group) < std::max(least, group.facts.opClass == OpClass::MatMul ? best / 8 : 0);
    });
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
         .title = Tr::tr("Matrix multiplications run far below the CPU's speed"),
         .message = Tr::tr("%1 reaches only %2FLOP/s, and such calls take %3.")
                        .arg(loss.example.name, formatMetric(rate * 1e9), amountOf(loss)),
         .evidence = sentencesOf(
             {Tr::tr("Its inputs are %1, in %2.")
                  .arg(toQString(worst.facts.shapes).left(120), toQString(worst.facts.precision)),
              isNative ? Tr::tr("The usual causes are denormal numbers, more threads than cores, or a fallback kernel.")
                       : Tr::tr("This CPU has no fast kernel for that data type."),
              costliestAre(CallBook::namesOf(slow)), calledBy(calls.callerOf(slow))}),
         .remedy =
             isNative ? Tr::tr(
                 "Try torch.set_flush_denormal(True) and a lower torch.set_num_threads(), and leave oneDNN enabled.")
                      : Tr::tr("Compute in float32 on this CPU."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fixOf(slow, rate / std::max(usualRate, best / 2)))});
}

} // namespace oplens::advice
