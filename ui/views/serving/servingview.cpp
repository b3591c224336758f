#include "ui/views/serving/servingview.h"

#include "core/analysis/tables/serving.h"
#include "core/analysis/time/steptable.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

namespace oplens {

ServingView::ServingView(Session& session)
    : View(session)
    , m_kindChoice(makeStepKindChoice())
    , m_sentence(makeSentence("servingSentence"))
    , m_tokenTile(new Tile("tokenCost"))
    , m_betweenTile(new Tile("betweenSteps"))
    , m_graphTile(new Tile("graphPadding"))
    , m_bandwidthTile(new Tile("servingBandwidth"))
    , m_batches{makeSentence("batchSentence"), named("batchChart", new ChartWidget(tr("Step time by batch size")))}
    , m_contexts{makeSentence("contextSentence"), named("contextChart", new ChartWidget(tr("Step time by context")))}
    , m_tokenGaps{makeSentence("tokenGapSentence"), named("tokenGapChart", new ChartWidget(tr("Time between tokens")))}
    , m_table(named("servingTable", new SortedTable(session.services().config, tr("Kinds of step"))))
{
    Blocks charts;
    for (ExampleChart* shown : {&m_batches, &m_contexts, &m_tokenGaps}) {
        charts.emplace_back(chartCard(shown->sentence, shown->chart), 1);
        connect(shown->chart, &ChartWidget::activated, this, [this, shown](int bar) {
            const std::int64_t step = shown->steps[static_cast<std::size_t>(bar)];
            this->session().setSteps(StepRange{step, step});
            this->session().jump({.view = "timeline"});
        });
    }
    m_place = new Placeholder(
        inColumn({inRow({{m_sentence, 1}, m_kindChoice}),
                  inRow({{m_tokenTile, 1}, {m_betweenTile, 1}, {m_graphTile, 1}, {m_bandwidthTile, 1}}, gutter),
                  {inRow(charts, gutter), 5},
                  {tableCard(m_table), 2}},
                 gutter));
    declare({m_place});
    setFocusProxy(m_table);

    connect(m_kindChoice, &Segments::chosen, this, [this] {
        m_kind = m_kindChoice->current();
        showKind();
    });
    connect(m_table, &TableView::picked, this, [this] {
        m_kind = m_table->currentRow() ? (*m_tables.kinds)[*m_table->currentRow()].text(columns::stepKind) : m_kind;
        showKind();
    });
}

QJsonObject ServingView::state() const
{
    return {{"kind", m_kind}};
}

void ServingView::restore(const QJsonObject& state)
{
    m_kind = state["kind"].toString();
    invalidate();
}

void ServingView::refresh()
{
    m_job.start(
        [asker = Asker(session())](Task& task) -> Result<Tables> {
            OPLENS_LET(kinds, asker.table(tables::servingKinds, task));
            OPLENS_LET(batches, asker.table(tables::servingBatches, task));
            OPLENS_LET(contexts, asker.table(tables::servingContexts, task));
            OPLENS_LET(tokenGaps, asker.table(tables::tokenGaps, task));
            return Tables{kinds, batches, contexts, tokenGaps};
        },
        [this](const Result<Tables>& tables) {
            if (!tables)
                return m_place->showError(tr("No serving steps"), tables.error());
            if (tables->kinds->rowCount() == 0)
                return m_place->showMessage(tr("No serving steps"), tr("The server has no request in this scope."),
                                            "serving");
            m_tables = *tables;
            m_place->showContent();
            const auto& of = tables::servingKinds;
            m_table->setRows({m_tables.kinds, allRowsOf(*m_tables.kinds)},
                             withoutBlankColumns({"serving",
                                                  {of.kind, of.steps, of.percent, of.requests, of.tokens, of.period,
                                                   of.perToken, of.tokensPerSecond},
                                                  {of.between, of.idleBetween, of.inGraphs, of.padding, of.bandwidth,
                                                   of.peak, of.ofPeak, of.covered},
                                                  {},
                                                  of.kind},
                                                 *m_tables.kinds));
            showKind();
            showTokenGaps();
        });
}

void ServingView::showKind()
{
    const auto& of = tables::servingKinds;
    const StepKinds kinds(m_tables.kinds.get(), m_kind);
    kinds.showIn(*m_kindChoice);
    const TableRow kind = (*m_tables.kinds)[kinds.row];
    m_sentence->setText(sentencesOf(
        {tr("A %1 step takes %2.")
             .arg(steptable::kindInWords(kind[of.kind].text()), kind.shown(of.period))
             .simplified(),
         kind.has(of.tokens)
             ? tr("It has %1 requests and %2 tokens.").arg(kind.shown(of.requests), kind.shown(of.tokens))
             : QString(),
         kinds.offered.size() > 1 ? tr("Steps of this kind take %1 of the time.").arg(kind.shown(of.percent))
                                  : QString()}));
    showTiles(kind);
    showSizes(m_batches, *m_tables.batches, kinds.chosen, tr("%1 at %2 tokens in a step"));
    showSizes(m_contexts, *m_tables.contexts, kinds.chosen, tr("%1 at %2 tokens for each request"));
}

void ServingView::showTiles(const TableRow& kind)
{
    const auto& of = tables::servingKinds;
    m_tokenTile->showFigure(tr("A token costs"), kind.shown(of.perToken),
                            kind.has(of.tokensPerSecond) ? tr("%1 tokens a second").arg(kind.shown(of.tokensPerSecond))
                                                         : tr("The engine did not record token counts"));
    m_betweenTile->showFigure(tr("Sampling and scheduling"), kind.shown(of.between),
                              kind.has(of.idleBetween)
                                  ? tr("The device idles for %1 of it").arg(kind.shown(of.idleBetween))
                              : kind.has(of.between) ? tr("On the host")
                                                     : tr("Needs two steps in a row"));
    m_graphTile->showFigure(tr("Padding"), kind.shown(of.padding),
                            kind.real(of.inGraphs) == 0 ? tr("No step runs in a graph")
                            : kind.has(of.padding) ? tr("%1 of the steps run in graphs").arg(kind.shown(of.inGraphs))
                                                   : tr("Needs the capture of the graphs"));
    m_bandwidthTile->showFigure(
        kind.has(of.ofPeak) ? tr("Bandwidth: %1 of the peak").arg(kind.shown(of.ofPeak)) : tr("Bandwidth"),
        kind.shown(of.bandwidth),
        kind.has(of.bandwidth) ? tr("Known for %1 of the device time").arg(kind.shown(of.covered))
                               : tr("Needs operators with shapes"));
    m_bandwidthTile->setToolTip(plainToolTip(sentencesOf(
        {Tr::tr(of.bandwidth.help),
         kind.has(of.peak) ? tr("The device's peak is %1.").arg(kind.shown(of.peak))
                           : tr("The device is unknown. Name it in the run settings to compare with its peak.")})));
}

void ServingView::showSizes(ExampleChart& shown, const Table& sizes, const QString& kind, const QString& clause)
{
    const auto& of = tables::servingBatches;
    ChartData chart;
    chart.series = {{tr("Step time"), Hue::Compute}};
    shown.steps.clear();
    std::vector<TableRow> rows = sizes.rows();
    std::erase_if(rows, [&](const TableRow& row) { return row.text(of.kind) != kind; });
    for (const TableRow& row : rows) {
        chart.bars.push_back({row.shown(of.size),
                              {row.integer(of.period)},
                              linesOf(row, {of.size, of.steps, of.period, of.perToken, of.tokensPerSecond})});
        shown.steps.push_back(row.integer(of.step));
    }
    if (rows.empty()) {
        shown.sentence->setText(sizes.note().isEmpty() ? tr("These steps do not record this figure.") : sizes.note());
    } else {
        const QString first = clause.arg(rows.front().shown(of.period), rows.front().shown(of.size));
        shown.sentence->setText(
            rows.size() == 1
                ? tr("%1.").arg(first)
                : tr("%1, and %2 at %3.").arg(first, rows.back().shown(of.period), rows.back().shown(of.size)));
    }
    shown.chart->setData(std::move(chart));
}

void ServingView::showTokenGaps()
{
    const auto& of = tables::tokenGaps;
    ChartData chart;
    chart.series = {{tr("Time between tokens"), Hue::Attention}};
    m_tokenGaps.steps.clear();
    std::map<std::int64_t, QString> times;
    for (const TableRow& row : m_tables.tokenGaps->rows()) {
        const std::int64_t percent = row.integer(of.percentile);
        times[percent] = row.shown(of.time);
        chart.bars.push_back({percent == 100 ? tr("max") : tr("p%1").arg(percent),
                              {row.integer(of.time)},
                              linesOf(row, {of.percentile, of.time, of.step})});
        m_tokenGaps.steps.push_back(row.integer(of.step));
    }
    m_tokenGaps.sentence->setText(
        times.empty() ? m_tables.tokenGaps->note()
                      : tr("Half of all tokens come within %1, and 99 % within %2.").arg(times[50], times[99]));
    m_tokenGaps.chart->setData(std::move(chart));
}

} // namespace oplens
