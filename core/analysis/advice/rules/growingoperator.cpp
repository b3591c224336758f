#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

#include <cmath>

namespace oplens::advice {
namespace {

/// What the calls of one operator do in each step. Unlike their time, it has no noise.
struct Growth {
    /// Whether it rises in every step. In a few steps it must do so evenly, since random lengths can rise too.
    bool isSteady() const
    {
        constexpr std::size_t enoughSteps = 6;
        for (std::size_t step = 1; step < sizes.size(); ++step) {
            const double change = sizes[step] - sizes[step - 1];
            if (change <= 0 || (sizes.size() < enoughSteps && std::abs(change - rise()) > rise() / 3))
                return false;
        }
        return true;
    }
    double rise() const { return (sizes.back() - sizes.front()) / static_cast<double>(sizes.size() - 1); }

    std::vector<double> sizes = {}; ///< The elements of their inputs, or without shapes the calls.
    CallGroups groups = {};
};

double sizeOfCall(const CallGroup& group)
{
    double size = 1;
    for (const auto& sizes : group.inputs())
        size += elementsOf(sizes);
    return size;
}

/// Of the calls that are not the same in all steps.
std::map<std::string_view, Growth> growthByName(Inquiry& inquiry, const std::vector<StepBook::Step>& steps)
{
    std::map<std::string_view, Growth> byName;
    for (CallGroup* group : inquiry.calls().where([](const CallGroup& group) { return group.work > 0; })) {
        std::vector<double> counts(steps.size());
        for (const SliceId slice : group->slices) {
            const auto next = std::ranges::upper_bound(steps, inquiry.trace().start(slice), {},
                                                       [](const StepBook::Step& step) { return step.time.begin; });
            ++counts[std::max<std::ptrdiff_t>(next - steps.begin() - 1, 0)];
        }
        if (std::ranges::min(counts) == std::ranges::max(counts))
            continue;
        Growth& growth = byName[group->name];
        growth.groups.push_back(group);
        growth.sizes.resize(steps.size());
        const double size = sizeOfCall(*group);
        for (std::size_t step = 0; step < steps.size(); ++step)
            growth.sizes[step] += counts[step] * size;
    }
    return byName;
}

} // namespace

void growingOperator(Inquiry& inquiry)
{
    constexpr std::size_t fewestSteps = 3;
    constexpr std::size_t mostSteps = 2000; // In so many, the drift of the step time shows it.
    const auto& kinds = inquiry.steps().kinds();
    // A server's work varies.
    if (kinds.size() != 1 || isServing(kinds[0].role) || kinds[0].role == SliceRole::Generation
        || kinds[0].steps.size() < fewestSteps || kinds[0].steps.size() > mostSteps)
        return;
    CallBook& calls = inquiry.calls();
    CallGroups growing;
    Growth largest;
    for (const auto& [name, growth] : growthByName(inquiry, kinds[0].steps)) {
        // Attention reads all of a cache, however well that is kept.
        if (!growth.isSteady() || growth.groups[0]->facts.opClass == OpClass::Attention)
            continue;
        growing.insert(growing.end(), growth.groups.begin(), growth.groups.end());
        if (calls.lossOf(growth.groups).time >= calls.lossOf(largest.groups).time)
            largest = growth;
    }
    const Loss loss = calls.lossOf(largest.groups, calls.timeWithin(growing));
    const double limit = inquiry.threshold("drift_percent");
    if (loss.percent() <= limit)
        return;
    markAsNamed(growing);
    const bool isOfGraph = largest.groups[0]->phase == Phase::Backward
                        && 2 * largest.groups.size() < kinds[0].steps.size() + 4
                        && calls.callsPerStep({largest.groups[0]}) > 1;
    const double mean = (largest.sizes.front() + largest.sizes.back()) / 2;
    inquiry.report(
        {.rule = "growing_operator",
         .title =
             isOfGraph ? Tr::tr("The backward graph grows with each step") : Tr::tr("An operator grows with each step"),
         .message = Tr::tr("The work of %1 grows in every step, and already takes %2.")
                        .arg(CallBook::namesOf(growing), amountOf(loss)),
         .evidence =
             sentencesOf({Tr::tr("Its input sizes or its number of calls grow by %1 of their mean in each step.")
                              .arg(formatPercent(100 * largest.rise() / mean)),
                          isOfGraph ? Tr::tr("This suggests that a state is carried over without detach(), and that "
                                             "retain_graph keeps its history.")
                                    : Phrase(),
                          calledBy(calls.callerOf(largest.groups))}),
         .remedy = isOfGraph ? Tr::tr("Detach the state at the end of each step, and drop retain_graph=True.")
                             : Tr::tr("Allocate the history once and write into it, or keep only a running result. In "
                                      "generation, cache the keys and values."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOfPart(loss, fixOf(growing, std::min(largest.rise() / mean, 1.0)))});
    inquiry.steps().explainsDrift = true;
}

} // namespace oplens::advice
