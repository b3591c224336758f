#include "core/analysis/analysers/operators/operatorsums.h"
#include "core/model/replays.h"

namespace oplens {

OperatorSums::OperatorSums(const Context& context, const Query& query, const SliceScope& scope, OperatorGroups& groups)
    : m_context(context)
    , m_trace(context.trace())
    , m_stored(context.rank.aggregates)
    , m_scope(scope)
    , m_calls(context, query, scope)
    , m_groups(groups)
    , m_usesStored(context.scope.isWholeRun())
{
    if (m_usesStored)
        addStoredOperators();
    addCalls();
    if (m_usesStored && m_stored.activities)
        addStoredActivities();
    else if (!m_usesStored || !m_stored.listsDeviceWork())
        addLaunchedWork();
}

QString OperatorSums::note() const
{
    const auto& warnings = m_context.rank.warnings.all();
    if (m_lacksCapture && std::ranges::count(warnings, WarningKind::UnpairedGraphs, &Warning::kind) == 0)
        return describeMissing(Missing::GraphCapture, m_context.rank);
    return m_lacksCounts ? Tr::tr(
               "This profile does not say how often each operator ran, so the totals count one average call of each.")
                         : coverageNote(m_context, m_scope);
}

void OperatorSums::addFigures(OperatorGroups::Group& group, const OperatorVariant& variant, std::int64_t calls) const
{
    group.flops.add(variant.flops, calls, m_groups.areMixed());
    group.bytes.add(variant.bytes, calls, m_groups.areMixed());
}

void OperatorSums::addStoredOperators()
{
    const auto add = [this](const OperatorVariant& variant, std::optional<std::int64_t> calls, Picos total, Picos self,
                            Site site) {
        if (!m_calls.isWanted(&variant, noSlice))
            return;
        OperatorGroups::Group& group = m_groups.of(variant, noSlice);
        group.addCalls(calls, toNanos(total));
        addFigures(group, variant, calls.value_or(1));
        group.self += toNanos(self);
        group.device += isDeviceSite(site) ? toNanos(total) : 0;
        m_lacksCounts |= !calls;
    };
    for (const auto& [site, tables] : m_stored.sites) {
        if (tables.operators) {
            for (const OperatorRecord& record : *tables.operators) {
                if (m_context.task.isCancelled())
                    return;
                add(m_calls.variantOf(record), record.calls, record.total,
                    record.extras().selfTime.value_or(record.total), site);
            }
        } else if (tables.types) {
            m_hasOnlyTypes = true;
            for (const TypeRecord& record : *tables.types)
                add(m_calls.variantOf(record, site), record.count, record.total, record.total, site);
        }
    }
}

void OperatorSums::addCalls()
{
    if (m_hasOnlyTypes) // The calls are in those totals already.
        return;
    if (m_context.scope.isWholeRun())
        m_calls.expectAllCalls();
    const bool hasRecords = m_usesStored && m_stored.listsOperators();
    const bool areMixed = m_groups.areMixed();
    const auto groupOf = std::bind_front(&OperatorGroups::of, &m_groups);
    m_trace.forEachSliceAndReplay([&](SliceId slice) {
        if (!m_calls.isCall(slice) || m_context.task.isCancelled())
            return;
        const SliceId call = m_calls.callOf(slice);
        const OperatorVariant& variant = m_calls.variantOf(call);
        if (!m_calls.isWanted(&variant, call) || !m_scope.holds(call))
            return;
        OperatorGroups::Group& group = m_groups.of(variant, call);
        const auto [total, self] = m_calls.timingOf(slice);
        const bool isCounted = call == slice && !(areMixed && m_calls.isCalledWithin(group, call, groupOf));
        if (isCounted)
            group.addDuration(total);
        if (hasRecords && m_calls.recordOf(variant.name))
            return;
        group.self += self;
        if (isCounted)
            group.addCalls(1, total);
        if (areMixed ? m_calls.outermostWithFigures(slice) == slice : isCounted)
            addFigures(group, variant, m_trace.replays().isCapturing(m_trace.start(slice)) ? 0 : 1);
    });
}

void OperatorSums::addDeviceTime(const OperatorVariant* owner, SliceId slice, Nanos time)
{
    if (!m_calls.isWanted(owner, slice))
        return;
    if (owner)
        m_groups.addDeviceTime(*owner, slice, time);
    else
        m_groups.addUnattributed(slice, time);
}

void OperatorSums::addLaunchedWork()
{
    SliceId lastLaunch = noSlice;
    for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
        if (m_context.task.isCancelled())
            return;
        if (!m_scope.holds(work.slice))
            continue;
        const SliceId owner = m_calls.ownerOf(work);
        const SliceId call = owner == noSlice ? work.site : m_calls.callOf(owner);
        if (owner == noSlice && work.site == work.launch && work.launch != noSlice && work.launch != lastLaunch) {
            lastLaunch = work.launch;
            m_lacksCapture |= m_trace.isNamed(work.launch, Term::GraphLaunch);
        }
        addDeviceTime(owner == noSlice ? nullptr : &m_calls.variantOf(call), call, m_trace.duration(work.slice));
    }
}

/// A stored row names only the first operator that ran its kernel. So each kernel's stored time is shared out as its
/// recorded runs were, which keeps the sum equal to that of `kernels`.
void OperatorSums::addStoredActivities()
{
    std::map<std::string_view, std::map<std::string_view, Nanos>> ownersByKernel;
    for (const Launches::Work& work : m_trace.derived<Launches>().work())
        ownersByKernel[m_trace.name(work.slice)][work.owner == noSlice ? "" : m_trace.name(work.owner)] +=
            m_trace.duration(work.slice);

    for (const ActivityRecord& activity : *m_stored.activities) {
        auto owners = ownersByKernel[m_stored.strings[activity.name]];
        std::erase_if(owners, [](const auto& owner) { return owner.second == 0; });
        if (owners.empty())
            owners[m_stored.strings[activity.operatorName]] = 1;
        Nanos weightLeft = 0;
        for (const auto& [name, weight] : owners)
            weightLeft += weight;
        Nanos timeLeft = toNanos(activity.total);
        for (const auto& [name, weight] : owners) {
            const auto share = static_cast<Nanos>(__extension__(__int128(timeLeft) * weight / weightLeft));
            timeLeft -= share;
            weightLeft -= weight;
            const OperatorRecord* record = m_calls.recordOf(name);
            const OperatorVariant owner = record ? m_calls.variantOf(*record) : OperatorVariant();
            addDeviceTime(record ? &owner : nullptr, noSlice, share);
        }
    }
}

} // namespace oplens
