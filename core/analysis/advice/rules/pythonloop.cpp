#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

#include <cmath>

namespace oplens::advice {
namespace {

constexpr double fewestTurns = 8;

/// How often a step goes round a loop over the rows of a tensor, or over the same weights. 0 if nothing shows one.
double turnsOfLoop(CallBook& calls)
{
    double turns = 0;
    double products = 0;
    for (const CallGroup* group : calls.where([](const CallGroup& group) { return group.phase == Phase::Forward && !group.outermost.empty(); })) {
        const double count = calls.perStep(std::ssize(group->outermost));
        products += group->multiplies() ? count : 0;
        const bool takesAll = calls.means(Term::Unbinding, *group);
        const auto inputs = takesAll || calls.means(Term::Indexing, *group) ? group->inputs() : decltype(group->inputs())();
        if (inputs.empty())
            continue;
        if (takesAll)
            turns = std::max(turns, static_cast<double>(inputs[0][0]));
        else if (static_cast<double>(inputs[0][0]) == count || (inputs[0].size() > 1 && static_cast<double>(inputs[0][1]) == count))
            turns = std::max(turns, count);
    }
    // A layer has a weight and perhaps a bias.
    const double parameters = calls.callsPerStep(calls.named(Term::GradientSum));
    return turns < fewestTurns && parameters > 0 ? products / parameters : turns;
}

/// The calls, with the interpreter's time between them.
replay::ThreadTimes timesOfTurns(const Trace& trace, const CallGroups& groups)
{
    constexpr Nanos longestPause = 100'000;
    std::vector<SliceId> slices;
    for (const CallGroup* group : groups)
        slices.insert(slices.end(), group->outermost.begin(), group->outermost.end());
    sortByStart(trace, slices);
    replay::ThreadTimes times;
    for (const SliceId slice : slices) {
        std::vector<Interval>& own = times[trace.track(slice)];
        if (own.empty() || trace.start(slice) > own.back().end + longestPause)
            own.push_back(trace.interval(slice));
        own.back().end = trace.end(slice);
    }
    return times;
}

} // namespace

void pythonLoop(Inquiry& inquiry)
{
    constexpr Nanos smallCall = 200'000;
    CallBook& calls = inquiry.calls();
    const double turns = inquiry.trace().hasDeviceWork() ? 0 : turnsOfLoop(calls); // On a device it is launch-bound.
    if (turns < fewestTurns)
        return;
    const auto isRepeated = [&](const CallGroup& group) {
        return (group.phase == Phase::Forward || group.phase == Phase::Backward) && calls.perStep(std::ssize(group.slices)) >= 0.9 * turns;
    };
    const CallGroups repeated = calls.where(isRepeated);
    const Fix fix{{.factor = 0.1, .times = timesOfTurns(inquiry.trace(), repeated)}};
    Nanos time = 0;
    for (const auto& [track, own] : fix[0].times)
        time += IntervalUnion(own).length();
    std::int64_t count = 0;
    for (const CallGroup* group : repeated)
        count += std::ssize(group->outermost);
    const Loss loss = calls.lossOf(repeated, time);
    const double limit = inquiry.threshold("operator_percent");
    if (loss.percent() <= limit || time > count * smallCall)
        return;
    markAsNamed(repeated);
    inquiry.report(
        {.rule = "python_loop",
         .title = Tr::tr("The model loops in Python, in place of one batched call"),
         .message = Tr::tr("A loop over each sample or position, one at a time, takes %1.").arg(amountOf(loss)),
         .evidence = sentencesOf({Tr::tr("A step goes round it at least %1 times, with %2 small operators in all.")
                                      .arg(formatCount(std::llround(turns)), formatCount(std::llround(calls.perStep(count)))),
                                  calledBy(calls.callerOf(repeated)), costliestAre(CallBook::namesOf(repeated)), overheadNote(inquiry)}),
         .remedy = Tr::tr("Pass the whole batch at once, or use torch.vmap(). For a recurrence, use a built-in layer such as nn.LSTM."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fix)});
}

} // namespace oplens::advice
