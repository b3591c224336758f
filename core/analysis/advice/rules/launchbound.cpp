#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"

namespace oplens::advice {

void launchBound(Inquiry& inquiry)
{
    constexpr std::int64_t fewestGaps = 10; // Fewer launches leave nothing to join.
    const double limit = inquiry.threshold("launch_percent");
    const Loss loss = inquiry.steps().typical({Cause::Launch});
    if (loss.percent() <= limit || loss.example.stretches < fewestGaps || isIdleTimeExplained(inquiry))
        return;
    inquiry.steps().claim({Cause::Launch});
    const Remedies remedies{
        .general =
            Tr::tr("Launch fewer, larger kernels: fuse operators, replay a captured graph, or raise the batch size."),
        .pyTorch = inquiry.has(Term::GraphLaunch) ? Tr::tr(
                       "Part of the step is a captured graph already. Capture the rest too, or raise the batch size.")
                 : inquiry.traits().trains
                     ? Tr::tr("Launch fewer kernels: torch.compile(mode=\"reduce-overhead\") or a captured graph, an "
                              "optimizer with fused=True, or a larger batch.")
                     : Tr::tr("Launch fewer kernels: torch.compile(mode=\"reduce-overhead\") or a captured graph, or a "
                              "larger batch."),
        .mindSpore = Tr::tr("Run in graph mode, or put @jit on the step's function, or raise the batch size."),
        .xla = Tr::tr("Put the whole step under one jit() or tf.function(jit_compile=True), or raise the batch size."),
        .onnxRuntime =
            Tr::tr("Set the provider's option enable_cuda_graph and use I/O binding, or raise the batch size.")};
    inquiry.report(
        {.rule = "launch_bound",
         .title = Tr::tr("The host launches too slowly"),
         .message = Tr::tr("The device idles between launches for %1.").arg(amountOf(loss)),
         .evidence =
             sentencesOf({Tr::tr("The device runs out of work %1 times, because the next launch comes too late.")
                              .arg(formatCount(loss.example.stretches)),
                          normalShare(limit), overheadNote(inquiry)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = {.view = "idle",
                         .steps = loss.example.step ? std::optional(StepRange{*loss.example.step, *loss.example.step})
                                                    : std::nullopt},
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Launches,
                        Tr::tr("The estimate assumes that launching takes the host no time, as in a captured graph."),
                        {{.target = replay::Target{replay::Target::Launches}}})});
}

} // namespace oplens::advice
