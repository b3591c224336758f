#include "core/analysis/layers/layers.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/engine/digested.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/layers/layerkinds.h"
#include "core/analysis/layers/layermap.h"
#include "core/analysis/tables/layers.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"
#include "core/base/sort.h"

namespace oplens::layers {
namespace {

constexpr std::string_view idleName = "(idle outside the layers)";
constexpr std::string_view restName = "(outside the layers)";

std::string letterOf(std::size_t kind)
{
    constexpr std::size_t letters = 26;
    return static_cast<char>('A' + kind % letters) + (kind < letters ? "" : std::to_string(kind / letters));
}

/// The device work that a scope and a query keep, with its places.
class PlacedWork {
public:
    PlacedWork(const Context& context, const Query& query, const SliceScope& scope, const LayerMap& map)
        : m_trace(context.trace())
        , m_launches(m_trace.derived<Launches>())
        , m_account(TimeAccount::of(context))
        , m_query(query)
        , m_scope(scope)
        , m_map(map)
    {
    }

    /// Calls `visit(SliceId, LayerMap::Place, Nanos time, const PacedStep*)` for all work, and then for each gap in a
    /// layer.
    void forEach(auto visit) const
    {
        const auto visitIfKept = [&](const Launches::Work& work, LayerMap::Place place, Nanos time) {
            const auto index = m_account->marks().indexServedAt(work.issued, m_trace.track(work.slice));
            const PacedStep* step = index ? &m_account->steps()[*index] : nullptr;
            if (m_scope.holds(work.slice)
                && (m_query.within.empty()
                    || m_query.isWithin(u"kind", steptable::kindText(step ? step->kind : SliceRole::None).text())))
                visit(work.slice, place, time, step);
        };
        for (const Launches::Work& work : m_launches.work())
            visitIfKept(work, placeOf(work), m_trace.duration(work.slice));

        std::vector<const Launches::Work*> byStart;
        for (const Launches::Work& work : m_launches.work())
            byStart.push_back(&work);
        sortNearlySorted(byStart,
                         [this](auto* a, auto* b) { return m_trace.start(a->slice) < m_trace.start(b->slice); });
        const Launches::Work* last = nullptr; // The one that ends last so far.
        for (const Launches::Work* work : byStart) {
            const LayerMap::Place place = placeOf(*work);
            const Nanos gap = last ? m_trace.start(work->slice) - m_trace.end(last->slice) : 0;
            // From the last layer to the first lies the rest of the step.
            if (gap > 0 && place.layer != noLayer && std::abs(placeOf(*last).layer - place.layer) <= 1)
                visitIfKept(*work, {place.layer, Part::Gaps, place.isBackward}, gap);
            last = !last || m_trace.end(work->slice) > m_trace.end(last->slice) ? work : last;
        }
    }

private:
    LayerMap::Place placeOf(const Launches::Work& work) const { return m_map.places[&work - m_launches.work().data()]; }

    const Trace& m_trace;
    const Launches& m_launches;
    std::shared_ptr<const TimeAccount> m_account;
    const Query& m_query;
    const SliceScope& m_scope;
    const LayerMap& m_map;
};

class LayerTotals {
public:
    LayerTotals(const Trace& trace, const LayerMap& map, const PlacedWork& work)
        : m_trace(trace)
        , m_map(map)
        , m_layers(map.layerCount)
    {
        std::vector<const PacedStep*> steps;
        std::vector<Nanos> warmUpGaps(m_layers.size());
        work.forEach([&](SliceId slice, LayerMap::Place place, Nanos time, const PacedStep* step) {
            if (place.layer == noLayer) {
                m_rest += time;
                return;
            }
            LayerSums& layer = m_layers[place.layer];
            if (place.part == Part::Gaps) {
                (step && step->isWarmUp ? warmUpGaps[place.layer] : layer.parts.back()) += time;
                return;
            }
            layer.parts[static_cast<std::size_t>(place.part)] += time;
            layer.backward += place.isBackward ? time : 0;
            LayerSums::Kernel& kernel = layer.kernels[{trace.labelId(slice), place.part}];
            kernel = {kernel.count + 1, kernel.time + time, earlierOf(kernel.first, slice)};
            if (steps.empty() || steps.back() != step)
                steps.push_back(step);
        });
        std::ranges::sort(steps);
        steps.erase(std::ranges::unique(steps).begin(), steps.end());
        m_steps = std::ssize(steps);
        // A kernel's first launch can take longer than all later steps together.
        const auto steady =
            std::ranges::count_if(steps, [](const PacedStep* step) { return !step || !step->isWarmUp; });
        for (std::size_t layer = 0; layer < m_layers.size(); ++layer) {
            Nanos& gaps = m_layers[layer].parts.back();
            gaps = steady == 0 ? warmUpGaps[layer] : gaps + gaps / steady * (m_steps - steady);
        }
        if (m_steps == 0)
            m_layers.clear();
        findKinds(m_layers);
    }

    Table layerTable() const
    {
        Nanos all = m_rest;
        for (const LayerSums& layer : m_layers)
            all += layer.deviceTime();
        const auto inStep = [this](Nanos time) { return m_steps > 0 ? divideRounded(time, m_steps) : Value(); };
        Table table(tables::layers);
        for (const LayerSums& layer : m_layers) {
            const std::size_t number = table.rowCount();
            const std::string kind = letterOf(layer.kind);
            SliceId first = noSlice;
            for (const auto& [key, kernel] : layer.kernels)
                first = earlierOf(first, kernel.first);
            std::vector<Value> row{number,
                                   layer.deviceTime(),
                                   inStep(layer.deviceTime()),
                                   percentOf(layer.deviceTime(), all),
                                   m_map.modules.empty() ? Value() : m_map.modules[number],
                                   kind,
                                   layer.isOdd,
                                   layer.backward};
            row.insert(row.end(), layer.parts.begin(), layer.parts.end());
            row.insert(row.end(), {m_steps, first == noSlice ? Value() : first});
            table.addRow(row);
        }
        std::vector<Value> rest{{}, m_rest, inStep(m_rest), percentOf(m_rest, all)};
        rest.resize(table.columns().size());
        table.addRow(rest);
        table.setNote(note());
        return table;
    }

    Table typicalTable() const
    {
        std::map<std::size_t, std::vector<const LayerSums*>> byKind;
        for (const LayerSums& layer : m_layers)
            byKind[layer.kind].push_back(&layer);
        Table table(tables::typicalLayer);
        for (auto& [kind, members] : byKind) {
            if (members.size() > 1)
                std::erase_if(members, std::mem_fn(&LayerSums::isOdd));
            addTypical(table, letterOf(kind), members);
        }
        table.setNote(note());
        return table;
    }

private:
    SliceId earlierOf(SliceId a, SliceId b) const
    {
        return a == noSlice || m_trace.start(b) < m_trace.start(a) ? b : a;
    }

    QString note() const
    {
        return m_layers.empty() ? Tr::tr("No layers were found: no sequence of kernels repeats as a model's layers do.")
                                : Phrase();
    }

    void addTypical(Table& table, const std::string& kind, const std::vector<const LayerSums*>& members) const
    {
        // The last layer gives the order, since the first often lacks a kernel.
        std::map<std::pair<LabelId, Part>, LayerSums::Kernel> sums;
        Nanos gaps = 0;
        Nanos all = 0;
        for (const LayerSums* layer : members) {
            for (const auto& [key, kernel] : layer->kernels)
                sums[key] = {sums[key].count + kernel.count, sums[key].time + kernel.time, kernel.first};
            gaps += layer->parts.back();
            all += layer->deviceTime() + layer->parts.back();
        }
        std::vector<std::pair<std::pair<LabelId, Part>, LayerSums::Kernel>> ordered(sums.begin(), sums.end());
        std::ranges::stable_sort(ordered, {}, [this](const auto& entry) { return m_trace.start(entry.second.first); });
        const std::int64_t runs = m_steps * std::ssize(members);
        for (const auto& [key, kernel] : ordered) {
            const SliceId owner = m_trace.derived<Launches>().of(kernel.first).owner;
            table.addRow({kind, partName(key.second),
                          shortWorkName(m_trace.name(kernel.first), m_trace.label(kernel.first).kind),
                          owner == noSlice ? Value() : m_trace.name(owner),
                          static_cast<double>(kernel.count) / static_cast<double>(runs),
                          divideRounded(kernel.time, runs), percentOf(kernel.time, all), kernel.first});
        }
        if (gaps > 0)
            table.addRow({kind, partName(Part::Gaps), {}, {}, {}, divideRounded(gaps, runs), percentOf(gaps, all), {}});
    }

    const Trace& m_trace;
    const LayerMap& m_map;
    std::vector<LayerSums> m_layers;
    Nanos m_rest = 0;
    std::int64_t m_steps = 0;
};

/// By layer, or by part over all layers.
Result<Table> stepTable(const LayerMap& map, const PlacedWork& work, bool isByPart)
{
    if (map.layerCount == 0)
        return missingData(Tr::tr("No layers were found: no sequence of kernels repeats as a model's layers do."));
    std::vector<std::string> names;
    for (std::size_t place = 0; place < (isByPart ? partCount : map.layerCount); ++place)
        names.push_back(isByPart ? std::string(partName(static_cast<Part>(place))) : "layer " + std::to_string(place));
    names.emplace_back(restName);

    std::map<const PacedStep*, std::vector<std::pair<std::int64_t, Nanos>>> byStep;
    work.forEach([&](SliceId, LayerMap::Place place, Nanos time, const PacedStep* step) {
        if (place.part == Part::Gaps && !isByPart)
            return;
        auto& sums = byStep.try_emplace(step, names.size()).first->second;
        auto& [count, total] =
            place.layer == noLayer ? sums.back() : sums[isByPart ? static_cast<std::size_t>(place.part) : place.layer];
        ++count;
        total += time;
    });
    Table table(tables::layerSteps);
    for (const auto& [step, sums] : byStep) {
        Nanos idle = step ? step->period().length() : 0;
        for (const auto& [count, time] : sums)
            idle -= time;
        if (isByPart && step)
            table.addRow({idleName, step->number, 1, std::max<Nanos>(idle, 0)});
        for (std::size_t place = 0; place < names.size(); ++place) {
            if (sums[place].first > 0)
                table.addRow({names[place], step ? step->number : Value(), sums[place].first, sums[place].second});
        }
    }
    return table;
}

class Layers final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasDeviceRuns(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const auto map = LayerMap::of(context);
        OPLENS_TRY(context.task.check());
        const PlacedWork work(context, query, scope, *map);
        if (query.asks(tables::layerSteps) || query.asks(tables::layerPartSteps))
            return stepTable(*map, work, query.asks(tables::layerPartSteps));
        const LayerTotals totals(context.trace(), *map, work);
        return query.asks(tables::typicalLayer) ? totals.typicalTable() : totals.layerTable();
    }
};

Result<Table> layersOfDigest(const Context& context, const Query& query, Table stored)
{
    if (!query.within.empty())
        return needsTrace(Tr::tr("to steps in this table"));
    return rowsInScope(context, query, std::move(stored));
}

} // namespace
} // namespace oplens::layers

void oplens::addLayers(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::layers, tables::typicalLayer, tables::layerSteps, tables::layerPartSteps},
              .description = Tr::tr("The model's repeated block: each layer's device time, and its parts"),
              .callProperties = {"kind"},
              .onDigests = layers::layersOfDigest})
        .add<layers::Layers>();
}
