#include "core/analysis/engine/slicescope.h"

#include "core/analysis/time/timedsteps.h"
#include "core/model/namesearch.h"

#include <set>

namespace oplens {

SliceScope::SliceScope(const Context& context, const Query& query)
    : m_context(context)
    , m_query(query)
    , m_trace(context.trace())
    , m_scope(context.scope)
    , m_search(context.scope.search.expression())
{
}

Result<SliceScope> SliceScope::of(const Context& context, const Query& query, Needs needs)
{
    SliceScope scope(context, query);
    if (const auto& wanted = context.scope.steps) {
        const StepLog& log = logOf(context.rank, context.settings);
        if (log.steps.empty())
            OPLENS_TRY(Steps::check(context.rank, context.settings));
        const auto& steps = scope.steps().all();
        if (std::ranges::none_of(steps, [&](const Step& step) { return wanted->contains(step.number); })) {
            if (const std::size_t place = log.placeOf(wanted->first);
                place < log.steps.size() && wanted->contains(log.steps[place].number)) {
                if (needs == Times)
                    return scope;
                return missingData(Tr::tr("These steps were only timed. Choose some that are marked as profiled."));
            }
            const StepRange recorded = *rangeOfAllSteps(context.rank, context.settings, *TimeAccount::of(context));
            return fail(ErrorCode::WrongCall, Tr::tr("There is no step from %1 to %2. The recorded steps are %3 to %4.")
                                                  .arg(wanted->first)
                                                  .arg(wanted->last)
                                                  .arg(recorded.first)
                                                  .arg(recorded.last));
        }
    }
    return scope;
}

bool SliceScope::holdsInPart(SliceId slice) const
{
    if (m_scope.time && !m_scope.time->contains(m_trace.start(slice)))
        return false;
    if (!m_scope.steps)
        return true;
    const auto step = stepOf(slice);
    return step && m_scope.steps->contains(*step);
}

bool SliceScope::holdsName(std::string_view name) const
{
    return isFound(m_scope.search, m_search, name) && m_query.isWithin(u"name", name);
}

std::optional<Interval> SliceScope::time() const
{
    if (!m_scope.steps)
        return m_scope.time;
    std::optional<Interval> hull;
    for (const Step& step : steps().all()) {
        if (holds(step))
            extend(hull, step.time);
    }
    if (hull && m_scope.time)
        hull = {std::max(hull->begin, m_scope.time->begin), std::min(hull->end, m_scope.time->end)};
    return hull.value_or(Interval());
}

const Steps& SliceScope::steps() const
{
    if (!m_steps)
        m_steps.emplace(m_context.rank, m_context.settings);
    return *m_steps;
}

std::optional<std::int64_t> SliceScope::stepBy(decltype(&Steps::indexAt) find, SliceId slice) const
{
    const bool isLaunched = isDeviceWork(m_trace.label(slice).kind);
    if (isLaunched && !m_launches)
        m_launches = &m_trace.derived<Launches>();
    const auto index =
        (steps().*find)(isLaunched ? m_launches->of(slice).issued : m_trace.start(slice), m_trace.track(slice));
    return index ? std::optional(steps().all()[*index].number) : std::nullopt;
}

Status checkCallsInScope(const Context& context, const SliceScope& scope, bool (*isWanted)(SliceKind))
{
    if (context.scope.isWholeRun() || !context.rank.aggregates.listsOperators())
        return {};
    bool hasCalls = false;
    std::optional<std::int64_t> lastStep;
    context.trace().forEachSlice([&](SliceId slice) {
        if (isWanted(context.trace().label(slice).kind)) {
            hasCalls |= scope.holds(slice);
            lastStep = std::max(lastStep, scope.stepOf(slice));
        }
    });
    if (hasCalls)
        return {};
    return missingData(
        lastStep
            ? Tr::tr("Individual calls were not recorded in this part of the run. They end in step %1.").arg(*lastStep)
            : Tr::tr("This profile has totals for the whole run only, so they cannot be narrowed to a part of it."));
}

QString coverageNote(const Context& context, const SliceScope& scope)
{
    if (!context.rank.aggregates.steps)
        return {};
    std::set<std::size_t> covered;
    context.trace().forEachSlice([&](SliceId slice) {
        const auto index = isOperator(context.trace().label(slice).kind)
                             ? scope.steps().indexAt(context.trace().start(slice), context.trace().track(slice))
                             : std::nullopt;
        if (index && scope.holds(scope.steps().all()[*index]))
            covered.insert(*index);
    });
    const auto inScope =
        std::ranges::count_if(scope.steps().all(), [&scope](const Step& step) { return scope.holds(step); });
    if (covered.empty() || std::ssize(covered) == inScope)
        return {};
    return Tr::tr("Individual calls were recorded in only %1 of these %2 steps.").arg(covered.size()).arg(inScope);
}

} // namespace oplens
