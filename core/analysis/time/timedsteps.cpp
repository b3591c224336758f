#include "core/analysis/time/timedsteps.h"

#include "core/analysis/time/oddsteps.h"

#include <set>

namespace oplens {
namespace {

PacedStep pacedAsLogged(const LoggedStep& logged, const LoggedStep* previous)
{
    PacedStep step{{logged.number, logged.time(), logged.kind}, logged.time().begin, logged.end};
    step.gap = previous && previous->number + 1 == logged.number ? step.begin - previous->end : 0;
    step.hasDetail = false;
    return step;
}

} // namespace

const StepLog& logOf(const Rank& rank, const Settings& settings)
{
    const StepLog& log = rank.attachments[stepLog];
    return log.steps.empty() || settings.text("step_pattern").isEmpty() ? log : stepLog.absent;
}

std::vector<PacedStep> timedSteps(const Context& context, const TimeAccount& account)
{
    const StepLog& log = logOf(context.rank, context.settings);
    if (log.steps.empty())
        return {};
    std::set<std::int64_t> detailed;
    for (const PacedStep& step : account.steps())
        detailed.insert(step.number);
    const auto& wanted = context.scope.steps;
    const std::size_t firstListed = log.steps.size() - std::min(log.steps.size(), log.listedSteps);
    const std::size_t first = wanted ? std::min(log.placeOf(wanted->first), firstListed) : firstListed;

    std::vector<PacedStep> steps;
    std::vector<PacedStep> profiled; // They are slow for a known reason.
    steps.reserve(log.steps.size() - first);
    for (std::size_t place = first; place < log.steps.size(); ++place) {
        if (const LoggedStep& step = log.steps[place]; !detailed.contains(step.number))
            (step.isProfiled ? profiled : steps)
                .push_back(pacedAsLogged(step, place > 0 ? &log.steps[place - 1] : nullptr));
    }
    flagOddSteps(context.trace(), context.settings, steps);
    for (PacedStep& step : steps) {
        if (log.steps[first].number > 1) // The job's start is long past.
            step.isOutlier |= std::exchange(step.isWarmUp, false);
    }
    const auto middle = steps.insert(steps.end(), profiled.begin(), profiled.end());
    std::ranges::inplace_merge(steps, middle, {}, &PacedStep::number);
    std::erase_if(steps, [&](const PacedStep& step) { return !holds(context.scope, step); });
    return steps;
}

std::optional<StepRange> rangeOfAllSteps(const Rank& rank, const Settings& settings, const TimeAccount& account)
{
    const auto marked = account.marks().range();
    const auto& logged = logOf(rank, settings).steps;
    if (logged.empty())
        return marked;
    const StepRange range{logged[0].number, logged.back().number};
    return marked ? StepRange{std::min(marked->first, range.first), std::max(marked->last, range.last)} : range;
}

} // namespace oplens
