#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void unfusedAttention(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    const CallGroups softmaxes = calls.named(Term::Softmax);
    const CallGroups products = calls.named(Term::BatchedProduct);
    // Each softmax lies between two products.
    if (softmaxes.empty() || products.empty() || calls.callsPerStep(products) < 2 * calls.callsPerStep({softmaxes[0]}))
        return;
    // Scaling, masks and dropout work on the scores too.
    const auto scores = softmaxes[0]->inputs();
    const CallGroups parts = calls.where([&](const CallGroup& group) {
        const bool isLight = group.facts.opClass == OpClass::ElementWise || group.facts.opClass == OpClass::Copy;
        return calls.means(Term::Softmax, group) || calls.means(Term::BatchedProduct, group)
            || (isLight && !scores.empty() && scores[0].size() > 2
                && std::ranges::count(group.inputs(), scores[0]) > 0);
    });
    const Loss loss = calls.lossOf(parts);
    // Fusing saves the passes over the scores. On a device it makes the products quicker too.
    const bool hasDevice = inquiry.trace().hasDeviceWork();
    const double ofProducts = percentOf(calls.lossOf(products).time, loss.time).value_or(100) / 100;
    const double factor = 0.2 * (1 - ofProducts) + (hasDevice ? 0.6 : 1) * ofProducts;
    const double limit = inquiry.threshold("kernel_percent");
    if (loss.percent() * (hasDevice ? 1 : 1 - factor) <= limit || 15 * calls.lossOf(softmaxes).time < loss.time)
        return;
    markAsNamed(parts);
    inquiry.report(
        {.rule = "unfused_attention",
         .title = Tr::tr("Attention is not fused"),
         .message = Tr::tr("Attention that runs as separate matrix multiplications and a softmax takes %1.")
                        .arg(amountOf(loss)),
         .evidence = sentencesOf({Tr::tr("%1 write the whole matrix of attention scores to memory, and read it back.")
                                      .arg(CallBook::namesOf(products) + ", " + CallBook::namesOf(softmaxes)),
                                  calledBy(calls.callerOf(parts))}),
         .remedy = Tr::tr("Call scaled_dot_product_attention(), with is_causal instead of a mask where that fits."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fixOf(parts, factor))});
}

} // namespace oplens::advice
