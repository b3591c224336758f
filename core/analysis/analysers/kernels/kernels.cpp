#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/analysers/kernels/kerneltraits.h"
#include "core/analysis/analysers/storedsums.h"
#include "core/analysis/engine/callsums.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

struct KernelSum {
    KernelClass kind;
    std::optional<std::int64_t> count;
    Nanos total = 0;
    std::optional<Nanos> shortest = {};
    std::optional<Nanos> longest = {};
    SliceId slowest = noSlice;
    bool mixesActivities = false; ///< As the class `copy` does, with kernels that compute and transfers that do not.

    // Of the runs whose launch was recorded.
    std::int64_t launches = 0;
    Nanos delay = 0;
    std::int64_t queued = 0;

    void add(const KernelSum& more)
    {
        count = count && more.count ? std::optional(*count + *more.count) : std::nullopt;
        total += more.total;
        mixesActivities |= more.kind.activity != kind.activity;
        slowest = more.longest > longest ? more.slowest : slowest;
        shortest = std::min(shortest, more.shortest);
        longest = std::max(longest, more.longest);
        launches += more.launches;
        delay += more.delay;
        queued += more.queued;
    }
};

/// Sums device work by name or by class.
class KernelSums {
public:
    using Rows = std::vector<std::pair<std::string_view, KernelSum>>;

    KernelSums(const Context& context, const Query& query, const SliceScope& scope)
        : m_query(query)
        , m_scope(scope)
        , m_task(context.task)
        , m_classifier(context.settings)
    {
        if (context.scope.isWholeRun() && context.rank.aggregates.listsDeviceWork())
            addStored(context.rank.aggregates);
        else
            addRuns(context.rank);
        std::ranges::stable_sort(m_rows, std::greater(), [](const auto& row) { return row.second.total; });
    }

    const Rows& rows() const { return m_rows; }

private:
    void add(std::string_view name, SliceKind kind, KernelSum sum)
    {
        if (m_task.isCancelled())
            return;
        sum.kind = m_classifier.classify(name, kind);
        add(name, sum);
    }

    void add(std::string_view name, const KernelSum& sum)
    {
        if (!m_scope.holdsName(name) || !m_query.isWithin(u"kernel_class", sum.kind.name))
            return;
        const std::string_view label = m_query.groupBy == "class" ? sum.kind.name : name;
        if (const auto [place, isNew] = m_places.try_emplace(label, m_rows.size()); isNew)
            m_rows.emplace_back(label, sum);
        else
            m_rows[place->second].second.add(sum);
    }

    void addStored(const Aggregates& stored)
    {
        const auto nanos = [](std::optional<Picos> time) {
            return time ? std::optional(toNanos(*time)) : std::nullopt;
        };
        if (stored.activities) {
            for (const ActivityRecord& record : *stored.activities)
                add(stored.strings[record.name], record.kind,
                    {{}, record.count, toNanos(record.total), nanos(record.shortest), nanos(record.longest)});
        }
        for (const auto& [site, tables] : stored.sites) {
            if (isDeviceSite(site) && tables.operators) {
                for (const OperatorRecord& record : *tables.operators)
                    add(stored.strings[record.name], SliceKind::Kernel, {{}, record.calls, toNanos(record.total)});
            } else if (isDeviceSite(site) && tables.types) {
                for (const TypeRecord& record : *tables.types)
                    add(stored.strings[record.type], SliceKind::Kernel, {{}, record.count, toNanos(record.total)});
            }
        }
    }

    void addRuns(const Rank& rank)
    {
        const Trace& trace = *rank.trace;
        const std::vector<KernelClass> classes = m_classifier.classifyWithOperators(rank);
        const auto& labels = trace.catalogue().labels;
        const auto* launches = m_query.asks(tables::kernelLaunches) ? &trace.derived<Launches>() : nullptr;
        std::vector<std::optional<KernelSum>> byLabel(labels.size());
        for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
            const auto stream = trace.derived<Hierarchy>().ordered(track, Layer::Work);
            for (auto run = stream.begin(); run != stream.end(); ++run) {
                if (!isDeviceWork(trace.label(*run).kind) || !m_scope.holds(*run))
                    continue;
                const Nanos duration = trace.duration(*run);
                KernelSum sum{classes[trace.labelId(*run)], 1, duration, duration, duration, *run};
                if (const SliceId launch = launches ? launches->of(*run).launch : noSlice; launch != noSlice) {
                    sum.launches = 1;
                    sum.delay = std::max<Nanos>(trace.start(*run) - trace.end(launch), 0);
                    // A stream runs in order, so what starts between the launch and the run was waiting before it.
                    sum.queued = run
                               - std::ranges::upper_bound(stream.begin(), run, trace.start(launch), {},
                                                          [&trace](SliceId slice) { return trace.start(slice); });
                }
                auto& ofLabel = byLabel[trace.labelId(*run)];
                ofLabel ? ofLabel->add(sum) : void(ofLabel = sum);
            }
        }
        for (std::size_t label = 0; label < labels.size(); ++label) {
            if (byLabel[label])
                add(trace.text(labels[label].name), *byLabel[label]);
        }
    }

    const Query& m_query;
    const SliceScope& m_scope;
    const Task& m_task;
    KernelClassifier m_classifier;
    Rows m_rows;
    std::unordered_map<std::string_view, std::size_t> m_places;
};

/// What only the trace's file has: the arguments of each row's slowest run.
Result<std::vector<LaunchFacts>> geometriesOf(const Context& context, const KernelSums::Rows& rows)
{
    std::vector<SliceId> slowest;
    for (const auto& [name, sum] : rows) {
        if (sum.slowest != noSlice)
            slowest.push_back(sum.slowest);
    }
    OPLENS_LET(arguments, context.trace().arguments(slowest, context.task));
    std::vector<LaunchFacts> geometries;
    for (auto next = arguments.begin(); const auto& [name, sum] : rows)
        geometries.push_back(sum.slowest == noSlice ? LaunchFacts()
                                                    : context.trace().vocabulary().launchOf({.arguments = *next++}));
    return geometries;
}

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

Result<Table> kernelTable(const Context& context, const Query& query, const KernelSums::Rows& rows)
{
    const bool withLaunches = query.asks(tables::kernelLaunches);
    std::vector<std::string_view> names;
    names.reserve(rows.size());
    for (const auto& [name, sum] : rows)
        names.push_back(name);
    const std::vector<std::string> shortNames = withLaunches ? distinctShortNames(names) : std::vector<std::string>();
    const auto geometries =
        withLaunches && query.groupBy == "name" ? geometriesOf(context, rows) : std::vector<LaunchFacts>();
    const LaunchFacts noGeometry;

    Table table = withLaunches ? Table(tables::kernelLaunches) : Table(tables::kernels);
    table.shareTextsOf(context.trace().catalogue().strings);
    if (!geometries) // All times are in memory, so a file that has changed costs only these columns.
        table.setNote(sentencesOf({Tr::tr("Grids and occupancy are left out."), geometries.error().message}));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        OPLENS_TRY(context.task.check());
        const auto& [name, sum] = rows[row];
        std::vector<Value> values{name,
                                  sum.mixesActivities ? Value() : activityName(sum.kind.activity),
                                  sum.count,
                                  sum.total,
                                  CallSums{std::max<std::int64_t>(sum.count.value_or(1), 1), sum.total}.mean(),
                                  sum.shortest,
                                  sum.longest,
                                  {},
                                  sum.kind.name};
        if (withLaunches) {
            values.emplace_back(shortNames[row]);
            addLaunchValues(values, sum, geometries && !geometries->empty() ? (*geometries)[row] : noGeometry,
                            KernelTraits(name));
        }
        table.addRow(values);
    }
    setShares(table, tables::kernels.percent, tables::kernels.total);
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
        const KernelSums sums(context, query, scope);
        OPLENS_LET(table, kernelTable(context, query, sums.rows()));
        table.setNote(sentencesOf({coverageNote(context, scope), table.note()}));
        return table;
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
