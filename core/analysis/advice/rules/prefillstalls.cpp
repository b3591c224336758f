#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"

namespace oplens::advice {

void prefillStalls(Inquiry& inquiry)
{
    constexpr Nanos farAbove = 3; // Times a decode step.
    const Server server(inquiry);
    const auto decode = serving::medianOf(server.stepsOf(SliceRole::Decode), &serving::ServedStep::period);
    if (!decode)
        return;

    // A stall is a prefill step between two decode steps, or what prompts add to a mixed one.
    const Trace& trace = inquiry.trace();
    Alteration prefills{.factor = 0};
    Alteration mixed;
    Nanos inPrefills = 0;
    Nanos inMixed = 0;
    Server::Steps stalled;
    for (const serving::ServedStep* step : server.steps()) {
        if (step->ofDecoding.requests == 0 || step->ofDecoding.time <= farAbove * *decode)
            continue;
        const Nanos before = inPrefills + inMixed;
        for (const auto* earlier = step - 1; earlier->step->kind == SliceRole::Prefill; --earlier) {
            prefills.times[trace.track(earlier->step->modelCall)].push_back(earlier->step->time);
            inPrefills += earlier->period();
        }
        if (step->step->kind == SliceRole::Mixed && step->period() > *decode) {
            mixed.slices.push_back(step->step->modelCall);
            inMixed += step->period();
        }
        if (inPrefills + inMixed > before)
            stalled.push_back(step);
    }
    const Nanos decodeInMixed = *decode * std::ssize(mixed.slices);
    mixed.factor = static_cast<double>(decodeInMixed) / static_cast<double>(std::max<Nanos>(inMixed, 1));
    const double limit = inquiry.threshold("serving_percent");
    const Loss loss = server.lossOf(inPrefills + inMixed - decodeInMixed);
    if (stalled.empty() || loss.percent() <= limit)
        return;

    const serving::TokenGaps gaps(server.steps());
    const auto waitOf = [](const serving::ServedStep* step) { return step->ofDecoding.time; };
    const serving::ServedStep& worst = *std::ranges::max(stalled, {}, waitOf);
    inquiry.report(
        {.rule = "prefill_stalls",
         .title = Tr::tr("Prefills stall decoding"),
         .message =
             Tr::tr("Decoding requests wait for the prefill of other requests, for up to %1 at a time. That takes %2.")
                 .arg(formatDuration(waitOf(&worst)), amountOf(loss)),
         .evidence = Tr::tr("Stalls: %1. The time between tokens is %2 at the median, and %3 at the 99th percentile.")
                         .arg(formatCount(std::ssize(stalled)), formatDuration(gaps.percentile(50).first),
                              formatDuration(gaps.percentile(99).first)),
         .remedy = Tr::tr("Run prefills on other devices, which is called disaggregated serving. Or cut them into "
                          "smaller chunks, with vLLM's --max-num-batched-tokens or SGLang's --chunked-prefill-size and "
                          "--enable-mixed-chunk: that shortens each wait, but gains no throughput."),
         .destination = {.view = "timeline", .time = Interval{worst.step->done - waitOf(&worst), worst.step->done}},
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::OwnPart, Tr::tr("The estimate assumes that those prompts run on other devices."),
                        {prefills, mixed})});
}

} // namespace oplens::advice
