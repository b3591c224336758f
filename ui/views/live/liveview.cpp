#include "ui/views/live/liveview.h"

#include "core/analysis/tables/derived.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/trends.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/session/asker.h"
#include "ui/session/liveupdater.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/counterchart.h"
#include "ui/views/common/ranking.h"
#include "ui/views/trends/trendsview.h"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>

namespace oplens {

LiveView::LiveView(Session& session)
    : View(session)
    , m_stepTile(new Tile("liveStepTime"))
    , m_overheadTile(new Tile("liveOverhead"))
    , m_rateTile(new Tile("liveRate"))
    , m_lossTile(new Tile("liveLosses"))
    , m_historyTile(new Tile("liveHistory", buildHistoryChoice()))
    , m_trends(new TrendsView(session))
    , m_stepsTitle(makeHeading(tr("Newest steps")))
    , m_stepsChart(named("liveSteps", new ChartWidget(tr("Newest steps"))))
    , m_stepsPlace(new Placeholder(m_stepsChart))
    , m_rankingTitle(makeHeading())
    , m_rankingChart(named("liveOperators", new ChartWidget(tr("Top operators"))))
    , m_rankingCard(titledCard(m_rankingTitle, nullptr, m_rankingChart))
    , m_counterChoice(new QComboBox)
    , m_counterChart(new CounterChart(session))
    , m_countersCard(buildCountersCard())
{
    // They scroll, so that the warnings and a job's problems always have room in a low window.
    m_place = new Placeholder(inScrollArea(inColumn({{m_trends, 2},
                                                     {titledCard(m_stepsTitle, nullptr, m_stepsPlace), 1},
                                                     {inRow({{m_rankingCard, 1}, {m_countersCard, 1}}, gutter), 1}},
                                                    gutter)));
    declare(
        {inRow({{m_stepTile, 1}, {m_overheadTile, 1}, {m_rateTile, 1}, {m_lossTile, 1}, {m_historyTile, 1}}, gutter),
         {m_place, 1}},
        gutter);
    m_trends->setMinimumHeight(27 * fontMetrics().height());
    m_trends->hide();
    m_overheadTile->hide();
    m_rankingCard->hide();
    m_countersCard->hide();

    connect(m_stepsChart, &ChartWidget::chosen, this,
            [this](int first, int last) { this->session().setSteps(stepsOfBars(*m_steps->table, first, last)); });
    connect(m_stepsChart, &ChartWidget::activated, this, [this](int bar) {
        this->session().jump({.view = "timeline", .time = m_steps->timeOf(static_cast<std::size_t>(bar))});
    });
    const auto openOperator = [this](int bar) {
        this->session().jump({.view = "operators",
                              .analyser = tables::operators.analyser,
                              .name = m_rankingChart->data().bars[bar].name});
    };
    connect(m_rankingChart, &ChartWidget::clicked, this, openOperator);
    connect(m_rankingChart, &ChartWidget::activated, this, openOperator);
    connect(session.live(), &LiveUpdater::statusChanged, this, &LiveView::showFlow);
}

Block LiveView::buildCountersCard()
{
    m_counterChoice->setAccessibleName(tr("Counter"));
    m_counterChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_counterChoice, &QComboBox::activated, this, [this] {
        m_hasChosenCounter = true;
        invalidate();
    });
    return titledCard(makeHeading(tr("Counters")), nullptr, m_counterChart, {m_counterChoice});
}

QWidget* LiveView::buildHistoryChoice()
{
    QToolButton* button = makeToolButton(tr("Change"), "link");
    auto* menu = new QMenu(button);
    auto* group = new QActionGroup(menu);
    for (const int events : {50'000, 250'000, 1'000'000, 5'000'000}) {
        QAction* action =
            group->addAction(menu->addAction(tr("%1 events").arg(formatCount(events)), this, [this, events] {
                if (const Status status =
                        session().services().config.set("live.history_events", QString::number(events));
                    !status)
                    emit session().problemOccurred(status.error().message);
            }));
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action, [this, action, events] {
            action->setChecked(session().settings().integer("live.history_events") == events);
        });
    }
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolTip(tr("How many of each rank's newest events the window keeps. A recording keeps all."));
    return button;
}

void LiveView::refresh()
{
    constexpr std::int64_t newestSteps = 120;
    Scope newest{session().scope().ranks};
    if (const auto& steps = session().facts().steps)
        newest.steps = StepRange{std::max(steps->first, steps->last - newestSteps + 1), steps->last};
    m_stepsJob.start([asker = Asker(session()).in(newest)](Task& task) { return StepFigures::ask(asker, {}, task); },
                     std::bind_front(&LiveView::showSteps, this));
    m_trends->setVisible(session().offers(tables::trends));
    askForRanking(newest);
    Asker(session()).wholeRun().ask(m_countersJob, tables::counters,
                                    std::bind_front(&LiveView::showCounters, this, newest));
    showFlow();
}

void LiveView::askForRanking(const Scope& scope)
{
    session().ask(
        m_rankingJob, Request::of(tables::operators, {}, scope, session().settings()),
        [](Answer& answer) { return Ranking(answer.table); },
        [this, scope](const Result<Ranking>& ranking) {
            if (!ranking && scope.steps) // Those of MindSpore or a watched job may lack single calls.
                return askForRanking({scope.ranks});
            m_rankingCard->setVisible(ranking.has_value());
            if (!ranking)
                return;
            m_rankingTitle->setText(tr("Top operators by %1").arg(inSentence(ranking->measureTitle)));
            m_rankingChart->setData(ranking->chart);
        });
}

void LiveView::showSteps(Result<StepFigures> figures)
{
    m_steps = figures ? std::optional(std::move(*figures)) : std::nullopt;
    if (!m_steps) {
        m_stepTile->showFigure(tr("Step time"), "–", tr("No steps yet"));
        return m_stepsPlace->showError(tr("No steps"), figures.error());
    }
    const ChartData& chart = m_steps->leadingChart();
    m_stepTile->showFigure(tr("Step time"), m_steps->typical().shown(tables::stepSummary.period),
                           tr("Median; the last took %1").arg(formatDuration(chart.bars.back().total())));
    m_stepsTitle->setText(tr("The newest %n step(s)", nullptr, static_cast<int>(chart.bars.size())));
    m_stepsPlace->showContent();
    m_stepsChart->setData(chart);
    m_stepsChart->setSelection(m_steps->barsOf(session().scope()));
}

void LiveView::showCounters(const Scope& newest, const Result<TablePtr>& found)
{
    m_countersCard->setVisible(found && (*found)->rowCount() > 0);
    if (m_countersCard->isHidden())
        return;
    const Table& counters = **found;
    for (int row = 0; row < static_cast<int>(counters.rowCount()); ++row) {
        const QString name = counters[row].text(tables::counters.name);
        if (row == m_counterChoice->count())
            m_counterChoice->addItem(name);
        m_counterChoice->setItemText(row, name);
    }
    while (m_counterChoice->count() > static_cast<int>(counters.rowCount()))
        m_counterChoice->removeItem(m_counterChoice->count() - 1);
    if (!m_hasChosenCounter)
        m_counterChoice->setCurrentIndex(static_cast<int>(CounterChart::liveliestRow(counters)));
    // Memory swings within each step, which over the whole history would be one solid block.
    const TableRow counter = counters[m_counterChoice->currentIndex()];
    Scope scope{newest.ranks};
    if (newest.steps && counter[tables::counters.unit].text() == "bytes")
        scope.steps = StepRange{std::max(newest.steps->first, newest.steps->last - 9), newest.steps->last};
    m_counterChart->showCounter(counter, scope);
}

void LiveView::showFlow()
{
    const LiveUpdater& live = *session().live();
    const RankFacts& facts = session().facts();
    m_overheadTile->setVisible(facts.profilingOverhead.has_value());
    m_overheadTile->showFigure(tr("Overhead"), formatPercent(facts.profilingOverhead.value_or(0)),
                               tr("Of profiling, since attaching"));
    m_rateTile->showFigure(tr("Data rate"), tr("%1/s").arg(formatBytes(std::llround(live.bytesPerSecond()))),
                           tr("%1 in all").arg(formatBytes(live.status().bytes)));
    std::int64_t losses = 0;
    for (const Warning& warning : facts.warnings.all())
        losses +=
            warning.kind == WarningKind::LostPackets || warning.kind == WarningKind::DroppedWindows ? warning.count : 0;
    m_lossTile->showFigure(tr("Dropped data"), formatCount(losses),
                           losses == 0 ? tr("Nothing was dropped") : tr("See the warnings"));
    m_historyTile->showFigure(
        tr("Events kept"), formatCount(facts.slices),
        tr("The newest, up to %1").arg(formatCount(session().settings().integer("live.history_events"))));
    if (facts.slices > 0 || facts.steps || session().offers(tables::counters) || session().offers(tables::operators))
        m_place->showContent();
    else if (live.status().phase == live::SourceStatus::Running)
        m_place->showMessage(tr("No steps or operators so far"), live.status().text, "live");
    else
        m_place->showMessage(live.status().phase == live::SourceStatus::Ended ? tr("Nothing arrived")
                                                                              : tr("Waiting for data"),
                             live.status().text, "live");
}

} // namespace oplens
