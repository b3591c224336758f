#include "ui/views/whatif/whatifview.h"

#include "core/analysis/tables/replay.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/whatif/changelist.h"
#include "ui/views/whatif/presetlist.h"
#include "ui/views/whatif/targetchooser.h"

#include <QJsonArray>

namespace oplens {
namespace {

Hue hueOfPathKind(const QString& kind)
{
    static const QMap<QString, Hue> hues{{"kernel", Hue::Compute},     {"communication", Hue::Communication},
                                         {"copy", Hue::Memory},        {"input", Hue::Input},
                                         {"operator", Hue::Optimizer}, {"call", Hue::Host},
                                         {"host", Hue::Other}};
    return hues.value(kind, Hue::Idle);
}

/// A bar for each table. Kinds without a colour of their own, which are all waits, share a series.
ChartData chartOfPaths(const QList<std::pair<QString, TablePtr>>& titlesAndKinds)
{
    const auto& of = tables::criticalKinds;
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    for (const auto& [title, kinds] : titlesAndKinds) {
        ChartData::Bar& bar =
            chart.bars.emplace_back(ChartData::Bar{title, std::vector<std::int64_t>(chart.series.size())});
        QStringList lines;
        for (const TableRow& kind : kinds->rows()) {
            const Hue hue = hueOfPathKind(kind.text(of.kind));
            const std::size_t series =
                std::ranges::find(chart.series, hue, &ChartData::Series::hue) - chart.series.begin();
            if (series == chart.series.size())
                chart.series.push_back(
                    {hue == Hue::Idle ? WhatIfView::tr("Latencies and waits") : kind.shown(of.title), hue});
            bar.values.resize(chart.series.size());
            bar.values[series] += kind.integer(of.critical);
            lines << kind.shown(of.title) + ": " + kind.shown(of.critical);
        }
        bar.toolTip = lines.join('\n');
    }
    chart.bars.front().values.resize(chart.series.size());
    return chart;
}

QString sentenceOnThroughput(const TableRow& summary)
{
    const auto& of = tables::whatIfSummary;
    if (summary.has(of.predictedSamples))
        return WhatIfView::tr("Throughput goes from %1 to %2 samples a second.")
            .arg(summary.shown(of.samplesPerSecond), summary.shown(of.predictedSamples));
    return summary.has(of.predictedIterations)
             ? WhatIfView::tr("Throughput goes from %1 to %2 iterations a second.")
                   .arg(summary.shown(of.iterationsPerSecond), summary.shown(of.predictedIterations))
             : QString();
}

QString sentenceOnPrediction(const TableRow& summary)
{
    constexpr double leastPercent = 0.05;
    const auto& of = tables::whatIfSummary;
    const double percent = summary.real(of.gainPercent);
    if (std::abs(percent) < leastPercent)
        return WhatIfView::tr("A step would still take %1.").arg(summary.shown(of.period));
    return (percent > 0 ? WhatIfView::tr("A step would take %1 instead of %2, or %3 less.")
                        : WhatIfView::tr("A step would take %1 instead of %2, or %3 more."))
        .arg(summary.shown(of.predictedPeriod), summary.shown(of.period), formatPercent(std::abs(percent)));
}

} // namespace

WhatIfView::WhatIfView(Session& session)
    : ViewWithoutSearch(session)
    , m_answer(named("prediction", makeParagraph({}, TextStyle::Title)))
    , m_limit(makeSentence("limit"))
    , m_assumptions(makeSentence("assumptions"))
    , m_chart(named("pathChart", new ChartWidget(tr("The critical path of a step"))))
    , m_changes(new ChangeList)
    , m_presets(new PresetList(*m_changes))
    , m_chooser(new TargetChooser(session))
    , m_pathSentence(makeSentence("pathSentence"))
    , m_table(named("pathTable", new SortedTable(session.services().config, tr("On the critical path"))))
{
    m_chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_chart->setFixedHeight(5 * fontMetrics().height());
    const Block chart = Block(m_chart).introducedBy(m_assumptions).introducedBy(m_limit).introducedBy(m_answer);
    const Block path = titledCard(makeHeading(tr("On the critical path")), m_pathSentence, m_table);
    m_place = new Placeholder(inColumn({inCard(inColumn({m_answer, m_limit, chart, m_assumptions}, 4)),
                                        {inSplitter(Qt::Horizontal, {{buildChangesCard(), 1}, {path, 2}}), 1}},
                                       gutter));
    declare({m_place});
    setFocusProxy(m_table);

    connect(m_changes, &ChangeList::changed, this, [this] {
        // A slider sends many values. Starting afresh for each would show none of them on a large job.
        m_areChangesNewer = m_job.isRunning();
        if (!m_areChangesNewer)
            isVisible() ? predict() : invalidate();
    });
    connect(m_chooser, &TargetChooser::chosen, this, [this](const replay::Target& target) { halve(target.text()); });
    connect(m_table, &TableView::rowActivated, this,
            [this](std::uint32_t row) { halve((*m_table->content().table)[row].text(tables::typicalPath.change)); });
}

Block WhatIfView::buildChangesCard()
{
    QToolButton* reset = named("resetChanges", makeToolButton(tr("Reset"), "link"));
    connect(reset, &QToolButton::clicked, m_changes, &ChangeList::clear);
    QWidget* controls = makeScrollArea(makeColumn({m_presets, m_chooser, m_changes, {}}, gutter));
    controls->setMinimumWidth(24 * fontMetrics().height() * 3 / 4);
    return Block::showing(makeCard(makeColumn({makeRow({{makeHeading(tr("Changes")), 1}, reset}), {controls, 1}})),
                          [this] { return describeChanges(); });
}

ViewContent WhatIfView::describeChanges() const
{
    FactList::Facts changes;
    for (const replay::NamedChange& change : m_changes->changes()) {
        if (const QString preset = m_presets->titleOf(change.text()); !preset.isEmpty())
            changes.emplace_back(tr("Assumed"), preset);
        else if (change.target.kind == replay::Target::Gpu)
            changes.emplace_back(tr("GPU"), change.target.name);
        else
            changes.emplace_back(ChangeList::titleOf(change.target), ChangeList::titleOf(change.factor));
    }
    ViewContent content;
    for (const auto& [title, facts] :
         {std::pair(tr("Changes"), changes), std::pair(tr("Each alone"), m_presets->gains())}) {
        if (!facts.empty())
            content.parts.push_back({title, {}, facts});
    }
    return content;
}

void WhatIfView::setChanges(const QStringList& words)
{
    m_changes->clear();
    for (const QString& word : words) {
        if (const auto change = replay::NamedChange::parse(word))
            m_changes->add(*change);
    }
}

void WhatIfView::halve(const QString& target)
{
    if (const auto change = replay::NamedChange::parse(target + "=0.5")) {
        m_changes->add(*change);
        m_changes->focusOn(change->target);
    }
}

void WhatIfView::reveal(const Destination& destination)
{
    if (destination.name.isEmpty())
        return;
    setChanges(destination.name.split('\n'));
    if (!m_changes->changes().empty())
        m_changes->focusOn(m_changes->changes().front().target);
}

QJsonObject WhatIfView::state() const
{
    return {{"changes", QJsonArray::fromStringList(m_changes->words())}};
}

void WhatIfView::restore(const QJsonObject& state)
{
    setChanges(state["changes"].toVariant().toStringList());
}

void WhatIfView::refresh()
{
    predict();
    m_presets->ask(Asker(session()).bySteps());
    m_chooser->refresh();
}

void WhatIfView::predict()
{
    m_areChangesNewer = false;
    const Query query{.changes = m_changes->words()};
    m_job.start(
        [asker = Asker(session()).bySteps(), query](Task& task) -> Result<Outcome> {
            OPLENS_LET(recordedKinds, asker.table(tables::criticalKinds, task));
            OPLENS_LET(summary, asker.table(tables::whatIfSummary, task, query));
            OPLENS_LET(kinds, asker.table(tables::criticalKinds, task, query));
            OPLENS_LET(path, asker.table(tables::typicalPath, task, query));
            return Outcome{summary, recordedKinds, kinds, path};
        },
        [this, isChanged = !query.changes.isEmpty()](const Result<Outcome>& outcome) {
            if (outcome && outcome->summary->rowCount() > 0 && outcome->recordedKinds->rowCount() > 0) {
                showAnswer(*outcome, isChanged);
            } else if (outcome) {
                m_place->showMessage(tr("No steps to replay"),
                                     tr("No step in this scope has individual calls recorded."));
            } else if (isChanged) { // The controls stay, so that the change can be taken back.
                m_answer->setText(tr("There is no prediction for these changes."));
                m_limit->setText(outcome.error().message);
                m_assumptions->setText({});
                m_chart->setData({});
                m_place->showContent();
            } else {
                m_place->showError(tr("No steps to replay"), outcome.error());
            }
            if (m_areChangesNewer)
                predict();
        });
}

void WhatIfView::showAnswer(const Outcome& outcome, bool isChanged)
{
    const TableRow summary(*outcome.summary, 0);
    m_answer->setText(isChanged ? sentenceOnPrediction(summary)
                                : tr("A step takes %1.").arg(summary.shown(tables::whatIfSummary.period)));
    QString limit;
    if (outcome.kinds->rowCount() > 0) {
        const auto& of = tables::criticalKinds;
        const TableRow largest(*outcome.kinds, 0);
        limit = (isChanged ? tr("%2 of the critical path would then be %1, and the largest part of that is %3.")
                           : tr("%2 of the critical path is %1, and the largest part of that is %3."))
                    .arg(inSentence(largest.shown(of.title)), largest.shown(of.percent),
                         largest.text(of.shortName).left(80));
    }
    m_limit->setText(sentencesOf({isChanged ? sentenceOnThroughput(summary) : QString(), limit}));
    m_assumptions->setText(sentencesOf({tr("The prediction replays the recorded steps. It assumes that everything else "
                                           "takes as long as it did under the profiler."),
                                        outcome.summary->note()}));
    QList<std::pair<QString, TablePtr>> bars{{tr("Recorded"), outcome.recordedKinds}};
    if (isChanged)
        bars.emplace_back(tr("Predicted"), outcome.kinds);
    m_chart->setData(chartOfPaths(bars));
    showPath(outcome.path);
    m_place->showContent();
}

void WhatIfView::showPath(const TablePtr& path)
{
    const auto& of = tables::typicalPath;
    m_pathSentence->setText(tr("Only time on the critical path makes a step longer."),
                            tr("Double-click a row to see what making it faster would gain."));
    const bool hasRanks = session().profile()->rankIds().size() > 1;
    const Fields shown{of.name, of.title, of.critical, hasRanks ? of.rank : of.percent, of.total};
    const Fields optional{hasRanks ? of.percent : of.rank};
    m_table->setRows({path, allRowsOf(*path), Sort{of.critical}, 0, of.shortName},
                     {"critical_path", shown, optional, of.analyser});
}

} // namespace oplens
