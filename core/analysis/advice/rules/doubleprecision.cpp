#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void doublePrecision(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    const CallGroups doubles = calls.where(
        [](const CallGroup& group) { return group.facts.precision == "float64" && group.phase != Phase::Other; });
    const Loss loss = calls.lossOf(doubles);
    const double limit = inquiry.threshold("precision_percent");
    if (loss.percent() <= limit)
        return;
    markAsNamed(doubles);
    const Remedies remedies{
        .general = Tr::tr("Convert the inputs and the model to float32, unless the result needs more digits."),
        .pyTorch = Tr::tr(
            "Call float() on the inputs and on the model. Arrays from NumPy are float64 unless told otherwise.")};
    inquiry.report(
        {.rule = "double_precision",
         .title = Tr::tr("The model computes in float64"),
         .message = Tr::tr("Operators on float64 tensors take %1.").arg(amountOf(loss)),
         .evidence = sentencesOf({costliestAre(CallBook::namesOf(doubles)),
                                  Tr::tr("Double precision moves twice the bytes, at half the rate or less.")}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fixOf(doubles, 0.5))});
}

} // namespace oplens::advice
