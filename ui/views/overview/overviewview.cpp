#include "ui/views/overview/overviewview.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/devicetime.h"
#include "ui/views/findings/topfindings.h"
#include "ui/views/views.h"

namespace oplens {
namespace {

Block chartWithSentence(Sentence* sentence, ChartWidget* chart)
{
    return inColumn({sentence, {chart, 1}}).introducedBy(sentence);
}

/// These put the step time or the device's share itself in doubt, so they stand beside them, also in a picture.
QString caveatOf(const Warnings& warnings, bool isMuchUnrecorded)
{
    QStringList sentences;
    for (const Warning& warning : warnings.all()) {
        if (warning.kind == WarningKind::OutdatedDigest
            || (warning.kind == WarningKind::IncompleteCapture && isMuchUnrecorded))
            sentences << OverviewView::tr("%1. %2").arg(warning.title(), warning.explanation());
    }
    return sentencesOf(sentences);
}

QString captionOfSteps(const StepFigures& steps)
{
    const int count = static_cast<int>(steps.count);
    if (steps.table->at(0, u"evidence").text() == "whole" && count == 1)
        return OverviewView::tr("The whole recording");
    if (!steps.kind.isEmpty())
        return OverviewView::tr("%1: median of %n step(s)", nullptr, count).arg(steps.kind);
    if (steps.areInferred())
        return OverviewView::tr("Median of %n inferred step(s)", nullptr, count);
    return count == 1 ? OverviewView::tr("One step") : OverviewView::tr("Median of %n step(s)", nullptr, count);
}

} // namespace

OverviewView::OverviewView(Session& session)
    : View(session)
    , m_caveat(makeParagraph({}, TextStyle::Problem))
    , m_batchLink(makeToolButton(tr("Set batch size"), "link"))
    , m_deviceTime(new DeviceTimeStrip)
    , m_deviceTimeCard(inCard(inRow({makeLabel(tr("Device time"), TextStyle::Heading), {m_deviceTime, 1}}, 2 * gutter)))
    , m_details(new FactList(2))
{
    m_batchLink->setObjectName("setBatchSize");
    connect(m_batchLink, &QToolButton::clicked, &session, &Session::runSettingsRequested);
    m_timeTile = new Tile("stepTime");
    m_rateTile = new Tile("throughput", m_batchLink);
    m_deviceTile = new Tile("deviceBusy");
    m_topTile = new Tile("topShare");
    QLabel* runTitle = makeLabel(tr("This run"), TextStyle::Heading);
    const Block run = inCard(inColumn({runTitle, m_details, {}})).titledBy(runTitle);
    const Block tiles = inRow({{m_timeTile, 1}, {m_rateTile, 1}, {m_deviceTile, 1}, {m_topTile, 1}}, gutter);
    const Block charts = inRow({{buildStepsCard(), 1}, {buildOperatorsCard(), 1}}, gutter);
    m_place =
        new Placeholder(inColumn({m_caveat, tiles.introducedBy(m_caveat), m_deviceTimeCard, {charts, 1}}, gutter));
    declare({{m_place, 1}, inRow({{new TopFindings(session), 1}, {run, 1}}, gutter)}, gutter);
    m_caveat->setObjectName("caveat");
    m_caveat->hide();
    m_batchLink->hide();
    m_deviceTimeCard->hide();
}

Block OverviewView::buildStepsCard()
{
    m_stepsTitle = makeHeading(tr("Steps by phase"));
    m_stepsSentence = makeParagraph({}, TextStyle::Muted);
    m_stepsChart = new ChartWidget(tr("Steps by phase"));
    m_stepsChart->setObjectName("stepsChart");
    m_stepsPlace = new Placeholder(chartWithSentence(m_stepsSentence, m_stepsChart));
    QToolButton* more = makeToolButton(tr("All steps"), "link");
    auto* choose = new QPushButton(tr("Choose a range as the step…"));
    m_stepsPlace->actions()->addWidget(choose);
    for (QAbstractButton* button : std::initializer_list<QAbstractButton*>{more, choose})
        connect(button, &QAbstractButton::clicked, this, [this] { emit session().navigationRequested({"steps"}); });
    connect(m_stepsChart, &ChartWidget::chosen, this,
            [this](int first, int last) { session().setSteps(stepsOfBars(*m_steps->table, first, last)); });
    connect(m_stepsChart, &ChartWidget::activated, this, [this](int bar) {
        emit session().navigationRequested(
            {.view = "timeline", .time = m_steps->timeOf(static_cast<std::size_t>(bar))});
    });
    const auto offerWhatExists = [this, more, choose] {
        more->setVisible(session().offers("step_trace"));
        choose->setVisible(session().offers("slice_totals"));
    };
    Block card = titledCard(m_stepsTitle, nullptr, m_stepsPlace, {more});
    connect(&session(), &Session::changed, this, offerWhatExists);
    offerWhatExists();
    return card;
}

Block OverviewView::buildOperatorsCard()
{
    m_rankingTitle = makeHeading(tr("Top operators"));
    m_rankingSentence = makeParagraph({}, TextStyle::Muted);
    m_rankingChart = new ChartWidget(tr("Top operators"));
    m_rankingChart->setObjectName("rankingChart");
    m_rankingPlace = new Placeholder(chartWithSentence(m_rankingSentence, m_rankingChart));
    QToolButton* more = makeToolButton(tr("Show all"), "link");
    const auto openRow = [this](const QString& name) {
        emit session().navigationRequested({.view = m_rankedAnalyser == "kernels" ? "kernels" : "operators",
                                            .analyser = m_rankedAnalyser,
                                            .name = name});
    };
    connect(more, &QToolButton::clicked, this, [openRow] { openRow({}); });
    const auto open = [this, openRow](int bar) { openRow(m_rankingChart->data().bars[bar].name); };
    connect(m_rankingChart, &ChartWidget::clicked, this, open);
    connect(m_rankingChart, &ChartWidget::activated, this, open);
    return titledCard(m_rankingTitle, nullptr, m_rankingPlace, {more});
}

void OverviewView::showWhatThereIs()
{
    clearLayout(m_place->actions());
    ViewRegistry views;
    registerViews(views);
    QStringList titles;
    for (const ViewType& type : views.types()) {
        if (type.id == "overview" || type.id == "findings" || !type.hasDataIn(session()))
            continue;
        auto* open = new QPushButton(icon(type.id), withoutMnemonics(titles.emplace_back(type.title)));
        open->setObjectName("open_" + type.id);
        connect(open, &QPushButton::clicked, this, [this, id = type.id] { emit session().navigationRequested({id}); });
        m_place->actions()->addWidget(open);
    }
    m_place->showMessage(
        tr("No times were recorded"),
        sentencesOf({tr("This profile has neither steps nor operators."),
                     titles.isEmpty() ? QString() : tr("What it has is under: %1.").arg(titles.join(", "))}));
}

void OverviewView::refresh()
{
    if (session().live() || session().offers("operators") || session().offers("slice_totals")
        || session().offers("step_trace"))
        m_place->showContent();
    else
        showWhatThereIs();
    m_stepsJob.start(
        [asker = Asker(session())](Task& task) { return StepFigures::ask(asker.wholeRun(), asker.scope(), task); },
        [this](Result<StepFigures> figures) {
            m_steps = figures ? std::optional(std::move(*figures)) : std::nullopt;
            showHeadlines();
            if (!m_steps)
                return m_stepsPlace->showError(tr("No steps"), figures.error());
            m_stepsTitle->setText(m_steps->leadingTitle());
            m_stepsSentence->setText(m_steps->sentence);
            m_stepsPlace->showContent();
            m_stepsChart->setData(m_steps->leadingChart());
            m_stepsChart->setSelection(m_steps->barsOf(session().scope()));
        });
    askForDeviceTime();
    askForRanking(session().offers("operators") || !session().offers("slice_totals") ? "operators" : "slice_totals");

    Request summary = session().request("summary");
    summary.scope.search = {};
    session().ask(m_summaryJob, summary, [this](const Result<Answer>& answer) {
        m_summary = answer ? answer->table : nullptr;
        showHeadlines();
    });
    session().ask(m_detailsJob, session().request("run_details"), [this](const Result<Answer>& answer) {
        FactList::Facts facts;
        for (std::size_t row = 0; answer && row < answer->table->rowCount(); ++row)
            facts.emplace_back(answer->table->shown(row, 0), answer->table->shown(row, 1));
        if (const std::size_t ranks = session().profile()->rankIds().size(); ranks > 1)
            facts.emplace_back(tr("Ranks found"), QString::number(ranks));
        m_details->setFacts(facts);
    });
}

void OverviewView::askForDeviceTime()
{
    session().ask(m_deviceTimeJob, session().request("device_time"), [this](const Result<Answer>& answer) {
        m_deviceTimeCard->setVisible(answer && answer->table->rowCount() > 0);
        if (answer)
            m_deviceTime->setTable(*answer->table);
        m_devices = answer ? answer->table : nullptr;
        showHeadlines();
    });
}

void OverviewView::askForRanking(const QString& analyser)
{
    session().ask(
        m_rankingJob, session().request(analyser), [](Answer& answer) { return Ranking(answer.table); },
        [this, analyser](const Result<Ranking>& ranking) {
            m_rankedAnalyser = analyser;
            if (ranking && ranking->unattributedPercent > 50)
                return askForRanking("kernels");
            if (ranking && !ranking->chart.bars.empty())
                return showRanking(analyser, *ranking);
            ranking
                ? m_rankingPlace->showMessage(tr("No operators"), tr("Nothing matches the current scope and search."))
                : m_rankingPlace->showError(tr("No operators"), ranking.error());
            m_topTile->showFigure(tr("Top operator"), "–", tr("None in this scope"));
        });
}

void OverviewView::showRanking(const QString& analyser, const Ranking& ranking)
{
    const bool isOperators = analyser == "operators";
    const bool isKernels = analyser == "kernels";
    m_rankingTitle->setText((isOperators ? tr("Top operators by %1")
                             : isKernels ? tr("Top kernels by %1")
                                         : tr("Top slices by %1"))
                                .arg(inSentence(ranking.measureTitle())));
    const bool isOfDevice = isKernels || ranking.measure == "device_ns";
    m_rankingSentence->setText(sentencesOf(
        {isKernels ? tr("Most device work has no operator, so the kernels tell more.") : QString(), ranking.sentence,
         isOfDevice ? tr("That is a sum over all streams, in and outside the steps.") : QString()}));
    m_rankingPlace->showContent();
    m_rankingChart->setData(ranking.chart);
    m_topTile->showFigure(isOperators ? tr("Top operator")
                          : isKernels ? tr("Top kernel")
                                      : tr("Top slice"),
                          displayText(ranking.topPercent, Quantity::Percent), ranking.chart.bars[0].label);
}

void OverviewView::showHeadlines()
{
    if (m_summaryJob.isRunning() || m_stepsJob.isRunning() || m_deviceTimeJob.isRunning())
        return;
    const auto summary = [this](QStringView column) { return m_summary ? m_summary->at(0, column) : Value(); };
    m_caveat->setText(caveatOf(session().facts().warnings, m_steps && m_steps->isMuchUnrecorded));
    m_caveat->setVisible(!m_caveat->text().isEmpty());
    const bool hasSteps = m_steps && m_steps->median > 0;
    const Settings settings = session().settings();
    const std::int64_t batchSize = settings.integer("batch_size");
    m_batchLink->setVisible(hasSteps && batchSize == 0);

    if (hasSteps) {
        m_timeTile->showFigure(tr("Step time"), formatDuration(m_steps->median), captionOfSteps(*m_steps));
        const double perSecond = 1e9 * static_cast<double>(m_steps->iterations) / static_cast<double>(m_steps->median);
        if (batchSize > 0)
            m_rateTile->showFigure(tr("Throughput"), formatReal(perSecond * static_cast<double>(batchSize)),
                                   tr("Samples a second, in batches of %1").arg(batchSize));
        else
            m_rateTile->showFigure(tr("Throughput"), formatReal(perSecond),
                                   m_steps->iterations > 1 ? tr("Iterations a second") : tr("Steps a second"));
    } else {
        m_timeTile->showFigure(tr("Recorded time"), displayText(summary(u"span_ns"), Quantity::Duration),
                               summary(u"span_ns").isNull() ? tr("Only totals were recorded")
                                                            : tr("From the first to the last event"));
        m_rateTile->showFigure(tr("Throughput"), "–", tr("Needs steps"));
    }

    showDeviceShare();
}

void OverviewView::showDeviceShare()
{
    const auto summary = [this](QStringView column) { return m_summary ? m_summary->at(0, column) : Value(); };
    if (m_devices && m_devices->rowCount() > 0)
        m_deviceTile->showFigure(tr("Device busy"), formatPercent(busyPercentOf(*m_devices)),
                                 deviceTimeBasis(*m_devices, m_steps ? m_steps->besides : QString()));
    else if (summary(u"slices").isTrue() && !session().offers("kernels"))
        m_deviceTile->showFigure(tr("Timed events"), displayText(summary(u"slices"), Quantity::Count),
                                 tr("None of them is device work"));
    else
        m_deviceTile->showFigure(tr("Device busy"), "–", tr("Needs single calls"));
}

} // namespace oplens
