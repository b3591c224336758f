#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

#include <cmath>
#include <set>

namespace oplens::advice {
namespace {

constexpr double fewestTurns = 8;

/// How often a step goes round a loop over the rows of a tensor, or over the same weights. 0 if nothing shows one.
double turnsOfLoop(CallBook& calls)
{
    double turns = 0;
    double products = 0;
    for (const CallGroup* group : calls.where(
             [](const CallGroup& group) { return group.phase == Phase::Forward && !group.outermost.empty(); })) {
        const double count = calls.perStep(std::ssize(group->outermost));
        products += group->multiplies() ? count : 0;
        const bool takesAll = calls.means(Term::Unbinding, *group);
        const auto inputs =
            takesAll || calls.means(Term::Indexing, *group) ? group->inputs() : decltype(group->inputs())();
        if (inputs.empty())
            continue;
        if (takesAll)
            turns = std::max(turns, static_cast<double>(inputs[0][0]));
        else if (static_cast<double>(inputs[0][0]) == count
                 || (inputs[0].size() > 1 && static_cast<double>(inputs[0][1]) == count))
            turns = std::max(turns, count);
    }
    // A layer has a weight and perhaps a bias.
    const double parameters = calls.callsPerStep(calls.named(Term::GradientSum));
    return turns < fewestTurns && parameters > 0 ? products / parameters : turns;
}

/// The calls, with the interpreter's time between them.
replay::ThreadTimes timesOfCalls(const Trace& trace, std::vector<SliceId> slices)
{
    constexpr Nanos longestPause = 100'000;
    sortByStart(trace, slices);
    replay::ThreadTimes times;
    for (const SliceId slice : slices) {
        std::vector<Interval>& own = times[trace.track(slice)];
        if (own.empty() || trace.start(slice) > own.back().end + longestPause)
            own.push_back(trace.interval(slice));
        own.back().end = std::max(own.back().end, trace.end(slice));
    }
    return times;
}

struct Loop {
    double turns = 0; ///< In a step.
    std::vector<SliceId> calls = {};
    CallGroups groups = {};
};

Loop loopOverRows(CallBook& calls)
{
    Loop loop{turnsOfLoop(calls)};
    loop.groups = calls.where([&](const CallGroup& group) {
        return loop.turns >= fewestTurns && (group.phase == Phase::Forward || group.phase == Phase::Backward)
            && calls.perStep(std::ssize(group.slices)) >= 0.9 * loop.turns;
    });
    for (const CallGroup* group : loop.groups)
        loop.calls.insert(loop.calls.end(), group->outermost.begin(), group->outermost.end());
    return loop;
}

/// No layer takes a hundred calls, so a run of as many without a product is a loop, as over parameters or classes.
Loop loopWithoutProducts(CallBook& calls, const Trace& trace)
{
    constexpr std::ptrdiff_t fewestCalls = 100;
    std::vector<std::tuple<Nanos, SliceId, CallGroup*>> ordered;
    for (CallGroup* group : calls.where([](const CallGroup&) { return true; })) {
        for (const SliceId slice : group->outermost)
            ordered.emplace_back(trace.start(slice), slice, group);
    }
    std::ranges::sort(ordered);
    const auto endsRun = [](const auto& call) {
        const CallGroup& group = *std::get<CallGroup*>(call);
        return group.phase != Phase::Forward || group.isHeavy || group.multiplies()
            || group.facts.opClass == OpClass::Attention;
    };
    Loop loop;
    std::set<const CallGroup*> groups;
    std::map<std::string_view, std::int64_t> counts;
    for (auto first = ordered.begin(); first != ordered.end();) {
        const auto last = std::find_if(first, ordered.end(), endsRun);
        for (auto call = first; last - first >= fewestCalls && call != last; ++call) {
            const auto& [start, slice, group] = *call;
            loop.calls.push_back(slice);
            groups.insert(group);
            loop.turns = std::max(loop.turns, calls.perStep(++counts[group->name]));
        }
        first = std::find_if_not(last, ordered.end(), endsRun);
    }
    if (loop.calls.empty())
        return {};
    loop.groups = calls.where([&](const CallGroup& group) { return groups.contains(&group); });
    std::ranges::copy(calls.gradientsOf(timesOfCalls(trace, loop.calls)), std::back_inserter(loop.calls));
    return loop;
}

} // namespace

void pythonLoop(Inquiry& inquiry)
{
    constexpr Nanos smallCall = 200'000;
    CallBook& calls = inquiry.calls();
    if (inquiry.trace().hasDeviceWork()) // There it is launch-bound.
        return;
    const Loop ofRows = loopOverRows(calls);
    const auto& [turns, slices, repeated] = ofRows.calls.empty() ? loopWithoutProducts(calls, inquiry.trace()) : ofRows;
    Fix fix{{.factor = 0.1, .times = timesOfCalls(inquiry.trace(), slices)}};
    Nanos time = 0;
    for (const auto& [track, own] : fix[0].times)
        time += IntervalUnion(own).length();
    const auto count = std::ssize(slices);
    const Loss loss = calls.lossOf(repeated, time);
    const double limit = inquiry.threshold("operator_percent");
    if (loss.percent() <= limit || time > count * smallCall)
        return;
    // One batched call still has to do the arithmetic.
    constexpr double flopsEachNanosecond = 100;
    double flops = 0;
    for (const CallGroup* group : repeated)
        flops += group->multiplies() && group->isInnermost
                   ? static_cast<double>(group->facts.flops.value_or(0)) * static_cast<double>(group->slices.size())
                   : 0;
    fix[0].factor = std::max(fix[0].factor, flops / flopsEachNanosecond / static_cast<double>(time));
    if (fix[0].factor > 2.0 / 3)
        return;
    markAsNamed(repeated);
    inquiry.report(
        {.rule = "python_loop",
         .title = Tr::tr("The model loops in Python, in place of one batched call"),
         .message =
             (ofRows.calls.empty() ? Tr::tr("A loop over each parameter, sample or class, one at a time, takes %1.")
                                   : Tr::tr("A loop over each sample or position, one at a time, takes %1."))
                 .arg(amountOf(loss)),
         .evidence = sentencesOf(
             {Tr::tr("The loop runs about %1 times in a step, with %2 small operators in total.")
                  .arg(formatCount(std::llround(turns)), formatCount(std::llround(calls.perStep(count)))),
              calledBy(calls.callerOf(repeated)), costliestAre(CallBook::namesOf(repeated)), overheadNote(inquiry)}),
         .remedy = ofRows.calls.empty() ? Tr::tr("Process the tensors together, as the foreach functions do. For a "
                                                 "penalty on weights, use the optimizer's weight_decay.")
                                        : Tr::tr("Pass the whole batch at once, or use torch.vmap(). For a recurrence, "
                                                 "use a built-in layer such as nn.LSTM."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fix)});
}

} // namespace oplens::advice
