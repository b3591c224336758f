#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void launchBound(Inquiry& inquiry)
{
    constexpr std::int64_t fewestGaps = 10; // Fewer launches leave nothing to join.
    const double limit = inquiry.threshold("launch_percent");
    const Loss loss = inquiry.steps().typical({Cause::Launch});
    if (loss.percent() <= limit || loss.example.stretches < fewestGaps)
        return;
    inquiry.steps().claim({Cause::Launch});
    const Remedies remedies{
        .general =
            Tr::tr("Launch fewer, larger kernels: fuse operators, replay a captured graph, or raise the batch size."),
        .pyTorch = Tr::tr("Launch fewer kernels: torch.compile(mode=\"reduce-overhead\") or a captured graph, an "
                          "optimizer with fused=True, or a larger batch."),
        .mindSpore = Tr::tr("Run in graph mode, or put @jit on the step's function, or raise the batch size."),
        .xla = Tr::tr("Put the whole step under one jit() or tf.function(jit_compile=True), or raise the batch size."),
        .onnxRuntime =
            Tr::tr("Set the provider's option enable_cuda_graph and use I/O binding, or raise the batch size.")};
    inquiry.report(
        {.rule = "launch_bound",
         .title = Tr::tr("The host launches too slowly"),
         .message = Tr::tr("The device idles between launches for %1.").arg(amountOf(loss)),
         .evidence =
             sentencesOf({Tr::tr("It runs out of work %1 times, and each time the next launch comes only afterwards.")
                              .arg(formatCount(loss.example.stretches)),
                          normalShare(limit),
                          Tr::tr("Profiling slows the host, above all with stacks and shapes, so compare this "
                                 "step time with an unprofiled one.")}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = {"idle"},
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Launches, Tr::tr("All of those gaps in a typical step; so at most this."))});
}

} // namespace oplens::advice
