#include "ui/views/steps/stepsview.h"

#include "core/analysis/analysers/derived/derived.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/steps.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/devicetime.h"
#include "ui/views/steps/lanechart.h"
#include "ui/views/steps/steppicker.h"

#include <QStackedWidget>

namespace oplens {

StepsView::StepsView(Session& session)
    : View(session)
    , m_pages(new QStackedWidget)
    , m_picker(new StepPicker(session))
    , m_side(new Segments({{"causes", tr("Causes")},
                           {"host", tr("Host")},
                           {"device", tr("Device")},
                           {"device_time", tr("Device time")}}))
    , m_change(named("defineSteps", makeToolButton(tr("Define steps…"), "link")))
    , m_title(makeHeading())
    , m_sentence(named("stepSentence", makeParagraph({}, TextStyle::Muted)))
    , m_chart(named("stepChart", new ChartWidget(tr("Steps by phase"))))
    , m_lanesTitle(makeHeading())
    , m_lanes(new LaneChart)
    , m_table(named("stepTable", new SortedTable(session.services().config, tr("Steps"))))
{
    m_side->markAsSections();
    m_change->setToolTip(tr("Choose another way to find the steps, such as a repeated range"));
    const Block figures = buildFigures();
    m_pages->addWidget(figures.widget);
    m_pages->addWidget(m_picker);
    declare({Block::holding(m_pages, {figures, m_picker})});

    connect(m_change, &QToolButton::clicked, this, [this] {
        m_picker->offer({});
        m_pages->setCurrentWidget(m_picker);
    });
    connect(m_picker, &StepPicker::finished, this, &StepsView::invalidate);
    connect(m_side, &Segments::chosen, this, [this] {
        m_hasChosenSide = true;
        showFigures();
    });
    connect(m_chart, &ChartWidget::chosen, this,
            [this](int first, int last) { this->session().setSteps(stepsOfBars(*shownSteps(), first, last)); });
    connect(m_chart, &ChartWidget::activated, this, &StepsView::openOnTimeline);
    connect(m_table, &TableView::rowActivated, this, &StepsView::openOnTimeline);
    connect(m_table, &TableView::picked, this, [this] {
        const std::vector<std::uint32_t> rows = m_table->selectedRows();
        const auto steps = rows.empty()
                             ? std::nullopt
                             : std::optional(stepsOfBars(*shownSteps(), static_cast<int>(std::ranges::min(rows)),
                                                         static_cast<int>(std::ranges::max(rows))));
        m_isPicking = steps != this->session().scope().steps;
        this->session().setSteps(steps);
    });
}

Block StepsView::buildFigures()
{
    m_lanesCard = inCard(inColumn({m_lanesTitle, {inScrollArea(inColumn({m_lanes, {}})), 1}})).titledBy(m_lanesTitle);
    Block all = inSplitter(Qt::Vertical, {{titledCard(m_title, m_sentence, m_chart, {m_change, m_side}), 10},
                                          {m_lanesCard, 11},
                                          {tableCard(m_table), 7}});
    m_lanesCard->hide();
    m_side->hide();
    return all;
}

void StepsView::refresh()
{
    m_change->setVisible(session().offers(tables::sliceTotals));
    m_job.start(
        [asker = Asker(session())](Task& task) { return StepFigures::ask(asker.wholeRun(), asker.scope(), task); },
        [this](Result<StepFigures> figures) {
            if (!figures) {
                m_picker->offer(figures.error().message);
                return m_pages->setCurrentWidget(m_picker);
            }
            m_figures = std::move(*figures);
            m_pages->setCurrentIndex(0);
            if (!m_hasChosenSide)
                m_side->setCurrent(m_figures->causeChart ? "causes" : "host");
            showFigures();
        });
    askForLanes();
}

bool StepsView::showsDevice() const
{
    return m_figures->deviceChart && m_side->current() == "device";
}

bool StepsView::showsCauses() const
{
    return m_figures->causeChart && m_side->current() == "causes";
}

void StepsView::showFigures()
{
    QStringList sides{"host"};
    if (m_figures->causeChart)
        sides << "causes";
    if (m_figures->deviceChart)
        sides << "device";
    if (session().offers(tables::deviceTime))
        sides << "device_time";
    m_side->offerOnly(sides);
    m_side->setVisible(sides.size() > 1);
    if (m_side->current() == "device_time")
        return showDeviceTime();
    m_deviceTimeJob.cancel();
    m_deviceTime.reset();
    if (showsDevice()) {
        m_title->setText(tr("Launched work by phase"));
        m_sentence->setText(tr("The device work that each step launched, whenever it ran. These are not step times."));
        m_chart->setData(*m_figures->deviceChart);
    } else if (m_figures->causeChart && !showsCauses()) {
        m_title->setText(tr("The host's marks by phase"));
        m_sentence->setText(tr("What the host did in each step. The device may finish a step later, so these are not "
                               "always the step times."));
        m_chart->setData(m_figures->hostChart);
    } else {
        m_title->setText(m_figures->leadingTitle());
        m_sentence->setText(m_figures->sentence);
        m_chart->setData(m_figures->leadingChart());
    }
    m_chart->setSelection(m_figures->barsOf(session().scope()));
    // A table that is being selected in has the same rows already, and must keep its anchor.
    if (!std::exchange(m_isPicking, false))
        showTable();
}

void StepsView::showDeviceTime()
{
    Request request = session().request(tables::deviceTime, {.groupBy = "step"});
    request.scope = {request.scope.ranks};
    session().ask(
        m_deviceTimeJob, request,
        [](Answer& answer) {
            return std::tuple(answer.table, deviceTimeChart(answer.table),
                              deviceTimeSentence(derived::deviceTotal(*answer.table)));
        },
        [this](auto figures) {
            if (!figures)
                return m_sentence->setText(figures.error().message);
            auto& [table, chart, sentence] = *figures;
            m_deviceTime = table;
            m_title->setText(tr("What the device does during each step"));
            m_sentence->setText(sentence);
            m_chart->setData(std::move(chart));
            m_chart->setSelection(barsOfSteps(*table, session().scope()));
            if (!std::exchange(m_isPicking, false))
                showTable();
        });
}

const TablePtr& StepsView::shownSteps() const
{
    return m_deviceTime ? m_deviceTime : m_figures->table;
}

TableView::Layout StepsView::phaseLayout() const
{
    const auto& of = tables::stepTrace;
    TableView::Layout layout{showsDevice()   ? "device_steps"
                             : showsCauses() ? "step_times"
                                             : "steps",
                             {of.step, of.network, of.kind, of.period},
                             {of.start, of.begin, of.deviceSpan}};
    (showsCauses() ? layout.shown : layout.optional) << of.pace << of.gap;
    // The phases follow the time that they add up to.
    layout.shown << (showsDevice() ? of.deviceBusy : of.duration);
    for (const tables::StepPhase& phase : tables::stepPhases)
        (showsCauses() ? layout.optional : layout.shown) << (showsDevice() ? phase.device : phase.host);
    layout.optional << (showsDevice() ? of.duration : of.deviceBusy);
    layout.shown << of.samplesPerSecond;
    (m_figures->hasIterations() ? layout.shown : layout.optional) << of.iteration;
    layout.shown << of.warmUp << of.outlier << of.partial << of.profiled;
    layout.optional << of.collecting;
    return layout;
}

void StepsView::showTable()
{
    const Table& table = *shownSteps();
    const auto& of = tables::deviceTime;
    const TableView::Layout deviceTime{
        "device_time",
        {of.step, of.span, of.compute, of.communication, of.memory, of.idle, of.overlap, of.busyPercent},
        {of.start, of.overlapPercent},
        of.analyser};
    m_table->setRows({shownSteps(), allRowsOf(table), Sort{of.step, true}, session().facts().origin},
                     withoutBlankColumns(m_deviceTime ? deviceTime : phaseLayout(), table));
    const auto& steps = session().scope().steps;
    m_table->selectWhere([&](std::uint32_t row) { return steps && steps->contains(table[row].integer(of.step)); });
}

void StepsView::askForLanes()
{
    const auto steps = session().scope().steps;
    const bool isOneStep = steps && steps->first == steps->last;
    const Asker asker = Asker(session()).in({session().scope().ranks, isOneStep ? steps : std::nullopt});
    asker.ask(m_lanesJob, tables::stepLanes, [this, steps, isOneStep](const Result<TablePtr>& lanes) {
        m_lanesCard->setVisible(lanes.has_value());
        if (!lanes)
            return;
        m_lanesTitle->setText(isOneStep ? tr("Inside step %1").arg(steps->first)
                                        : tr("Inside the average step of the run"));
        m_lanes->setTable(*lanes);
        // A few lanes leave the room to the chart and the table.
        m_lanesCard->setMaximumHeight(m_lanes->height() + m_lanesTitle->sizeHint().height() + 3 * gutter);
    });
}

void StepsView::openOnTimeline(std::size_t row)
{
    const TableRow step(*shownSteps(), row);
    const Nanos start = step.integer(columns::start);
    session().jump({.view = "timeline",
                    .time = m_deviceTime ? Interval{start, start + step.integer(tables::deviceTime.span)}
                                         : m_figures->timeOf(row)});
}

} // namespace oplens
