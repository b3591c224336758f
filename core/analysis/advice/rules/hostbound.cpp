#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void hostBound(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("host_percent");
    const Loss loss = inquiry.steps().typical({Cause::Host});
    // Without steps, a long gap may as well be the program's start, or a server without requests.
    if (loss.percent() <= limit || !loss.isPerStep || 3 * inquiry.steps().explained() > 2 * loss.time)
        return;
    inquiry.steps().claim({Cause::Host});
    const Phrase forOperator =
        Tr::tr("That operator spends long on the host, as one does that handles many small tensors. Give it fewer, "
               "or call it less often. DDP flattens a model's buffers in each step unless broadcast_buffers=False.");
    const Phrase forOtherCode = Tr::tr("Move that work into the DataLoader's workers or another thread, or do it only "
                                       "every so many steps. To see which code it is, record with with_stack=True.");
    const Remedies remedies{
        .general = Tr::tr("Move that work to another thread or process, or do it only every so many steps."),
        .pyTorch = inquiry.rank()->trace->vocabulary().is(Term::LibraryOperator, loss.example.name.toStdString())
                     ? forOperator
                     : forOtherCode};
    inquiry.report(
        {.rule = "host_bound",
         .title = Tr::tr("Host work leaves the device idle"),
         .message =
             Tr::tr("The device idles in long gaps, while the host does something else, for %1.").arg(amountOf(loss)),
         .evidence = sentencesOf({exampleOf(loss), normalShare(limit)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = {"idle"},
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::HostWork, Tr::tr("All of those gaps in a typical step; so at most this."))});
}

} // namespace oplens::advice
