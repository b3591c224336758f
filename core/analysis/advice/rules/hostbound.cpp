#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/model/hierarchy.h"

namespace oplens::advice {

namespace {

/// A call for memory that holds most of the example.
QString allocationIn(const Trace& trace, const Loss& loss)
{
    const Interval time = loss.example.time.value_or(Interval());
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        const SliceId call = trace.derived<Hierarchy>().innermostAt(track, Layer::Host, time.begin + time.length() / 2);
        if (call != noSlice && 2 * trace.duration(call) > time.length() && trace.isNamed(call, Term::DriverAllocation))
            return toQString(trace.name(call));
    }
    return {};
}

} // namespace

void hostBound(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("host_percent");
    const Loss loss = inquiry.steps().typical({Cause::Host});
    // Without steps, a long gap may as well be the program's start, or a server without requests.
    if (loss.percent() <= limit || !loss.isPerStep || 3 * inquiry.steps().explained() > 2 * loss.time)
        return;
    inquiry.steps().claim({Cause::Host});
    const Phrase forOperator =
        sentencesOf({Tr::tr("That operator takes long on the host, which is typical when it handles many small "
                            "tensors. Give it fewer tensors, or call it less often."),
                     !inquiry.traits().serves && inquiry.has(Term::GradientBucketing)
                         ? Tr::tr("DDP flattens a model's buffers in each step unless broadcast_buffers=False.")
                         : Phrase()});
    const Phrase general = Tr::tr("Move that work to another thread or process, or do it only every N steps.");
    const Phrase forOtherCode = sentencesOf(
        {general,
         inquiry.traits().hasStacks ? Phrase() : Tr::tr("To see which code it is, record with with_stack=True.")});
    const Remedies remedies{
        .general = general,
        .pyTorch = inquiry.rank()->trace->vocabulary().is(Term::LibraryOperator, loss.example.name.toStdString())
                     ? forOperator
                     : forOtherCode};
    const QString allocation = allocationIn(inquiry.trace(), loss);
    Loss unnamed = loss; // The message has the name.
    unnamed.example.name.clear();
    inquiry.report(
        {.rule = "host_bound",
         .title = Tr::tr("Host work leaves the device idle"),
         .message = loss.example.name.isEmpty() || loss.example.name.startsWith('(')
                      ? Tr::tr("The device idles for %1 in long gaps, while the host is busy with other work.")
                            .arg(amountOf(loss))
                      : Tr::tr("The device idles in long gaps for %1. In the longest, the host is in %2.")
                            .arg(amountOf(loss), loss.example.name),
         .evidence = sentencesOf({exampleOf(unnamed), mostlyIn(allocation), codeOf(inquiry, loss), normalShare(limit)}),
         .remedy = allocation.isEmpty() ? remedies.in(inquiry.framework())
                                        : Tr::tr("The allocator has to ask the driver for memory. Drop empty_cache(), "
                                                 "keep shapes the same, or set expandable_segments:True."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::HostWork, Tr::tr("The estimate assumes that all of this work goes away."),
                        removalOf({Cause::Host}))});
}

} // namespace oplens::advice
