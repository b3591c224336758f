#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"

namespace oplens::advice {

void hostSync(Inquiry& inquiry)
{
    const double limit = inquiry.threshold(inquiry.traits().serves ? "host_percent" : "sync_percent");
    const Loss loss = inquiry.steps().typical({Cause::Sync});
    // A short wait can keep the host from getting ahead, and so cost more than the gap that follows it.
    if (loss.percent() <= limit / 5 || isIdleTimeExplained(inquiry))
        return;
    if (loss.percent() > limit)
        inquiry.steps().claim({Cause::Sync});
    Gain gain = gainOf(loss, Claim::Syncs, Tr::tr("The estimate assumes that the host never waits for the device."),
                       removalOf({Cause::Sync}));
    gain.leastPercent = loss.percent() > limit ? 0 : limit;
    const Remedies remedies{
        .general = Tr::tr("Keep results on the device, and read them only every N steps."),
        .pyTorch = Tr::tr("Keep item(), cpu(), print() and tests of a tensor's value out of the step: sum metrics on "
                          "the device, and read them every N steps."),
        .mindSpore =
            Tr::tr("Keep asnumpy() and print() of tensors out of the step, and read the loss only every N steps."),
        .xla = Tr::tr("Keep block_until_ready(), float() and print() of arrays out of the loop, or apply them to the "
                      "result of the step before."),
        .onnxRuntime = Tr::tr("Use I/O binding, so that inputs and outputs stay on the device.")};
    inquiry.report(
        {.rule = "host_sync",
         .title = Tr::tr("Synchronisation drains the device"),
         .message = Tr::tr("The host waits for the device in %1, and the device then idles for %2.")
                        .arg(loss.example.name, amountOf(loss)),
         .evidence = sentencesOf(
             {Tr::tr("After such a wait, the device has no work queued. The longest gap that follows is %1.")
                  .arg(formatDuration(loss.example.time.value_or(Interval()).length())),
              codeOf(inquiry, loss)}),
         .remedy =
             inquiry.traits().serves ? Tr::tr(
                 "Read the sampled tokens one step later, so that the next step can be scheduled while this one runs.")
                                     : remedies.in(inquiry.framework()),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gain});
}

} // namespace oplens::advice
