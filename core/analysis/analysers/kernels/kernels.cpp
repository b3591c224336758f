#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/kernels/kernellist.h"
#include "core/analysis/analysers/storedsums.h"
#include "core/analysis/engine/callsums.h"
#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"

namespace oplens {
namespace {

using KernelRows = std::vector<const KernelSum*>;

/// What only the trace's file has: the grids of single runs. The trace keeps those that have been read.
class Geometries {
public:
    explicit Geometries(const Trace& trace)
        : m_trace(trace)
    {
    }

    /// Of the slowest run of each row.
    Result<std::vector<LaunchFacts>> of(const KernelRows& rows, Task& task) const
    {
        const std::scoped_lock lock(m_mutex);
        if (m_known.size() > 4 * m_trace.catalogue().labels.size()) // Each scope has other slowest runs.
            m_known.clear();
        std::vector<SliceId> unread;
        for (const KernelSum* row : rows) {
            if (row->slowest != noSlice && !m_known.contains(row->slowest))
                unread.push_back(row->slowest);
        }
        OPLENS_LET(arguments, m_trace.arguments(unread, task));
        for (std::size_t index = 0; index < unread.size(); ++index)
            m_known[unread[index]] = m_trace.vocabulary().launchOf({.arguments = arguments[index]});
        std::vector<LaunchFacts> geometries(rows.size());
        std::ranges::transform(rows, geometries.begin(), [&](const KernelSum* row) { return m_known[row->slowest]; });
        return geometries;
    }

private:
    const Trace& m_trace;
    mutable std::mutex m_mutex;
    mutable std::unordered_map<SliceId, LaunchFacts> m_known;
};

void addLaunchValues(std::vector<Value>& values, const KernelSum& sum, const LaunchFacts& geometry,
                     const KernelTraits& traits)
{
    values.insert(values.end(),
                  {sum.launches > 0 ? divideRounded(sum.delay, sum.launches) : Value(),
                   sum.launches > 0 ? static_cast<double>(sum.queued) / static_cast<double>(sum.launches) : Value(),
                   sum.slowest == noSlice ? Value() : sum.slowest, textOrNull(geometry.grid),
                   textOrNull(geometry.block), geometry.registers, geometry.sharedBytes, geometry.occupancy,
                   textOrNull(traits.precision), traits.usesTensorCores, textOrNull(traits.generation),
                   traits.alignmentBytes});
}

/// Empty, with a note in the table, if they cannot be read.
std::vector<LaunchFacts> geometriesOf(const Context& context, const KernelRows& rows, Table& table)
{
    auto geometries = context.trace().derived<Geometries>().of(rows, context.task);
    if (!geometries) { // All times are in memory, so a file that has changed costs only these columns.
        table.setNote(sentencesOf({Tr::tr("Grids and occupancy are left out."), geometries.error().message}));
        return {};
    }
    return std::move(*geometries);
}

Result<Table> kernelTable(const Context& context, const Query& query, const SliceScope& scope)
{
    const bool withLaunches = query.asks(tables::kernelLaunches);
    const bool isByName = query.groupBy == "name";
    const auto list = KernelList::of(context, scope, withLaunches);
    OPLENS_TRY(context.task.check());
    std::deque<KernelSum> merged;
    const KernelRows rows = list->rows(query, scope, merged);

    Table table = withLaunches ? Table(tables::kernelLaunches) : Table(tables::kernels);
    table.shareTextsOf(context.trace().catalogue().strings);
    table.shareTextsOf(context.rank.aggregates.strings);
    if (withLaunches && isByName)
        table.shareTextsOf(list->shortNames());
    OPLENS_TRY(table.reserve(rows.size()));
    const auto geometries = withLaunches && isByName ? geometriesOf(context, rows, table) : std::vector<LaunchFacts>();
    const LaunchFacts noGeometry;
    Nanos all = 0;
    for (const KernelSum* sum : rows)
        all += sum->total;
    std::vector<Value> values;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        OPLENS_TRY(context.task.check());
        const KernelSum& sum = *rows[row];
        values = {sum.name,
                  sum.mixesActivities ? Value() : activityName(sum.kind.activity),
                  sum.count,
                  sum.total,
                  CallSums{std::max<std::int64_t>(sum.count.value_or(1), 1), sum.total}.mean(),
                  sum.shortest,
                  sum.longest,
                  percentOf(sum.total, all),
                  sum.kind.name};
        if (withLaunches) {
            values.emplace_back(isByName ? list->shortName(sum) : sum.name);
            addLaunchValues(values, sum, row < geometries.size() ? geometries[row] : noGeometry,
                            isByName ? list->traits(sum) : KernelTraits());
        }
        table.addRow(values);
    }
    return table;
}

Result<Table> kernelsOfDigest(const Context& context, const Query& query, Table stored)
{
    OPLENS_LET(table, narrowedSums(context, query, std::move(stored), /*isOfKernels*/ true));
    setShares(table, tables::kernels.percent, tables::kernels.total);
    return std::move(table);
}

class Kernels final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        OPLENS_TRY(rank.aggregates.checkOperatorsReadable());
        return rank.trace->hasDeviceWork() || rank.aggregates.listsDeviceWork()
                 ? Status()
                 : missingData(Missing::DeviceWork, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        OPLENS_TRY(checkCallsInScope(context, scope, isDeviceWork));
        OPLENS_LET(table, kernelTable(context, query, scope));
        table.setNote(sentencesOf({coverageNote(context, scope), table.note()}));
        return std::move(table);
    }
};

} // namespace

void addKernels(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::kernels, tables::kernelLaunches},
              .description = Tr::tr("Device work by name or class: kernels, copies and collectives"),
              .groupings = {"name", "class"},
              .callProperties = {"kernel_class"},
              .onDigests = kernelsOfDigest})
        .add<Kernels>();
}

} // namespace oplens
