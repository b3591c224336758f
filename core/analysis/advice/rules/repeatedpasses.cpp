#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

#include <cmath>

#include <set>

namespace oplens::advice {
namespace {

bool judgeRecomputing(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    const auto isLayer = [&](const CallGroup& group) {
        return group.phase == Phase::Backward && calls.means(Term::LayerOperator, group);
    };
    if (calls.where(isLayer).empty())
        return false;
    std::set<std::pair<std::string_view, std::string_view>> forward;
    for (const CallGroup* group : calls.where([](const CallGroup& group) { return group.phase == Phase::Forward; })) {
        if (!group->outermost.empty() && group->facts.opClass != OpClass::View)
            forward.emplace(group->name, group->facts.shapes);
    }
    const CallGroups again = calls.where([&](const CallGroup& group) {
        return isLayer(group) || (group.phase == Phase::Backward && forward.contains({group.name, group.facts.shapes}));
    });
    const Loss loss = calls.lossOf(again, calls.timeWithin(again));
    const double limit = inquiry.threshold("kernel_percent");
    if (loss.percent() > limit)
        inquiry.report(
            {.rule = "recomputation",
             .title = Tr::tr("Activation checkpointing recomputes the forward pass"),
             .message = Tr::tr("Forward operators that run again in the backward pass take %1.").arg(amountOf(loss)),
             .evidence = Tr::tr("The backward pass calls %1. That trades time for memory.")
                             .arg(CallBook::namesOf(calls.where(isLayer))),
             .remedy = Tr::tr("If memory allows, checkpoint fewer layers, or none."),
             .destination = placeOf(loss),
             .values = figuresOf(loss, limit),
             .gain = gainOfPart(loss, fixOf(again, 0))});
    return true;
}

/// The arithmetic of the products that do not only call another.
double productFlopsIn(CallBook& calls, Phase phase)
{
    double flops = 0;
    for (const CallGroup* group :
         calls.where([phase](const CallGroup& group) { return group.phase == phase && group.multiplies(); }))
        flops += group->isInnermost
                   ? static_cast<double>(group->facts.flops.value_or(0)) * static_cast<double>(group->slices.size())
                   : 0;
    return flops;
}

void judgeBackwardPasses(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    // One pass takes up to twice the forward pass's arithmetic: for the inputs, and for the weights.
    const double forward = productFlopsIn(calls, Phase::Forward);
    const double ratio = forward > 0 ? productFlopsIn(calls, Phase::Backward) / forward : 0;
    const CallGroups nodes = calls.named(Term::BackwardNode);
    const auto isUncounted = [](const CallGroup& group) {
        return group.phase == Phase::Forward && !group.outermost.empty() && (group.isHeavy || group.multiplies())
            && !group.facts.flops;
    };
    if (ratio < 3 || inquiry.steps().explainsDrift || !calls.where(isUncounted).empty())
        return;
    const Loss loss = calls.lossOf(nodes, calls.timeWithin(nodes));
    const double limit = inquiry.threshold("operator_percent");
    if (loss.percent() > limit)
        inquiry.report(
            {.rule = "repeated_backward",
             .title = Tr::tr("The backward pass runs several times"),
             .message =
                 Tr::tr("Backward passes over the same graph, such as with retain_graph, take %1.").arg(amountOf(loss)),
             .evidence =
                 Tr::tr(
                     "They do %1 times the arithmetic of the forward pass, so there are at least %2 backward passes.")
                     .arg(QString::number(ratio, 'f', 1))
                     .arg(std::ceil(ratio / 2)),
             .remedy = Tr::tr("Add the losses up, and call backward() once."),
             .destination = placeOf(loss),
             .values = figuresOf(loss, limit),
             .gain = gainOfPart(loss, fixOf(nodes, 1 / std::ceil(ratio / 2)))});
}

} // namespace

void repeatedPasses(Inquiry& inquiry)
{
    if (!judgeRecomputing(inquiry))
        judgeBackwardPasses(inquiry);
}

} // namespace oplens::advice
