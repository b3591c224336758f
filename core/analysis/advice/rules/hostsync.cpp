#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void hostSync(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("sync_percent");
    const Loss loss = inquiry.steps().typical({Cause::Sync});
    if (loss.percent() <= limit)
        return;
    inquiry.steps().claim({Cause::Sync});
    const Remedies remedies{
        .general = Tr::tr("Keep results on the device, and read them only every so many steps."),
        .pyTorch = Tr::tr("Keep item(), cpu(), print() and tests of a tensor's value out of the step: sum metrics on "
                          "the device, and read them every so many steps. torch.cuda.set_sync_debug_mode(\"warn\") "
                          "names each such line."),
        .mindSpore = Tr::tr("Keep asnumpy() and print() of tensors out of the step, and read the loss only every so "
                            "many steps."),
        .xla = Tr::tr("Keep block_until_ready(), float() and print() of arrays out of the loop, or apply them to the "
                      "result of the step before."),
        .onnxRuntime = Tr::tr("Use I/O binding, so that inputs and outputs stay on the device.")};
    inquiry.report(
        {.rule = "host_sync",
         .title = Tr::tr("Synchronisation drains the device"),
         .message = Tr::tr("The host waits for the device in %1, which then idles for %2.")
                        .arg(loss.example.name, amountOf(loss)),
         .evidence = sentencesOf({Tr::tr("After such a wait nothing is queued. The longest gap that follows is %1.")
                                      .arg(formatDuration(loss.example.time.value_or(Interval()).length())),
                                  normalShare(limit)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Syncs,
                        Tr::tr("The idle time after each wait, up to the length of that wait, since the host would "
                               "have been that far ahead."))});
}

} // namespace oplens::advice
