#include "core/analysis/analysers/area/area.h"

#include "core/analysis/analysers/area/provenance.h"
#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/engine/callsums.h"
#include "core/analysis/tables/timeline.h"
#include "core/analysis/time/account.h"

namespace oplens {
namespace {

Interval cutTo(Interval time, Interval bounds)
{
    const Nanos begin = std::max(time.begin, bounds.begin);
    return {begin, std::max(begin, std::min(time.end, bounds.end))};
}

/// Gives the slices of one row the same small number.
class AreaRows {
public:
    AreaRows(const Context& context, const QString& grouping)
        : m_trace(context.trace())
        , m_classifier(context.settings)
    {
        if (grouping != "name")
            m_provenance.emplace(context);
        if (grouping == "module")
            m_modules.emplace(m_trace, grouping);
        if (grouping == "class")
            m_classes = m_classifier.classifyWithOperators(context.rank);
    }

    std::size_t of(SliceId slice)
    {
        const Label& label = m_trace.label(slice);
        if (!m_provenance)
            return label.name;
        if (m_modules)
            return label.kind == SliceKind::Frame ? m_trace.derived<Origins>().of(slice).module
                                                  : m_provenance->nodeOf(*m_modules, slice);
        if (isDeviceWork(label.kind))
            return m_classNames.intern(m_classes[m_trace.labelId(slice)].name);
        const SliceId call = m_provenance->operatorOf(slice);
        return m_classNames.intern(call == noSlice ? "(no operator)"
                                                   : className(m_provenance->calls().variantOf(call).opClass));
    }

    std::string titleOf(std::size_t row) const
    {
        const auto id = static_cast<std::uint32_t>(row);
        return m_modules ? m_modules->label(id) : std::string(m_provenance ? m_classNames[id] : m_trace.text(id));
    }

private:
    const Trace& m_trace;
    KernelClassifier m_classifier;
    std::vector<KernelClass> m_classes;
    StringPool m_classNames;
    std::optional<Provenance> m_provenance;
    std::optional<Places> m_modules;
};

struct AreaSums : CallSums {
    std::size_t row = 0;
    SliceId longestSlice = noSlice;
};

Table areaTable(const Trace& trace, const AreaRows& rows, std::vector<AreaSums> all, bool isByName)
{
    std::erase_if(all, [](const AreaSums& sums) { return sums.count == 0; });
    std::ranges::stable_sort(all, std::greater(), &AreaSums::self);
    Table table(tables::area);
    std::vector<std::string_view> kernels;
    std::vector<std::size_t> rowsOfKernels;
    for (const AreaSums& sums : all) {
        if (const SliceKind kind = trace.label(sums.longestSlice).kind;
            isByName && (kind == SliceKind::Kernel || kind == SliceKind::Collective)) {
            kernels.push_back(trace.name(sums.longestSlice));
            rowsOfKernels.push_back(table.rowCount());
        }
        table.addRow({rows.titleOf(sums.row),
                      sums.count,
                      isByName ? sums.total : Value(),
                      std::max<Nanos>(sums.self, 0),
                      {},
                      sums.longest,
                      sums.longestSlice,
                      {}});
    }
    const std::vector<std::string> shortNames = distinctShortNames(kernels);
    for (std::size_t index = 0; index < kernels.size(); ++index)
        table.set(rowsOfKernels[index], tables::area.shortName, shortNames[index]);
    setShares(table, tables::area.percent, tables::area.self);
    return table;
}

class AreaOfTracks final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasSlices(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(SliceScope::of(context, query));
        Scope scope = context.scope;
        if (scope.steps) {
            scope.time.reset();
            for (const auto account = TimeAccount::of(context); const PacedStep& step : account->steps()) {
                if (holds(context.scope, step))
                    extend(scope.time, step.period());
            }
            scope.time = context.scope.time ? cutTo(scope.time.value_or(Interval()), *context.scope.time) : scope.time;
        }
        const std::vector<std::string> paths = context.trace().trackPaths();
        const bool namesTracks = !query.within.empty();
        const bool hasDevice = context.trace().hasDeviceWork();
        std::vector<TrackLayer> layers;
        for (TrackId track = 0; track < paths.size(); ++track) {
            for (const Layer layer : {Layer::Host, Layer::Work}) {
                if (namesTracks ? query.isWithin(u"track", paths[track]) : hasDevice == (layer == Layer::Work))
                    layers.push_back({track, layer});
            }
        }
        return totalArea({context.rank, scope, context.settings, context.parsers, context.task, context.warnings},
                         layers, query.groupBy);
    }
};

} // namespace

Result<Table> totalArea(const Context& context, std::span<const TrackLayer> layers, const QString& grouping)
{
    const Trace& trace = context.trace();
    const auto& hierarchy = trace.derived<Hierarchy>();
    constexpr Nanos never = std::numeric_limits<Nanos>::max() / 2;
    const Interval area = context.scope.time.value_or(Interval{-never, never});
    const QRegularExpression search = context.scope.search.expression();
    std::vector<bool> isSought;
    for (const Label& label : trace.catalogue().labels)
        isSought.push_back(context.scope.search.text.isEmpty() || toQString(trace.text(label.name)).contains(search));

    AreaRows rows(context, grouping);
    std::vector<AreaSums> all;
    const auto sumsOf = [&](SliceId slice) -> AreaSums& {
        const std::size_t row = rows.of(slice);
        all.resize(std::max(all.size(), row + 1));
        all[row].row = row;
        return all[row];
    };
    for (const auto& [track, layer] : layers) {
        for (const SliceId slice : hierarchy.ordered(track, layer)) {
            if (trace.start(slice) >= area.end || context.task.isCancelled())
                break;
            if (trace.end(slice) <= area.begin && trace.start(slice) < area.begin)
                continue;
            const Interval inside = cutTo(trace.interval(slice), area);
            if (const SliceId parent = hierarchy.parent(slice); parent != noSlice && isSought[trace.labelId(parent)])
                sumsOf(parent).self -= cutTo(inside, trace.interval(parent)).length();
            if (!isSought[trace.labelId(slice)])
                continue;
            AreaSums& sums = sumsOf(slice);
            sums.longestSlice = inside.length() > sums.longest ? slice : sums.longestSlice;
            sums.addCall(inside.length(), inside.length());
        }
    }
    OPLENS_TRY(context.task.check());
    return areaTable(trace, rows, std::move(all), grouping == "name");
}

void addArea(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::area},
              .description = Tr::tr("What some tracks hold in a range of time, by default the device's"),
              .groupings = areaGroupings,
              .callProperties = {"track"}})
        .add<AreaOfTracks>();
}

} // namespace oplens
