#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/operators/familiarnames.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/cycles.h"
#include "core/analysis/time/slicecauses.h"

#include <cmath>

namespace oplens {
namespace {

/// The time of one cause in one step.
struct CauseSum {
    Nanos time = 0;
    Nanos inGap = 0;
    std::int64_t count = 0;
    Stretch longest = {};
    SliceId last = noSlice;
};

struct CauseSums : std::array<CauseSum, causeCount> {
    CauseSum& operator[](Cause cause) { return at(static_cast<std::size_t>(cause)); }

    void add(const Stretch& stretch, Nanos CauseSum::*part)
    {
        CauseSum& sum = (*this)[stretch.cause];
        sum.*part += stretch.time.length();
        sum.count += stretch.slice == noSlice || stretch.slice != sum.last ? 1 : 0;
        sum.last = stretch.slice;
        if (stretch.time.length() > sum.longest.time.length())
            sum.longest = stretch;
    }
};

/// Divides steps by their events.
class TracedCosts {
public:
    TracedCosts(const Context& context, const TimeAccount& account)
        : m_context(context)
        , m_trace(context.trace())
        , m_account(account)
        , m_causes(account.causes(context))
    {
    }

    Table ofSteps()
    {
        const std::vector<bool> isStarting = m_account.startingSteps(m_context);
        for (std::size_t place = 0; place < isStarting.size(); ++place) {
            if (const PacedStep& step = m_account.steps()[place]; step.hasDetail && holds(m_context.scope, step))
                addRows(step.number, sumsOf(step), isStarting[place], step.isGapCounted);
        }
        return std::move(m_table);
    }

    Table ofWholeRun()
    {
        const auto& cycles = m_trace.derived<Cycles>();
        const auto& range = m_context.scope.time;
        CauseSums sums;
        for (const Interval& window : m_trace.hasDeviceWork()
                                          ? m_account.windowsOf(m_account.anyDevice(), m_context.scope)
                                      : range ? cycles.partsOf(*range)
                                              : cycles.all())
            m_causes.map().divide(window, [&sums](const Stretch& part) { sums.add(part, &CauseSum::time); });
        addRows({}, sums, /*isStarting*/ true, /*hasGap*/ false);
        return std::move(m_table);
    }

private:
    CauseSums sumsOf(const PacedStep& step) const
    {
        CauseSums sums;
        m_causes.map().divide({step.period().begin, step.begin},
                              [&sums](const Stretch& part) { sums.add(part, &CauseSum::inGap); });
        m_causes.map().divide(step.paced(), [&sums](const Stretch& part) { sums.add(part, &CauseSum::time); });
        return sums;
    }

    void addRows(const Value& step, CauseSums sums, bool isStarting, bool hasGap)
    {
        if (isStarting)
            std::swap(sums[Cause::Compilation], sums[Cause::FirstCompilation]);
        for (std::size_t index = 0; index < causeCount; ++index) {
            const auto& [time, inGap, count, longest, last] = sums.at(index);
            if (count > 0)
                m_table.addRow({step, causeName(static_cast<Cause>(index)), time, hasGap ? inGap : Value(), count,
                                textOrNull(nameOf(longest)), longest.time.begin, longest.time.length(),
                                longest.slice == noSlice ? Value() : longest.slice});
        }
    }

    std::string_view nameOf(const Stretch& stretch)
    {
        if (stretch.cause == Cause::Launch || stretch.cause == Cause::Host)
            return m_causes.host.nameDuring(stretch.time);
        if (stretch.slice == noSlice)
            return {};
        if (stretch.cause == Cause::Sync || stretch.cause == Cause::SlowLaunch)
            return familiarName(m_trace, m_causes.host.operatorAround(stretch.slice));
        if (!isDeviceWork(m_trace.label(stretch.slice).kind))
            return familiarName(m_trace, stretch.slice);
        const SliceId owner =
            stretch.cause == Cause::Conversion ? m_trace.derived<Launches>().of(stretch.slice).owner : noSlice;
        if (owner != noSlice && m_trace.isNamed(owner, Term::GeneralCopy))
            return m_trace.name(m_causes.host.operatorAround(owner));
        const auto [known, isNew] = m_shortNames.try_emplace(m_trace.labelId(stretch.slice));
        if (isNew)
            known->second = shortWorkName(m_trace.name(stretch.slice), m_trace.label(stretch.slice).kind);
        return known->second;
    }

    const Context& m_context;
    const Trace& m_trace;
    const TimeAccount& m_account;
    const TimeAccount::Causes& m_causes;
    Table m_table{tables::stepCosts};
    std::map<LabelId, std::string> m_shortNames;
};

/// Divides steps in the proportions of the operator totals that a profiler stored.
class StoredCosts {
public:
    explicit StoredCosts(const Context& context)
    {
        const SliceCauses causes(context);
        const Aggregates& stored = context.rank.aggregates;
        const auto add = [&](StringId type, Site site, Picos time) {
            const Cause cause = causes.ofStored(stored.strings[type], site);
            if (cause == Cause::Other)
                return;
            m_times[cause][stored.strings[type]] += toNanos(time);
            m_total += toNanos(time);
        };
        for (const auto& [site, tables] : stored.sites) {
            if (tables.types) {
                for (const TypeRecord& record : *tables.types)
                    add(record.type, site, record.total);
            } else if (tables.operators) {
                for (const OperatorRecord& record : *tables.operators)
                    add(record.type, site, record.total);
            }
        }
    }

    Table table(const SliceScope& scope)
    {
        if (scope.steps().all().empty())
            addShares({}, m_total);
        for (const Step& step : scope.steps().all()) {
            if (!step.record || !scope.holds(step))
                continue;
            // Nothing is known to overlap the collectives after the backward pass.
            std::vector<Interval> collectives;
            collectives.reserve(step.record->collectives.size());
            for (const StepRecord::Collective& collective : step.record->collectives)
                collectives.push_back(collective.time);
            const Nanos exposed =
                IntervalUnion(collectives).lengthWithin({step.time.end - step.record->tail, step.time.end});
            addShares(step.number, step.record->compute);
            addRow(step.number, Cause::Communication, exposed);
            addRow(step.number, Cause::Other, step.time.length() - step.record->compute - exposed);
        }
        m_table.setNote(Tr::tr("These times are estimated from totals, because individual calls were not recorded."));
        return std::move(m_table);
    }

private:
    void addShares(const Value& step, Nanos time)
    {
        Nanos left = time;
        for (const auto& [cause, types] : m_times) {
            if (cause == Cause::Work || m_total <= 0)
                continue;
            double sum = 0;
            for (const auto& [type, ofType] : types)
                sum += static_cast<double>(ofType);
            const Nanos share = std::llround(sum / static_cast<double>(m_total) * static_cast<double>(time));
            addRow(step, cause, share, std::ranges::max_element(types, {}, &TypeTimes::value_type::second)->first);
            left -= share;
        }
        addRow(step, Cause::Work, left);
    }

    void addRow(const Value& step, Cause cause, Nanos time, std::string_view name = {})
    {
        if (time > 0)
            m_table.addRow(
                {step, causeName(cause), time, Value(), Value(), textOrNull(name), Value(), Value(), Value()});
    }

    using TypeTimes = std::map<std::string_view, Nanos>;
    std::map<Cause, TypeTimes> m_times;
    Nanos m_total = 0;
    Table m_table{tables::stepCosts};
};

/// MindSpore's single calls may end during warm-up, or be those of the AI CPU alone.
bool haveSingleCalls(const Context& context, const std::vector<PacedStep>& steps)
{
    SliceCauses causes(context);
    return std::ranges::any_of(steps, [](const PacedStep& step) { return step.launchedSpan && !step.isWarmUp; })
        && std::ranges::any_of(context.trace().derived<Launches>().work(),
                               [&causes](const Launches::Work& work) { return causes.computes(work.slice); });
}

class StepCosts final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return rank.aggregates.steps || rank.aggregates.listsOperators() ? Status() : checkHasSlices(rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const Aggregates& stored = context.rank.aggregates;
        const auto account = TimeAccount::of(context);
        const std::vector<PacedStep>& steps = account->steps();
        if (steps.empty() ? stored.listsOperators() && context.scope.isWholeRun()
                          : steps.front().record && !haveSingleCalls(context, steps))
            return StoredCosts(context).table(scope);
        OPLENS_TRY(context.task.check());
        TracedCosts costs(context, *account);
        return steps.empty() ? costs.ofWholeRun() : costs.ofSteps();
    }
};

} // namespace

void addStepCosts(AnalyserFactory& factory)
{
    factory
        .add(
            {{tables::stepCosts}, Tr::tr("Each step's time by cause: work, input, communication, launches and others")})
        .add<StepCosts>();
}

} // namespace oplens
