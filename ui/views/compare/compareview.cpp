#include "ui/views/compare/compareview.h"

#include "core/analysis/tables/changes.h"
#include "core/analysis/tables/layers.h"
#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/factlist.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"
#include "ui/views/compare/baselinemenu.h"
#include "ui/views/compare/changefigures.h"
#include "ui/views/memory/memorychanges.h"

#include <QDir>

namespace oplens {
namespace {

/// Files of the same name are told apart by their folders.
QString nameBeside(const Run& run, const Run& other)
{
    return run.name == other.name ? QFileInfo(run.location).dir().dirName() + '/' + run.name : run.name;
}

/// The baseline is returned even if the comparison fails.
struct ComparedRuns {
    ProfilePtr base;
    Result<compare::Comparison> comparison;

    static Result<ComparedRuns> of(const Services& services, const QString& place, ProfilePtr base,
                                   const compare::Side& changed, const QString& grouping, Task& task)
    {
        if (!base) {
            OPLENS_LET(run, services.opener.findOne(place, services.config.effective(), task));
            OPLENS_LET(opened, Opener::open(run, services.config.effective(run.location), task));
            base = opened;
        }
        compare::Side before{base, changed.scope, services.settingsOf(base->run())};
        if (!std::ranges::binary_search(base->rankIds(), changed.scope.ranks.front()))
            before.scope.ranks.clear();
        return ComparedRuns{base,
                            compare::Comparison::of(services.analysers, before, changed, {.groupBy = grouping}, task)};
    }
};

QString stepsInWords(const compare::StepComparison& steps, std::int64_t count)
{
    if (steps.areWhole)
        return CompareView::tr("the whole recording");
    const compare::StepKind& kind = steps.typical().kind;
    const QString text = CompareView::tr("median of %n step(s)", nullptr, static_cast<int>(count));
    return kind == compare::StepKind() ? text : text + " · " + compare::labelOf(kind);
}

/// The tile shows the median of one kind, which need not be what decides.
QString verdictInWords(const compare::StepComparison& steps)
{
    using compare::Verdict;
    const compare::StepChange& step = steps.typical();
    if (!steps.verdict())
        return step.delta() ? CompareView::tr("cannot be compared") : CompareView::tr("needs a step time in both runs");
    if (steps.verdict() != step.ofMedian)
        return steps.verdict() == Verdict::Slower ? CompareView::tr("but other steps are slower")
                                                  : CompareView::tr("but other steps are faster");
    return step.delta() == 0                ? CompareView::tr("no change")
         : step.ofMedian == Verdict::Slower ? CompareView::tr("slower")
         : step.ofMedian == Verdict::Faster ? CompareView::tr("faster")
                                            : CompareView::tr("within the noise");
}

} // namespace

CompareView::CompareView(Session& session)
    : View(session)
    , m_baseTile(new Tile("baseTime", makeBaselineButton(tr("Replace"))))
    , m_newTile(new Tile("newTime"))
    , m_changeTile(new Tile("timeChange"))
    , m_verdict(named("stepVerdict", makeParagraph({})))
    , m_grouping(new Segments({{"name", tr("Operator")},
                               {"type", tr("Type")},
                               {"class", tr("Class")},
                               {"kernel", tr("Kernel")},
                               {"kernel_class", tr("Kernel class")},
                               {"layer", tr("Layer")},
                               {"layer_part", tr("Layer part")},
                               {"module", tr("Module")},
                               {"annotation", tr("Annotation")},
                               {"phase", tr("Phase")}}))
    , m_measure(new Segments({{"changes", tr("Host time")}, {"device", tr("Device time")}}))
    , m_sentence(makeSentence("changeSentence"))
    , m_chart(new ChartWidget(tr("Largest changes")))
    , m_table(named("changeTable", new SortedTable(session.services().config, tr("Changes"))))
    , m_settings(named("changedSettings", new FactList))
{
    m_settingsCard =
        titledCard(makeHeading(tr("Settings that differ")), nullptr, inScrollArea(inColumn({m_settings, {}})));
    const Block above = inSplitter(Qt::Horizontal, {{chartCard(m_sentence, m_chart), 3}, {m_settingsCard, 2}});
    m_changesPlace = new Placeholder(inSplitter(Qt::Vertical, {{above, 1}, {tableCard(m_table), 1}}));
    m_place = new Placeholder(inColumn({inRow({{m_baseTile, 1}, {m_newTile, 1}, {m_changeTile, 1}}),
                                        Block(m_verdict).introducedBy(m_verdict),
                                        inRow({m_grouping, {}, m_measure}),
                                        {m_changesPlace, 1}}));
    m_place->actions()->addWidget(makeBaselineButton(tr("Choose the baseline")));
    m_memory = new MemoryChanges(session, makeBaselineButton(tr("Replace")));
    declare({m_place, m_memory});
    setFocusProxy(m_table);
    connectParts();
}

void CompareView::connectParts()
{
    connect(m_grouping, &Segments::chosen, this, [this] {
        m_chosenGrouping = m_grouping->current();
        invalidate();
    });
    connect(m_measure, &Segments::chosen, this, [this] {
        m_hasChosenMeasure = true;
        showChanges();
    });
    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) { m_table->selectRow(m_rows[bar]); });
    connect(m_chart, &ChartWidget::activated, this, [this](int bar) { openRow(m_rows[bar]); });
    connect(m_table, &TableView::rowActivated, this, &CompareView::openRow);
}

QWidget* CompareView::makeBaselineButton(const QString& text)
{
    QToolButton* button = named("chooseBaseline", makeToolButton(text + " ▾", ""));
    // As the view's first child, the menu would make setFocusProxy() move the view out of the window's Tab order.
    auto* menu = new BaselineMenu([this] { return baselinesFor(session()); }, button);
    connect(menu, &BaselineMenu::chosen, this, &CompareView::setBaseline);
    button->setAccessibleName(tr("Choose the baseline"));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QString CompareView::conclusion() const
{
    return m_comparison
             ? tr("Compared with %1. %2")
                   .arg(nameBeside(m_base->run(), session().profile()->run()), m_comparison->steps.headline())
             : m_memory->headline();
}

QJsonObject CompareView::stateWith(const QString& place)
{
    return {{"base", place}};
}

void CompareView::setBaseline(const QString& place)
{
    m_job.cancel();
    m_basePlace = place;
    m_base.reset();
    m_comparison.reset();
    m_memory->compareWith(nullptr);
    m_place->show();
    invalidate();
}

void CompareView::reveal(const Destination& destination)
{
    if (!destination.name.isEmpty())
        setBaseline(destination.name);
}

QJsonObject CompareView::state() const
{
    if (m_basePlace.isEmpty())
        return {};
    QJsonObject state = stateWith(m_base ? m_base->run().location : m_basePlace);
    state["grouping"] = m_chosenGrouping;
    if (m_hasChosenMeasure)
        state["measure"] = m_measure->current();
    return state;
}

void CompareView::restore(const QJsonObject& state)
{
    const QString grouping = state["grouping"].toString();
    m_chosenGrouping = compare::Comparison::groupings().contains(grouping) ? grouping : QString();
    m_hasChosenMeasure = state.contains("measure");
    m_measure->setCurrent(state["measure"].toString());
    // A saved view from someone else must not make us log in anywhere.
    const QString place = state["base"].toString();
    setBaseline(Opener::isRemote(place) ? QString() : place);
}

void CompareView::refresh()
{
    if (m_basePlace.isEmpty())
        return m_place->showMessage(
            tr("No baseline"), tr("No other run was chosen to compare with."), "compare",
            tr("Choose the one from before your change: a trace, a folder or a digest, of any framework."));
    if (!m_base)
        m_place->showMessage(tr("Opening the baseline"), m_basePlace, "compare");
    const compare::Side changed{
        session().profile(), {session().scope().ranks, session().scope().steps, {}, {}}, session().settings()};
    m_job.start(
        [&services = session().services(), place = m_basePlace, base = m_base, changed, grouping = m_chosenGrouping](
            Task& task) { return ComparedRuns::of(services, place, base, changed, grouping, task); },
        [this](Result<ComparedRuns> runs) {
            if (!runs)
                return m_place->showMessage(tr("The baseline cannot be opened"), runs.error().message, "warning");
            m_base = runs->base;
            session().noteBaseline(m_base->run().location);
            if (MemoryChanges::suits(session())) {
                m_place->hide();
                return m_memory->compareWith(m_base);
            }
            if (!runs->comparison && m_chosenGrouping.isEmpty())
                return m_place->showMessage(tr("These runs cannot be compared"), runs->comparison.error().message);
            m_place->showContent();
            m_comparison = runs->comparison ? std::optional(std::move(*runs->comparison)) : std::nullopt;
            showHeadlines();
            if (!runs->comparison)
                return m_changesPlace->showMessage(tr("Nothing to compare"), runs->comparison.error().message);
            showChanges();
            showSettings();
        });
}

void CompareView::showHeadlines()
{
    const QString baseTitle = tr("Baseline");
    const QString newTitle = tr("This run");
    const QString baseName = nameBeside(m_base->run(), session().profile()->run());
    const QString newName = nameBeside(session().profile()->run(), m_base->run());
    QStringList groupings = compare::Comparison::groupings();
    if (!session().offers(tables::kernels))
        groupings.removeIf(compare::groupsKernels);
    if (!session().offers(tables::layers))
        groupings.removeIf(compare::groupsLayers);
    m_grouping->offerOnly(groupings);
    m_grouping->setCurrent(m_comparison ? m_comparison->grouping : m_chosenGrouping);
    m_measure->setVisible(m_comparison && m_comparison->isOfHost && m_comparison->deviceChanges);
    m_verdict->setVisible(m_comparison.has_value());
    if (!m_comparison) {
        m_baseTile->showFigure(baseTitle, "–", baseName);
        m_newTile->showFigure(newTitle, "–", newName);
        return m_changeTile->showFigure(tr("Change"), "–", {});
    }
    const compare::StepComparison& steps = m_comparison->steps;
    const compare::StepChange& step = steps.typical();
    m_baseTile->showFigure(baseTitle, displayText(step.base.median, Quantity::Duration),
                           baseName + " · " + stepsInWords(steps, step.base.count));
    m_newTile->showFigure(newTitle, displayText(step.changed.median, Quantity::Duration),
                          newName + " · " + stepsInWords(steps, step.changed.count));
    const auto percent = steps.verdict() && step.delta() != 0 ? step.percent() : std::nullopt;
    m_changeTile->showFigure(tr("Change"), steps.verdict() ? signedDuration(*step.delta()) : "–",
                             (percent ? formatPercent(std::abs(*percent)) + " · " : QString()) + verdictInWords(steps));
    m_verdict->setText(sentencesOf(QStringList(steps.headline()) + steps.details()));
}

void CompareView::showChanges()
{
    if (!m_comparison)
        return;
    if (!m_hasChosenMeasure) // With a device, the host mostly queues work and waits for it.
        m_measure->setCurrent(m_comparison->deviceChanges ? "device" : "changes");
    const bool isOfDevice = m_comparison->isOfHost && m_comparison->deviceChanges && m_measure->current() == "device";
    const TablePtr changes = isOfDevice ? m_comparison->deviceChanges : m_comparison->changes;
    m_rows = allRowsOf(*changes);
    if (const Search& search = session().scope().search; !search.text.isEmpty())
        std::erase_if(m_rows, [&changes, pattern = search.expression()](std::uint32_t row) {
            return !TableRow(*changes, row).text(columns::name).contains(pattern);
        });

    const bool isJudged = !m_comparison->steps.isBarred(compare::Obstacle::Everything);
    QStringList sentences = m_comparison->notes;
    sentences.prepend(isJudged ? describeChanges(*changes, m_rows)
                               : tr("These are plain differences. They are not judged as slower or faster."));
    if (const auto change = m_comparison->steps.typical().delta();
        isOfDevice && isJudged && change && m_comparison->steps.verdict() != compare::Verdict::Noise && !m_rows.empty()
        && 10 * std::abs((*changes)[m_rows[0]].integer(tables::changes.delta)) > 11 * std::abs(*change))
        sentences.insert(1, tr("The largest change is bigger than the change in step time. That can happen where "
                               "streams overlap, or where a collective waits for other ranks."));
    if (session().scope().time)
        sentences << wholeRunNote(session().scope());
    for (const Warning& warning : m_comparison->warnings.all())
        sentences << tr("Warning: %1.").arg(warning.title());
    m_changesPlace->showContent();
    m_sentence->setText(sentencesOf(sentences));
    m_chart->setData(chartOfChanges(*changes, m_rows, isJudged));
    const auto& of = tables::changes;
    m_table->setRows({changes, m_rows},
                     {"changes",
                      {of.name, of.base, of.changed, of.delta, of.baseCount, of.newCount, of.verdict, of.cause},
                      {of.deltaPercent, of.calls, of.speed},
                      of.analyser});
}

void CompareView::showSettings()
{
    const TablePtr& settings = m_comparison->settings;
    m_settingsCard->setVisible(settings->rowCount() > 0);
    FactList::Facts facts;
    for (const TableRow& setting : settings->rows()) {
        const auto& of = tables::settingChanges;
        facts.emplace_back(setting.shown(of.name), setting.shown(of.base) + " → " + setting.shown(of.changed));
    }
    m_settings->setFacts(facts);
}

void CompareView::openRow(std::uint32_t row)
{
    const QString grouping = m_comparison->grouping;
    const bool isOfOneName = grouping == "name" || grouping == "kernel";
    const QString view = compare::groupsLayers(grouping)                  ? "layers"
                       : grouping == "phase"                              ? "steps"
                       : compare::groupsKernels(grouping)                 ? "kernels"
                       : grouping == "module" || grouping == "annotation" ? "modules"
                                                                          : "operators";
    session().jump({.view = view,
                    .analyser = view,
                    .name = isOfOneName ? TableRow(*m_table->content().table, row).text(columns::name) : QString()});
}

} // namespace oplens
