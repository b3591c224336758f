#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/steps.h"
#include "core/model/datatypes.h"

namespace oplens::advice {

namespace {

bool trainsInMixedPrecision(Inquiry& inquiry)
{
    const auto multipliesInHalf = [](const TableRow& row) {
        const QString first = row.text(tables::operators.dataTypes).section(',', 0, 0);
        return dataTypeOf(first.toStdString()).bits == 16;
    };
    const auto hasGradients = [](const TableRow& step) { return step.flag(tables::stepTrace.backward); };
    return std::ranges::any_of(inquiry.rows(tables::stepTrace), hasGradients)
        && std::ranges::any_of(inquiry.rows(tables::operators, where(tables::operators.opClass, "matmul")),
                               multipliesInHalf);
}

} // namespace

void conversions(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("conversion_percent");
    const Loss loss = inquiry.steps().typical({Cause::Conversion});
    // Training in mixed precision casts every weight and gradient, and gains more than that costs.
    if (loss.percent() <= limit || (loss.percent() <= 3 * limit && trainsInMixedPrecision(inquiry)))
        return;
    inquiry.steps().claim({Cause::Conversion});
    const Remedies remedies{
        .general = Tr::tr("Keep tensors in one data type and one layout from the input to the output."),
        .pyTorch = Tr::tr("Convert weights and inputs once, outside the loop. Put convolutions in "
                          "torch.channels_last, drop contiguous() calls, or let torch.compile fuse the casts."),
        .mindSpore = Tr::tr("Use one precision for neighbouring operators, with amp_level O2 or to_float(), and avoid "
                            "reshapes and transposes between those that use the device's own layout."),
        .xla = Tr::tr("Keep arrays in one dtype, and use the channels-last layout for convolutions."),
        .onnxRuntime = Tr::tr("Export the model in one precision and in the provider's layout, and use the graph "
                              "optimisation level ORT_ENABLE_ALL."),
        .armNn =
            Tr::tr("Convert the model to NHWC and to one data type, so that no Permute or Convert layers remain.")};
    const CallGroups copies =
        inquiry.calls().where([](const CallGroup& group) { return group.facts.opClass == OpClass::Copy; });
    Destination destination = placeOf(loss);
    destination.search = loss.example.name;
    inquiry.report(
        {.rule = "conversions",
         .title = Tr::tr("Costly casts and layout changes"),
         .message = Tr::tr("Changing the data type or layout of tensors takes %1.").arg(amountOf(loss)),
         .evidence = sentencesOf(
             {exampleOf(loss), codeOf(inquiry, loss), costliestAre(CallBook::namesOf(copies)), normalShare(limit)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = destination,
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Conversions, Tr::tr("The estimate assumes that all of this work goes away."),
                        removalOf({Cause::Conversion}))});
}

} // namespace oplens::advice
