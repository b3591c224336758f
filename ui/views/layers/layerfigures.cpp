#include "ui/views/layers/layerfigures.h"

#include "core/analysis/tables/layers.h"
#include "core/analysis/tables/serving.h"
#include "core/base/arithmetic.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

/// In the order of tables::layerParts.
constexpr std::array layerPartHues{Hue::Attention, Hue::Compute,       Hue::Elementwise, Hue::Lookup, Hue::Convolution,
                                   Hue::Reduction, Hue::Communication, Hue::Other,       Hue::Idle};

QString layerNumbersOf(const std::vector<TableRow>& layers)
{
    constexpr std::size_t most = 3;
    QStringList numbers;
    for (std::size_t place = 0; place < std::min(layers.size(), most); ++place)
        numbers << layers[place].shown(tables::layers.layer);
    return numbers.join(", ") + (layers.size() > most ? ", …" : "");
}

std::map<QString, std::vector<TableRow>> layersByKind(const Table& layers)
{
    std::map<QString, std::vector<TableRow>> byKind;
    for (const TableRow& layer : layers.rows()) {
        if (layer.has(tables::layers.layer))
            byKind[layer.text(tables::layers.kind)].push_back(layer);
    }
    return byKind;
}

} // namespace

Result<LayerFigures> LayerFigures::ask(const Asker& asker, const QString& stepKind, Task& task)
{
    const StepKinds kinds(asker.table(tables::servingKinds, task).value_or(nullptr).get(), stepKind);
    if (kinds.offered.size() > 1) {
        const Query query{.within = {{tables::servingKinds.kind, Filter::In, {kinds.chosen}}}};
        const auto layers = asker.table(tables::layers, task, query);
        if (const auto typical = asker.table(tables::typicalLayer, task, query); layers && typical)
            return LayerFigures{kinds, *layers, *typical};
    }
    // A digest has the layers of all kinds of step together.
    OPLENS_LET(layers, asker.table(tables::layers, task));
    OPLENS_LET(typical, asker.table(tables::typicalLayer, task));
    return LayerFigures{StepKinds(nullptr, {}), layers, typical};
}

QString LayerFigures::sentence() const
{
    const auto& of = tables::layers;
    if (layerCount() == 0)
        return layers->note();
    const TableRow rest = (*layers)[layerCount()];
    Nanos time = 0;
    std::vector<TableRow> odd;
    for (std::size_t layer = 0; layer < layerCount(); ++layer) {
        time += (*layers)[layer].integer(of.device);
        if ((*layers)[layer].flag(of.odd))
            odd.push_back((*layers)[layer]);
    }
    const std::size_t kindCount = layersByKind(*layers).size();
    return sentencesOf(
        {tr("%1 layers take %2 of device time in a step, and all other work %3.")
             .arg(formatCount(static_cast<std::int64_t>(layerCount())),
                  formatDuration(divideRounded(time, (*layers)[0].integer(of.steps))), rest.shown(of.perStep)),
         kindCount > 1 ? tr("The layers are of %1 different kinds.").arg(kindCount) : QString(),
         odd.size() == 1 ? tr("Layer %1 stands out: it takes %2.").arg(odd[0].shown(of.layer), odd[0].shown(of.perStep))
         : odd.empty()   ? QString()
                         : tr("These stand out: %1.").arg(layerNumbersOf(odd))});
}

ChartData LayerFigures::chart() const
{
    const auto& of = tables::layers;
    ChartData chart;
    Fields parts;
    for (std::size_t part = 0; part < tables::layerParts.size(); ++part) {
        if (hasFigures(*layers, tables::layerParts[part])) {
            parts.push_back(tables::layerParts[part]);
            chart.series.push_back({titleOf(*layers, parts.back()), layerPartHues[part]});
        }
    }
    for (std::size_t row = 0; row < layerCount(); ++row) {
        const TableRow layer = (*layers)[row];
        ChartData::Bar& bar = chart.bars.emplace_back(ChartData::Bar{layer.shown(of.layer), {}});
        bar.mark = layer.flag(of.odd) ? ChartData::Mark::Outlier : ChartData::Mark::None;
        bar.toolTip = linesOf(layer, {of.layer, of.module, of.kind, of.perStep});
        for (const Field& part : parts) {
            bar.values.push_back(divideRounded(layer.integer(part), layer.integer(of.steps)));
            bar.toolTip += '\n' + tr("%1: %2").arg(titleOf(*layers, part), formatDuration(bar.values.back()));
        }
    }
    return chart;
}

QList<std::pair<QString, QVariant>> LayerFigures::kinds() const
{
    const auto byKind = layersByKind(*layers);
    std::vector<std::pair<QString, std::vector<TableRow>>> commonestFirst(byKind.begin(), byKind.end());
    std::ranges::stable_sort(commonestFirst, std::greater(), [](const auto& kind) { return kind.second.size(); });
    QList<std::pair<QString, QVariant>> choices;
    for (const auto& [kind, members] : commonestFirst)
        choices.append({tr("Kind %1: layers %2").arg(kind, layerNumbersOf(members)), kind});
    return choices;
}

LayerFigures::Typical LayerFigures::typicalOf(const QString& kind) const
{
    const auto& of = tables::typicalLayer;
    Typical opened;
    std::map<QString, Nanos> times;
    Nanos all = 0;
    for (const TableRow& kernel : typical->rows()) {
        if (kernel.text(of.kind) == kind) {
            opened.rows.push_back(kernel.index());
            times[kernel.text(of.part) + "_ns"] += kernel.integer(of.time);
            all += kernel.integer(of.time);
        }
    }
    opened.parts.orientation = Qt::Horizontal;
    for (std::size_t part = 0; part < tables::layerParts.size(); ++part) {
        const auto time = times.find(tables::layerParts[part]);
        if (time == times.end())
            continue;
        const QString& title = titleOf(*layers, tables::layerParts[part]);
        opened.parts.series.push_back({title, layerPartHues[part]});
        std::vector<Nanos> values(times.size());
        values[opened.parts.bars.size()] = time->second;
        opened.parts.bars.push_back({title, values, tr("%1: %2").arg(title, formatDuration(time->second))});
    }
    std::ranges::stable_sort(opened.parts.bars, std::greater(), &ChartData::Bar::total);
    if (all > 0) {
        const ChartData::Bar& largest = opened.parts.bars.front();
        opened.sentence = tr("It takes %1, including idle gaps. The largest part is \"%2\", at %3.")
                              .arg(formatDuration(all), largest.label, formatPercent(*percentOf(largest.total(), all)));
    }
    return opened;
}

} // namespace oplens
