#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/worktable.h"
#include "core/analysis/tables/operators.h"

namespace oplens::advice {
namespace {

/// Products, convolutions and attention are meant to take most of the time. An unknown operator may be one of those.
bool isLightByNature(std::string_view opClass)
{
    using enum OpClass;
    return std::ranges::any_of(std::array{Reduction, ElementWise, Embedding, Copy, Pooling},
                               [opClass](OpClass light) { return className(light) == opClass; });
}

} // namespace

void outsizedOperator(Inquiry& inquiry)
{
    const auto& of = tables::operators;
    const WorkTable operators = WorkTable::ofOperators(inquiry);
    const double limit = inquiry.threshold("operator_percent");
    if (operators.rows().size() < 10 || !inquiry.steps().hasSteps()) // A benchmark of a few has no proportions.
        return;
    const TableRow& costliest = operators.rows().front();
    const Loss loss = operators.lossOf({costliest});
    if (loss.percent() <= limit || !isLightByNature(costliest[of.opClass].text())
        || inquiry.steps().explained() > loss.time / 2
        || inquiry.steps().typical({Cause::Conversion}).time > loss.time / 2)
        return;
    const bool isEmbedding = costliest[of.opClass].text() == className(OpClass::Embedding);
    inquiry.report(
        {.rule = "outsized_operator",
         .title = Tr::tr("One simple operator dominates"),
         .message = Tr::tr("%1 takes %2.").arg(loss.example.name, amountOf(loss)),
         .evidence =
             sentencesOf({Tr::tr("It does little arithmetic, yet costs more than any product or convolution."),
                          costliest.has(of.shape) ? Tr::tr("Its inputs are %1.").arg(costliest.text(of.shape).left(120))
                                                  : Phrase()}),
         .remedy = isEmbedding
                     ? Tr::tr("Use sparse gradients, so that only the rows of the batch are touched.")
                     : Tr::tr("Check whether it needs such large tensors, and whether they could be made once "
                              "in place of in each step."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, 1, Tr::tr("All of that time in a typical step; so at most this."))});
}

} // namespace oplens::advice
