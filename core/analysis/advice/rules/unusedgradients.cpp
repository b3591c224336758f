#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

#include <cmath>
#include <deque>
#include <set>

namespace oplens::advice {
namespace {

using Sizes = std::vector<std::int64_t>;

/// The shapes that an optimizer works on. Empty where a good part of its calls does not tell them.
std::set<Sizes> updatedShapes(CallBook& calls)
{
    std::set<Sizes> shapes;
    Nanos known = 0;
    Nanos unknown = 0;
    for (const CallGroup* group : calls.where(
             [](const CallGroup& group) { return group.phase == Phase::Optimizer && !group.outermost.empty(); })) {
        const auto inputs = group->inputs();
        shapes.insert(inputs.begin(), inputs.end());
        (inputs.empty() ? unknown : known) += group->total;
    }
    return 3 * unknown > known ? std::set<Sizes>() : shapes;
}

} // namespace

void unusedGradients(Inquiry& inquiry)
{
    if (inquiry.rank()->worldSize > 1) // A sharded optimizer updates only its own part.
        return;
    CallBook& calls = inquiry.calls();
    const Trace& trace = inquiry.trace();
    const std::set<Sizes> updated = updatedShapes(calls);
    std::set<Nanos> usedSums;
    CallGroups unused;
    for (CallGroup* sum : calls.named(Term::GradientSum)) {
        const auto inputs = sum->inputs();
        if (inputs.empty() || inputs[0].size() < 2) // Biases of different layers look alike.
            continue;
        if (!updated.contains(inputs[0]))
            unused.push_back(sum);
        for (const SliceId slice : updated.contains(inputs[0]) ? sum->slices : std::vector<SliceId>())
            usedSums.insert(trace.end(slice));
    }
    if (usedSums.empty() || unused.empty())
        return;

    // The backward pass could stop at the last weight that is updated.
    std::vector<Interval> needless;
    for (const auto& [number, step] : inquiry.steps().byNumber()) {
        if (auto last = usedSums.upper_bound(step->time.end); last != usedSums.begin() && *--last > step->time.begin)
            needless.push_back({*last, step->time.end});
    }
    const IntervalUnion afterLastUse(std::move(needless));
    std::deque<CallGroup> nodes;
    CallGroups late;
    for (const CallGroup* group : calls.named(Term::BackwardNode)) {
        CallGroup& own = nodes.emplace_back(*group);
        std::erase_if(own.slices, [&](SliceId slice) { return !afterLastUse.contains(trace.start(slice)); });
        if (!own.slices.empty())
            late.push_back(&own);
    }
    std::ranges::sort(late, std::greater(), &CallGroup::total);
    const Loss loss = calls.lossOf(late, calls.timeWithin(late));
    const double limit = inquiry.threshold("kernel_percent");
    if (loss.percent() <= limit)
        return;
    Fix fix(1);
    for (const CallGroup* group : late)
        fix[0].slices.insert(fix[0].slices.end(), group->slices.begin(), group->slices.end());
    inquiry.report(
        {.rule = "unused_gradients",
         .title = Tr::tr("Layers that are not trained are not frozen"),
         .message = Tr::tr("The backward pass through layers that no optimizer updates takes %1.").arg(amountOf(loss)),
         .evidence =
             sentencesOf({Tr::tr("%1 weights get gradients that are never used, since they still have requires_grad.")
                              .arg(formatCount(std::llround(calls.callsPerStep(unused)))),
                          costliestAre(CallBook::namesOf(late))}),
         .remedy = Tr::tr(
             "Freeze those layers with requires_grad_(False), or give them to the optimizer if they should learn."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fix)});
}

} // namespace oplens::advice
