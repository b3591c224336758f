#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/analysers/sidework/contents.h"

namespace oplens::advice {
namespace {

/// Products, convolutions and attention are meant to take most of the time, and an extension's operator may be one.
bool isLightByNature(const CallBook& calls, const CallGroup& group)
{
    using enum OpClass;
    const OpClass opClass = group.facts.opClass;
    if (group.callsLayer || calls.means(Term::RandomMask, group))
        return false;
    return opClass == Reduction || opClass == ElementWise || opClass == Embedding || opClass == Copy || opClass == View
        || (opClass == Other && calls.means(Term::LibraryOperator, group) && !group.isHeavy);
}

/// Its own time is that of the user's code: a custom function, or a hook in the backward pass.
bool runsPython(const CallBook& calls, const CallGroup& group)
{
    return group.facts.opClass >= OpClass::Control && group.facts.opClass != OpClass::Compiled
        && (!calls.means(Term::NativeOperator, group)
            || (calls.means(Term::BackwardNode, group) && group.total > group.self));
}

struct Outsized {
    CallGroups groups;
    double limit = 0;
    double factor = 0;
    Loss loss = {};
    Phrase title = {};
    Phrase remedy = {};
    std::vector<SliceId> gradients = {}; ///< The backward nodes that its loss includes.
};

std::vector<SliceId> gradientsOfCalls(Inquiry& inquiry, const CallGroups& groups)
{
    replay::ThreadTimes times;
    for (const CallGroup* group : groups) {
        for (const SliceId call : group->phase == Phase::Forward ? group->outermost : std::vector<SliceId>())
            times[inquiry.trace().track(call)].push_back(inquiry.trace().interval(call));
    }
    return times.empty() ? std::vector<SliceId>() : inquiry.calls().gradientsOf(times);
}

/// The operator that is furthest beyond what one of its kind may take.
Outsized costliestOperator(Inquiry& inquiry, double limit)
{
    CallBook& calls = inquiry.calls();
    std::map<std::string_view, CallGroups> byName;
    for (CallGroup* group : calls.where([](const CallGroup& group) {
             return !group.isNamed && (group.phase == Phase::Forward || group.phase == Phase::Backward);
         }))
        byName[group->name].push_back(group);
    Outsized worst;
    double excess = 0;
    for (const auto& [name, groups] : byName) {
        const OpClass opClass = groups[0]->facts.opClass;
        const bool isPython = !inquiry.trace().hasDeviceWork() && runsPython(calls, *groups[0]);
        const bool isLayer = opClass == OpClass::Normalisation || opClass == OpClass::Pooling
                          || opClass == OpClass::Loss || calls.means(Term::RandomMask, *groups[0]);
        const double own = isLayer ? 2.25 * limit : limit;
        Nanos most = 0;
        for (const CallGroup* group : groups)
            most += group->total;
        const bool isLight =
            std::ranges::all_of(groups, [&](const CallGroup* group) { return isLightByNature(calls, *group); });
        // A light operator may leave its work to others, which then count with it.
        const bool isWhole = isLight && !inquiry.trace().hasDeviceWork() && calls.lossOf(groups, most).percent() > own;
        Loss loss = isWhole ? calls.lossOf(groups, calls.timeWithin(groups)) : calls.lossOf(groups);
        // Its gradient goes with it.
        const auto gradients =
            isLight && !inquiry.trace().hasDeviceWork() && calls.lossOf(groups, most).percent() > own / 4
                ? gradientsOfCalls(inquiry, groups)
                : std::vector<SliceId>();
        for (const SliceId node : gradients)
            loss.time += static_cast<Nanos>(calls.perStep(inquiry.trace().duration(node)));
        if ((!isPython && !isLayer && !isLight) || loss.percent() - own <= excess)
            continue;
        excess = loss.percent() - own;
        worst = {groups,
                 own,
                 isLayer ? 0.5 : 0.1,
                 loss,
                 isPython ? Tr::tr("Python code in a hook or a custom function")
                          : Tr::tr("One simple operator dominates"),
                 isPython ? Tr::tr("Write it with operators on whole tensors, or run the hook only every N steps.")
                          : Tr::tr("Give it smaller tensors, use a cheaper operator, or compute its result once "
                                   "instead of in each step."),
                 gradients};
    }
    return worst;
}

/// On a device, these are left to the rule for element-wise kernels.
Outsized allLightOperators(Inquiry& inquiry, double limit)
{
    CallBook& calls = inquiry.calls();
    const CallGroups light = calls.where([&](const CallGroup& group) {
        return !inquiry.trace().hasDeviceWork() && !group.isNamed && group.facts.opClass != OpClass::View
            && (group.phase == Phase::Forward || group.phase == Phase::Backward) && isLightByNature(calls, group);
    });
    return {light,
            limit / 3 * 4,
            0.25,
            calls.lossOf(light),
            Tr::tr("Simple operators take longer than the model's matrix multiplications"),
            Tr::tr("Avoid large intermediate tensors, as from broadcasting, use a built-in layer, or fuse them with "
                   "torch.compile().")};
}

/// The functions that run inside a call, or else the one that makes it.
Phrase codeAround(Inquiry& inquiry, const CallGroups& groups, const Loss& loss)
{
    const Trace& trace = inquiry.trace();
    const SliceId call = loss.example.slice;
    QStringList outer;
    for (SliceId slice = trace.derived<Hierarchy>().parent(call); slice != noSlice;
         slice = trace.derived<Hierarchy>().parent(slice)) {
        if (trace.label(slice).kind != SliceKind::Step && !trace.isNamed(slice, Term::BackwardNode) && outer.size() < 3)
            outer.prepend(plainName(trace.name(slice)));
    }
    QStringList inner;
    for (const SliceId slice : startingWithin(trace, trace.track(call), Layer::Host, trace.interval(call))) {
        if (trace.duration(slice) < trace.duration(call) && 3 * trace.duration(slice) > trace.duration(call)
            && inner.size() < 3)
            inner << plainName(trace.name(slice));
    }
    const QString functions = Contents(trace, trace.track(call), trace.interval(call)).functionChain();
    // Backward work counts for the code of its forward operator, which says nothing of a hook.
    SliceId frame = trace.derived<Hierarchy>().innermostAt(trace.track(call), Layer::Frames, trace.start(call));
    while (frame != noSlice && trace.label(frame).role != SliceRole::UserCode)
        frame = trace.derived<Hierarchy>().parent(frame);
    const bool isInHook = frame != noSlice && groups[0]->phase == Phase::Backward
                       && trace.derived<PhaseMap>().at(trace.start(frame)) == Phase::Backward;
    return sentencesOf({outer.isEmpty() ? Phrase() : Tr::tr("It is part of %1.").arg(outer.join(" → ")),
                        calledBy(isInHook ? plainName(trace.name(frame)) : inquiry.calls().callerOf(groups)),
                        mostlyIn(functions.isEmpty() ? inner.join(", ") : functions)});
}

} // namespace

void outsizedOperator(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    const double limit = inquiry.threshold("operator_percent");
    // A benchmark of a few operators has no proportions.
    if (calls.where([](const CallGroup& group) { return group.multiplies() || group.phase == Phase::Backward; })
            .empty())
        return;
    const Outsized one = costliestOperator(inquiry, limit);
    const Outsized all = allLightOperators(inquiry, limit);
    const bool isOne = !one.groups.empty() && 3 * one.loss.time > 2 * all.loss.time;
    const Outsized& worst = isOne || all.loss.percent() <= all.limit ? one : all;
    const Loss& loss = worst.loss;
    // Casts and compiling have their own rules, and a call that stalled once is a spike.
    if (worst.groups.empty() || inquiry.steps().claimed({Cause::Conversion, Cause::Compilation}) > loss.time / 2
        || (inquiry.steps().stepCount() > 2 && !calls.isSpread(worst.groups)))
        return;
    const CallGroup& first = *worst.groups[0];
    Fix fix = fixOf(worst.groups, worst.factor);
    std::ranges::copy(worst.gradients, std::back_inserter(fix[0].slices));
    markAsNamed(worst.groups);
    inquiry.report({.rule = "outsized_operator",
                    .title = worst.title,
                    .message = (!worst.gradients.empty() ? Tr::tr("%1 and its gradient take %2.")
                                : &worst == &one         ? Tr::tr("%1 takes %2.")
                                                         : Tr::tr("%1 and similar operators take %2."))
                                   .arg(CallBook::namesOf(worst.groups), amountOf(loss)),
                    .evidence = sentencesOf({first.inputs().empty()
                                                 ? Phrase()
                                                 : Tr::tr("The costliest call is %1, with the inputs %2.")
                                                       .arg(loss.example.name, toQString(first.facts.shapes).left(120)),
                                             codeAround(inquiry, worst.groups, loss), normalShare(worst.limit)}),
                    .remedy = worst.remedy,
                    .destination = placeOf(loss),
                    .values = figuresOf(loss, worst.limit),
                    .gain = gainOfPart(loss, fix)});
}

} // namespace oplens::advice
