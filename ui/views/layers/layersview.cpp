#include "ui/views/layers/layersview.h"

#include "core/analysis/tables/layers.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

#include <QComboBox>

namespace oplens {

LayersView::LayersView(Session& session)
    : View(session)
    , m_stepKindChoice(makeStepKindChoice())
    , m_sentence(makeSentence("layerSentence"))
    , m_chart(named("layerChart", new ChartWidget(tr("Each layer"))))
    , m_kindChoice(makeChoiceBox("layerKind", tr("Kind of layer")))
    , m_typicalSentence(makeSentence("typicalLayerSentence"))
    , m_parts(named("layerParts", new ChartWidget(tr("A typical layer"))))
    , m_kernels(named("layerKernels", new SortedTable(session.services().config, tr("Kernel by kernel"))))
    , m_layers(named("layerTable", new SortedTable(session.services().config, tr("All layers"))))
    , m_tableChoice(
          named("layerTables", new Segments({{"kernels", tr("Kernel by kernel")}, {"layers", tr("All layers")}})))
{
    const Block tables = inCard(inColumn({inRow({m_tableChoice, {}}), {m_kernels, 1}, {m_layers, 1}}));
    m_place = new Placeholder(
        inColumn({{chartCard(m_sentence, m_chart, {m_stepKindChoice}), 1},
                  {inRow({{chartCard(m_typicalSentence, m_parts, {m_kindChoice}), 2}, {tables, 3}}, gutter), 1}},
                 gutter));
    declare({m_place});
    m_layers->hide();
    m_tableChoice->markAsSections();
    setFocusProxy(m_chart);

    connect(m_stepKindChoice, &Segments::chosen, this, [this] {
        m_stepKind = m_stepKindChoice->current();
        invalidate();
    });
    connect(m_tableChoice, &Segments::chosen, this, [this] {
        m_kernels->setVisible(m_tableChoice->current() == "kernels");
        m_layers->setVisible(m_tableChoice->current() == "layers");
    });
    connect(m_kindChoice, &QComboBox::activated, this, &LayersView::showTypical);
    connect(m_chart, &ChartWidget::chosen, this, [this](int layer) {
        m_kindChoice->setCurrentIndex(m_kindChoice->findData((*m_figures->layers)[layer].text(tables::layers.kind)));
        m_layers->selectRow(layer);
        showTypical();
    });
    connect(m_chart, &ChartWidget::activated, this, [this](int layer) { showOnTimeline((*m_figures->layers)[layer]); });
    for (SortedTable* table : {m_kernels, m_layers}) {
        connect(table, &TableView::rowActivated, this,
                [this, table](std::uint32_t row) { showOnTimeline((*table->content().table)[row]); });
    }
}

QJsonObject LayersView::state() const
{
    return {{"kind", m_stepKind}};
}

void LayersView::restore(const QJsonObject& state)
{
    m_stepKind = state["kind"].toString();
    invalidate();
}

void LayersView::refresh()
{
    m_job.start(std::bind_front(LayerFigures::ask, Asker(session()), m_stepKind),
                std::bind_front(&LayersView::showFigures, this));
}

void LayersView::showFigures(Result<LayerFigures> figures)
{
    if (!figures)
        return m_place->showError(tr("No layers"), figures.error());
    if (figures->layerCount() == 0 && figures->stepKinds.offered.size() < 2)
        return m_place->showMessage(tr("No layers"), figures->layers->note(), "layers");
    m_figures = std::move(*figures);
    m_place->showContent();
    m_figures->stepKinds.showIn(*m_stepKindChoice);
    m_sentence->setText(m_figures->sentence(), tr("Double-click one to see it on the timeline."));
    m_chart->setData(m_figures->chart());
    offerChoices(*m_kindChoice, m_figures->kinds());

    const auto& of = tables::layers;
    Fields optional{of.backward};
    std::ranges::copy(tables::layerParts, std::back_inserter(optional));
    m_layers->setRows({m_figures->layers, allRowsOf(*m_figures->layers)},
                      withoutBlankColumns({"layers",
                                           {of.layer, of.kind, of.perStep, of.device, of.percent, of.odd, of.module},
                                           optional,
                                           {},
                                           of.module},
                                          *m_figures->layers));
    showTypical();
}

void LayersView::showTypical()
{
    const auto& of = tables::typicalLayer;
    LayerFigures::Typical typical = m_figures->typicalOf(m_kindChoice->currentData().toString());
    m_typicalSentence->setText(typical.sentence);
    m_parts->setData(std::move(typical.parts));
    m_kernels->setRows(
        {m_figures->typical, std::move(typical.rows)},
        withoutBlankColumns({"typical_layer", {of.part, of.name, of.operatorName, of.time, of.percent}, {of.calls}},
                            *m_figures->typical));
}

void LayersView::showOnTimeline(const TableRow& row)
{
    if (row.has(columns::slice) && session().facts().slices > 0)
        session().jump({.view = "timeline", .slice = static_cast<SliceId>(row.integer(columns::slice))});
}

} // namespace oplens
