#include "core/analysers/builtin.h"
#include "core/analysers/support/columns.h"
#include "core/analysers/support/slicescope.h"

namespace oplens {
namespace {

/// Sums device work by name.
class KernelSums {
public:
    struct Sums {
        SliceKind kind = SliceKind::Kernel;
        std::optional<std::int64_t> count;
        Nanos total = 0;
        std::optional<Nanos> shortest = {};
        std::optional<Nanos> longest = {};
    };

    void add(std::string_view name, const Sums& more)
    {
        const auto [place, isNew] = m_places.try_emplace(name, m_rows.size());
        m_total += more.total;
        if (isNew) {
            m_rows.emplace_back(name, more);
            return;
        }
        Sums& sums = m_rows[place->second].second;
        sums.count = sums.count && more.count ? std::optional(*sums.count + *more.count) : std::nullopt;
        sums.total += more.total;
        sums.shortest = std::min(sums.shortest, more.shortest);
        sums.longest = std::max(sums.longest, more.longest);
    }

    Table table()
    {
        std::ranges::stable_sort(m_rows, std::greater(), [](const auto& row) { return row.second.total; });
        Table table({columns::name(),
                     {"class", Quantity::Text, Tr::tr("Class"), Tr::tr("Compute, communication or memory.")},
                     columns::count(),
                     {"total_ns", Quantity::Duration, Tr::tr("Device time"), Tr::tr("The time of all its runs.")},
                     columns::mean(),
                     columns::shortest(),
                     columns::longest(),
                     {"percent", Quantity::Percent, Tr::tr("Share"), Tr::tr("Of the device time in this table.")}});
        for (const auto& [name, sums] : m_rows) {
            const std::string_view kind = sums.kind == SliceKind::Copy       ? "memory"
                                        : sums.kind == SliceKind::Collective ? "communication"
                                                                             : "compute";
            table.addRow({name, kind, sums.count, sums.total,
                          divideRounded(sums.total, std::max<std::int64_t>(sums.count.value_or(1), 1)), sums.shortest,
                          sums.longest, percentOf(sums.total, m_total)});
        }
        return table;
    }

private:
    std::vector<std::pair<std::string_view, Sums>> m_rows;
    std::unordered_map<std::string_view, std::size_t> m_places;
    Nanos m_total = 0;
};

std::optional<Nanos> optionalNanos(std::optional<Picos> time)
{
    return time ? std::optional(toNanos(*time)) : std::nullopt;
}

void addStoredKernels(const Aggregates& aggregates, const SliceScope& scope, KernelSums& sums)
{
    const auto add = [&](StringId name, const KernelSums::Sums& more) {
        if (scope.holdsName(aggregates.strings[name]))
            sums.add(aggregates.strings[name], more);
    };
    if (aggregates.activities) {
        for (const ActivityRecord& record : *aggregates.activities)
            add(record.name, {record.kind, record.count, toNanos(record.total), optionalNanos(record.shortest),
                              optionalNanos(record.longest)});
    }
    for (const auto& [site, tables] : aggregates.sites) {
        if (isDeviceSite(site) && tables.operators) {
            for (const OperatorRecord& record : *tables.operators)
                add(record.name, {SliceKind::Kernel, record.calls, toNanos(record.total)});
        } else if (isDeviceSite(site) && tables.types) {
            for (const TypeRecord& record : *tables.types)
                add(record.type, {SliceKind::Kernel, record.count, toNanos(record.total)});
        }
    }
}

class Kernels final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        OPLENS_TRY(rank.aggregates.checkOperatorsReadable());
        if (rank.trace->hasDeviceWork() || rank.aggregates.listsDeviceWork())
            return {};
        return missingData(
            rank.framework == Framework::MindSpore ? Tr::tr(
                "This profile has no device work. MindSpore records it on Ascend and GPU with Profiler(op_time=True).")
                                                   : Tr::tr(
                                                       "This profile has no device work. PyTorch records it with "
                                                       "activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA]."));
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        OPLENS_TRY(checkCallsInScope(context, scope, isDeviceWork));
        const Trace& trace = context.trace();
        KernelSums sums;
        if (context.scope.isWholeRun() && context.rank.aggregates.listsDeviceWork()) {
            addStoredKernels(context.rank.aggregates, scope, sums);
        } else {
            scope.forEach(isDeviceWork, [&](SliceId slice) {
                const Nanos duration = trace.duration(slice);
                sums.add(trace.name(slice), {trace.label(slice).kind, 1, duration, duration, duration});
            });
        }
        Table table = sums.table();
        table.setNote(coverageNote(context, scope));
        return table;
    }
};

} // namespace

void addKernels(AnalyserFactory& factory)
{
    factory.add({"kernels", Tr::tr("Device work by name: kernels, copies and collectives"), {"name"}}).add<Kernels>();
}

} // namespace oplens
