#include "ui/views/overview/overviewview.h"

#include "core/analysis/tables/derived.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/serving.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/devicetime.h"
#include "ui/views/common/stepkinds.h"
#include "ui/views/findings/topfindings.h"
#include "ui/views/overview/memorycard.h"
#include "ui/views/overview/verdict.h"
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
    const int count = static_cast<int>(steps.typical().integer(tables::stepSummary.steps));
    const TableRow first(*steps.table, 0);
    if (first.text(tables::stepTrace.evidence) == "whole" && count == 1)
        return OverviewView::tr("The whole recording");
    if (!steps.kind.isEmpty())
        return OverviewView::tr("%1: median of %n step(s)", nullptr, count).arg(steps.kind);
    if (first.text(tables::stepTrace.source) == "inferred")
        return OverviewView::tr("Median of %n inferred step(s)", nullptr, count);
    return count == 1 ? OverviewView::tr("One step") : OverviewView::tr("Median of %n step(s)", nullptr, count);
}

} // namespace

OverviewView::OverviewView(Session& session)
    : View(session)
    , m_caveat(named("caveat", makeParagraph({}, TextStyle::Problem)))
    , m_batchLink(named("setBatchSize", makeToolButton(tr("Set batch size"), "link")))
    , m_verdict(named("verdict", makeParagraph({}, TextStyle::Title)))
    , m_strip(named("stepStrip", new Strip(tr("Where the time goes"))))
    , m_verdictCard(inCard(inColumn({m_verdict, Block(m_strip).introducedBy(m_verdict)})))
    , m_details(new FactList(2))
{
    connect(m_batchLink, &QToolButton::clicked, &session, &Session::runSettingsRequested);
    m_timeTile = new Tile("stepTime");
    m_rateTile = new Tile("throughput", m_batchLink);
    m_deviceTile = new Tile("deviceBusy");
    m_topTile = new Tile("topShare");
    QLabel* runTitle = makeLabel(tr("This run"), TextStyle::Heading);
    const Block run = inCard(inColumn({runTitle, m_details, {}})).titledBy(runTitle);
    const Block tiles = inRow({{m_timeTile, 1}, {m_rateTile, 1}, {m_deviceTile, 1}, {m_topTile, 1}}, gutter);
    m_stepsCard = buildStepsCard();
    const Block charts = inRow({{m_stepsCard, 1}, {buildOperatorsCard(), 1}}, gutter).asWidget();
    charts->setMinimumHeight(18 * fontMetrics().height());
    m_place = new Placeholder(inColumn({tiles.introducedBy(m_caveat), {charts, 1}}, gutter));
    declare({inScrollArea(inColumn(
        {m_caveat, new MemoryCard(session), m_verdictCard, new TopFindings(session), {m_place, 1}, run}, gutter))});
    m_caveat->hide();
    m_batchLink->hide();
    m_verdictCard->hide();
}

Block OverviewView::buildStepsCard()
{
    m_stepsTitle = makeHeading(tr("Steps by phase"));
    m_stepsSentence = makeParagraph({}, TextStyle::Muted);
    m_stepsChart = named("stepsChart", new ChartWidget(tr("Steps by phase")));
    m_stepsPlace = new Placeholder(chartWithSentence(m_stepsSentence, m_stepsChart));
    QToolButton* more = makeToolButton(tr("All steps"), "link");
    auto* choose = new QPushButton(tr("Choose a range as the step…"));
    m_stepsPlace->actions()->addWidget(choose);
    for (QAbstractButton* button : std::initializer_list<QAbstractButton*>{more, choose})
        connect(button, &QAbstractButton::clicked, this, [this] { session().jump({"steps"}); });
    connect(m_stepsChart, &ChartWidget::chosen, this,
            [this](int first, int last) { session().setSteps(stepsOfBars(*m_steps->table, first, last)); });
    connect(m_stepsChart, &ChartWidget::activated, this, [this](int bar) {
        session().jump({.view = "timeline", .time = m_steps->timeOf(static_cast<std::size_t>(bar))});
    });
    const auto offerWhatExists = [this, more, choose] {
        more->setVisible(session().offers(tables::stepTrace));
        choose->setVisible(session().offers(tables::sliceTotals));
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
    m_rankingChart = named("rankingChart", new ChartWidget(tr("Top operators")));
    m_rankingPlace = new Placeholder(chartWithSentence(m_rankingSentence, m_rankingChart));
    QToolButton* more = makeToolButton(tr("Show all"), "link");
    const auto openRow = [this](const QString& name) {
        session().jump({.view = m_rankedAnalyser == tables::kernels.analyser ? "kernels" : "operators",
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
        connect(open, &QPushButton::clicked, this, [this, id = type.id] { session().jump({id}); });
        m_place->actions()->addWidget(open);
    }
    m_place->showMessage(
        tr("No times were recorded"),
        sentencesOf({tr("This profile has neither steps nor operators."),
                     titles.isEmpty() ? QString() : tr("Its data is in these views: %1.").arg(titles.join(", "))}));
}

void OverviewView::refresh()
{
    m_place->setVisible(!MemoryCard::standsAlone(session()));
    if (session().live() || session().offers(tables::operators) || session().offers(tables::sliceTotals)
        || session().offers(tables::stepTrace))
        m_place->showContent();
    else
        showWhatThereIs();
    m_stepsJob.start(
        [asker = Asker(session())](Task& task) { return StepFigures::ask(asker.wholeRun(), asker.scope(), task); },
        [this](Result<StepFigures> figures) {
            m_steps = figures ? std::optional(std::move(*figures)) : std::nullopt;
            showHeadlines();
            m_stepsCard->setVisible(!m_steps || m_steps->table->rowCount() > 1
                                    || session().live()); // The strip shows one.
            if (!m_steps)
                return m_stepsPlace->showError(tr("No steps"), figures.error());
            m_stepsTitle->setText(m_steps->leadingTitle());
            m_stepsSentence->setText(m_steps->sentence);
            m_stepsPlace->showContent();
            m_stepsChart->setData(m_steps->leadingChart());
            m_stepsChart->setSelection(m_steps->barsOf(session().scope()));
        });
    const Asker asker(session());
    m_verdictJob.start([asker](Task& task) { return Verdict::ask(asker, task); },
                       [this](const Result<Verdict>& verdict) {
                           m_verdictCard->setVisible(verdict && !verdict->sentence.isEmpty());
                           m_verdict->setText(verdict ? verdict->sentence : QString());
                           m_strip->setPieces(verdict ? verdict->pieces : std::vector<Strip::Piece>());
                       });
    asker.ask(m_servingJob, tables::servingKinds, [this](const Result<TablePtr>& kinds) {
        m_serving = kinds.value_or(nullptr);
        showHeadlines();
    });
    asker.ask(m_deviceTimeJob, tables::deviceTotal, [this](const Result<TablePtr>& total) {
        m_devices = total && (*total)->rowCount() > 0 ? *total : nullptr;
        showHeadlines();
    });
    const bool hasOnlySlices = !session().offers(tables::operators) && session().offers(tables::sliceTotals);
    askForRanking(hasOnlySlices ? TableName(tables::sliceTotals) : TableName(tables::operators));

    const Scope& scope = asker.scope();
    asker.in({scope.ranks, scope.steps, scope.time})
        .ask(m_summaryJob, tables::summary, [this](const Result<TablePtr>& summary) {
            m_summary = summary.value_or(nullptr);
            showHeadlines();
        });
    asker.ask(m_detailsJob, tables::runDetails, [this](const Result<TablePtr>& details) {
        FactList::Facts facts;
        for (const TableRow& row : details ? (*details)->rows() : std::vector<TableRow>())
            facts.emplace_back(row.shown(tables::runDetails.name), row.shown(tables::runDetails.value));
        if (const std::size_t ranks = session().profile()->rankIds().size(); ranks > 1)
            facts.emplace_back(tr("Ranks found"), QString::number(ranks));
        m_details->setFacts(facts);
    });
}

void OverviewView::askForRanking(const TableName& ranked)
{
    session().ask(
        m_rankingJob, session().request(ranked), [](Answer& answer) { return Ranking(answer.table); },
        [this, ranked](const Result<Ranking>& ranking) {
            m_rankedAnalyser = ranked.analyser;
            if (ranking && ranking->unattributedPercent > 50)
                return askForRanking(tables::kernels);
            if (ranking && !ranking->chart.bars.empty())
                return showRanking(*ranking);
            ranking
                ? m_rankingPlace->showMessage(tr("No operators"), tr("Nothing matches the current scope and search."))
                : m_rankingPlace->showError(tr("No operators"), ranking.error());
            m_topTile->showFigure(tr("Top operator"), "–", tr("None in this scope"));
        });
}

void OverviewView::showRanking(const Ranking& ranking)
{
    const bool isOperators = m_rankedAnalyser == tables::operators.analyser;
    const bool isKernels = m_rankedAnalyser == tables::kernels.analyser;
    m_rankingTitle->setText((isOperators ? tr("Top operators by %1")
                             : isKernels ? tr("Top kernels by %1")
                                         : tr("Top slices by %1"))
                                .arg(inSentence(ranking.measureTitle)));
    const bool isOfDevice = isKernels || ranking.measure == columns::device;
    m_rankingSentence->setText(sentencesOf(
        {isKernels ? tr("Most device work belongs to no operator, so look at the kernels instead.") : QString(),
         ranking.sentence,
         isOfDevice ? tr("This total covers all streams, inside and outside the steps.") : QString()}));
    m_rankingPlace->showContent();
    m_rankingChart->setData(ranking.chart);
    m_topTile->showFigure(isOperators ? tr("Top operator")
                          : isKernels ? tr("Top kernel")
                                      : tr("Top slice"),
                          displayText(ranking.topPercent, Quantity::Percent), ranking.chart.bars[0].label);
}

bool OverviewView::showTokenRate()
{
    const auto& of = tables::servingKinds;
    const StepKinds kinds(m_serving.get(), {});
    if (kinds.chosen.isEmpty() || !(*m_serving)[kinds.row].has(of.tokensPerSecond))
        return false;
    m_rateTile->showFigure(tr("Throughput"), (*m_serving)[kinds.row].shown(of.tokensPerSecond),
                           tr("Tokens a second, in %1 steps").arg(steptable::kindInWords(kinds.chosen.toStdString())));
    return true;
}

void OverviewView::showHeadlines()
{
    if (m_summaryJob.isRunning() || m_stepsJob.isRunning() || m_deviceTimeJob.isRunning() || m_servingJob.isRunning())
        return;
    const auto summary = [this](const Field& field) { return m_summary ? m_summary->at(0, field) : Value(); };
    m_caveat->setText(caveatOf(session().facts().warnings, m_steps && m_steps->isMuchUnrecorded));
    m_caveat->setVisible(!m_caveat->text().isEmpty());
    const auto& of = tables::stepSummary;
    const bool hasSteps = m_steps && m_steps->typical().integer(of.period) > 0;
    const std::int64_t batchSize = session().settings().integer("batch_size");
    const bool hasTokens = showTokenRate();
    m_batchLink->setVisible(hasSteps && batchSize == 0 && !hasTokens);

    if (hasSteps) {
        m_timeTile->showFigure(tr("Step time"), m_steps->typical().shown(of.period), captionOfSteps(*m_steps));
        if (!hasTokens)
            m_rateTile->showFigure(
                tr("Throughput"),
                m_steps->typical().shown(batchSize > 0 ? of.samplesPerSecond : of.iterationsPerSecond),
                batchSize > 0              ? tr("Samples a second, in batches of %1").arg(batchSize)
                : m_steps->hasIterations() ? tr("Iterations a second")
                                           : tr("Steps a second"));
    } else {
        const Value span = summary(tables::summary.span);
        m_timeTile->showFigure(tr("Recorded time"), displayText(span, Quantity::Duration),
                               span.isNull() ? tr("Only totals were recorded")
                                             : tr("From the first to the last event"));
        m_rateTile->showFigure(tr("Throughput"), "–", tr("Needs steps"));
    }

    if (m_devices)
        m_deviceTile->showFigure(tr("Device busy"), (*m_devices)[0].shown(tables::deviceTotal.busyPercent),
                                 deviceTimeBasis(*m_devices, m_steps ? m_steps->besides : QString()));
    else if (const Value slices = summary(tables::summary.slices);
             slices.isTrue() && !session().offers(tables::kernels))
        m_deviceTile->showFigure(tr("Timed events"), displayText(slices, Quantity::Count),
                                 tr("None of them is device work"));
    else
        m_deviceTile->showFigure(tr("Device busy"), "–", tr("Needs single calls"));
}

} // namespace oplens
