#include "ui/views/trends/trendsview.h"

#include "core/analysis/tables/trends.h"
#include "ui/kit/charts/heatmap.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"

#include <QComboBox>

namespace oplens {
namespace {

StepRange stepsAround(std::int64_t step)
{
    constexpr std::int64_t reach = 50;
    return {std::max<std::int64_t>(step - reach, 1), step + reach};
}

} // namespace

TrendsView::TrendsView(Session& session)
    : View(session)
    , m_measureChoice(makeChoiceBox("trendMeasure", tr("Measure")))
    , m_sentence(makeSentence("trendSentence"))
    , m_curve(named("trendCurve", new CurveWidget(tr("The whole run"))))
    , m_ranksSentence(makeSentence("trendRanksSentence"))
    , m_map(named("trendRanks", new HeatMap(tr("All ranks"))))
    , m_ranksCard(chartCard(m_ranksSentence, m_map))
    , m_slowSteps(named("slowSteps", new SortedTable(session.services().config, tr("Slow steps"))))
    , m_slowPlace(new Placeholder(m_slowSteps))
{
    const Block slowCard = titledCard(makeHeading(tr("Slow steps")), nullptr, m_slowPlace);
    m_place = new Placeholder(inColumn(
        {{inRow({{chartCard(m_sentence, m_curve, {m_measureChoice}), 1}, {m_ranksCard, 1}}, gutter), 3}, {slowCard, 2}},
        gutter));
    declare({m_place});
    m_ranksCard->hide();

    connect(m_measureChoice, &QComboBox::activated, this, [this] {
        m_measure = m_measureChoice->currentData().toString();
        invalidate();
    });
    connect(m_curve, &CurveWidget::activated, this,
            [this](qint64 step) { showSteps(this->session().rank(), stepsAround(step)); });
    connect(m_map, &HeatMap::activated, this, [this](int row, int column) {
        showSteps(m_figures.ranks[static_cast<std::size_t>(row)],
                  m_figures.stretches[static_cast<std::size_t>(column)]);
    });
    connect(m_slowSteps, &TableView::rowActivated, this, [this](std::uint32_t row) {
        const TableRow step(*m_slowSteps->content().table, row);
        showSteps(static_cast<int>(step[columns::rank].integer().value_or(this->session().rank())),
                  stepsAround(step.integer(columns::step)));
    });
}

QJsonObject TrendsView::state() const
{
    return {{"measure", m_measure}};
}

void TrendsView::restore(const QJsonObject& state)
{
    m_measure = state["measure"].toString();
    invalidate();
}

void TrendsView::refresh()
{
    m_job.start(std::bind_front(TrendFigures::ask, Asker(session()), m_measure),
                std::bind_front(&TrendsView::showFigures, this));
}

void TrendsView::showFigures(Result<TrendFigures> figures)
{
    if (!figures)
        return m_place->showError(tr("No trends"), figures.error());
    m_figures = std::move(*figures);
    m_place->showContent();
    offerChoices(*m_measureChoice, m_figures.measures);
    m_measureChoice->setCurrentIndex(std::max(m_measureChoice->findData(m_measure), 0));
    m_sentence->setText(m_figures.sentence);
    m_curve->setData(m_figures.curve);
    m_ranksCard->setVisible(!m_figures.ranks.empty());
    m_ranksSentence->setText(m_figures.ranksSentence);
    m_map->setData(m_figures.map);

    if (m_figures.culprits.empty())
        return m_slowPlace->showMessage(tr("No step ran far too long"), {}, "healthy");
    m_slowPlace->showContent();
    const auto& of = tables::slowSteps;
    m_slowSteps->setRows(
        {m_figures.slowSteps, m_figures.culprits},
        {"slow_steps",
         {of.step, columns::rank, of.duration, of.usual, of.function, of.line, of.time, of.input, of.collecting},
         {of.start, of.running, of.stack},
         {},
         of.line});
}

void TrendsView::showSteps(int rank, StepRange steps)
{
    session().setScope({{rank}, steps});
}

} // namespace oplens
