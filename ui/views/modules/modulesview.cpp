#include "ui/views/modules/modulesview.h"

#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/treetable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/ranking.h"

namespace oplens {
namespace {

constexpr std::size_t mostModuleBars = 10;
constexpr double nearlyAll = 0.95;

/// The columns that say what a module costs.
struct ModuleCosts {
    Field all;
    Field forward;
    Field backward;

    static ModuleCosts of(const Table& table)
    {
        const auto& of = tables::modules;
        return hasFigures(table, of.device) ? ModuleCosts{of.device, of.deviceForward, of.deviceBackward}
                                            : ModuleCosts{of.operatorTime, of.forward, of.backward};
    }
};

ChartData moduleChart(const Table& table, const std::vector<std::uint32_t>& rows)
{
    const ModuleCosts costs = ModuleCosts::of(table);
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.series = {{ModulesView::tr("Forward"), Hue::Forward},
                    {ModulesView::tr("Backward"), Hue::Backward},
                    {ModulesView::tr("Other phases"), Hue::Other}};
    for (const std::uint32_t row : rows) {
        const TableRow part(table, row);
        const Nanos forward = part.integer(costs.forward);
        const Nanos backward = part.integer(costs.backward);
        chart.bars.push_back(
            {part.text(columns::name),
             {forward, backward, part.integer(costs.all) - forward - backward},
             part.text(tables::modules.path) + '\n'
                 + linesOf(part, {costs.all, costs.forward, costs.backward, tables::modules.percent})});
    }
    return chart;
}

struct ModuleTree {
    QString aspect;
    TableTree tree;

    /// Of the first of `aspects` that was recorded.
    static Result<ModuleTree> of(const Asker& asker, const QStringList& aspects, const std::optional<Sort>& sort,
                                 Task& task)
    {
        std::optional<Error> firstError;
        for (const QString& aspect : aspects) {
            const auto table = asker.table(tables::modules, task, {.groupBy = aspect});
            if (table)
                return ModuleTree{aspect,
                                  TableTree::ofColumns(*table, tables::modules.path, tables::modules.parent, sort)};
            firstError = firstError.value_or(table.error());
        }
        return fail(*firstError);
    }
};

} // namespace

ModulesView::ModulesView(Session& session)
    : View(session)
    , m_aspect(new Segments({{"module", tr("Modules")}, {"annotation", tr("Annotations")}, {"source", tr("Source")}}))
    , m_partsTitle(named("partsTitle", makeHeading()))
    , m_partsSentence(makeSentence("partsSentence"))
    , m_parts(named("partsChart", new ChartWidget(tr("The costliest parts"))))
    , m_operatorsTitle(makeHeading())
    , m_operatorsSentence(makeSentence("moduleOperatorsSentence"))
    , m_operators(named("moduleOperators", new ChartWidget(tr("Operators of the selection"))))
    , m_table(named("moduleTable", new TreeTable(session.services().config, tr("Modules"))))
{
    const Block operatorsCard = titledCard(m_operatorsTitle, m_operatorsSentence, m_operators).aside();
    const Block charts =
        inSplitter(Qt::Horizontal, {{titledCard(m_partsTitle, m_partsSentence, m_parts), 1}, {operatorsCard, 1}});
    m_place = new Placeholder(inSplitter(Qt::Vertical, {{charts, 1}, {tableCard(m_table), 1}}));
    declare({inRow({m_aspect, {}}), {m_place, 1}});
    setFocusProxy(m_table);

    connect(m_aspect, &Segments::chosen, this, [this] {
        m_hasChosenAspect = true;
        invalidate();
    });
    connect(m_table, &TableView::picked, this, [this] { showRow(m_table->currentRow()); });
    connect(m_table, &TableView::rowActivated, this,
            [this](std::uint32_t row) { m_table->setOpen(row, !m_table->isOpen(row)); });
    const auto enter = [this](int bar) {
        const std::uint32_t row = m_rowsOfBars[bar];
        m_table->setOpen(row, true);
        m_table->revealRow(row);
        showRow(row);
    };
    connect(m_parts, &ChartWidget::clicked, this, enter);
    connect(m_parts, &ChartWidget::activated, this, enter);
    connect(m_parts, &ChartWidget::chosen, this, [this](int bar) { m_parts->setSelection(std::pair(bar, bar)); });
    const auto openOperator = [this](int bar) {
        this->session().jump(
            {.view = "operators", .analyser = tables::operators.analyser, .name = m_operators->data().bars[bar].name});
    };
    connect(m_operators, &ChartWidget::clicked, this, openOperator);
    connect(m_operators, &ChartWidget::activated, this, openOperator);
}

QJsonObject ModulesView::state() const
{
    return m_hasChosenAspect ? QJsonObject{{"aspect", m_aspect->current()}} : QJsonObject();
}

void ModulesView::restore(const QJsonObject& state)
{
    m_hasChosenAspect = state.contains("aspect");
    m_aspect->setCurrent(state["aspect"].toString("module"));
    invalidate();
}

void ModulesView::refresh()
{
    const bool isSettled = m_hasChosenAspect || (m_table->tree().table() && !session().scope().isWholeRun());
    m_job.start(
        [asker = Asker(session()), sort = m_table->chosenSort(),
         aspects = isSettled ? QStringList{m_aspect->current()} : QStringList{"module", "annotation", "source"}](
            Task& task) { return ModuleTree::of(asker, aspects, sort, task); },
        [this](const Result<ModuleTree>& found) {
            if (!found)
                return m_place->showError(tr("Not recorded"), found.error());
            if (found->tree.rows().empty())
                return m_place->showNoMatch();
            m_aspect->setCurrent(found->aspect);
            showTree(found->tree);
        });
}

void ModulesView::showTree(const TableTree& tree)
{
    m_place->showContent();
    const Table& table = *tree.table();
    const ModuleCosts costs = ModuleCosts::of(table);
    const auto& of = tables::modules;
    TableView::Layout layout{"modules",
                             {of.name, costs.all, of.percent, costs.forward, costs.backward},
                             {of.total, of.shortest, of.longest, of.path}};
    if (costs.all != of.operatorTime)
        layout.shown << of.operatorTime;
    layout.shown << of.count << of.flops;
    m_table->setTree(tree, withoutBlankColumns(layout, table));
    showRow(m_table->currentRow());
}

void ModulesView::showRow(std::optional<std::uint32_t> row)
{
    const TableTree& tree = m_table->tree();
    const Table& table = *tree.table();
    const Field measure = ModuleCosts::of(table).all;
    // A part without parts is shown among its neighbours. Else one that is nearly all of the whole is opened, since
    // one bar compares nothing.
    const std::uint32_t whole = row && tree.countUnder(*row) == 0
                                  ? tree.parentOf(*row)
                                  : tree.belowWrappers(row.value_or(TableTree::noRow), measure, nearlyAll);
    m_rowsOfBars = tree.largestChildrenOf(whole, measure);

    const QString title = titleOf(table, measure);
    m_partsTitle->setText(whole == TableTree::noRow ? tr("%1 by part").arg(title)
                                                    : tr("%1 inside %2").arg(title, table[whole].text(columns::name)));
    const TableRow top(table, m_rowsOfBars.front());
    Nanos inParts = 0;
    for (const std::uint32_t part : m_rowsOfBars)
        inParts += table[part].integer(measure);
    const bool isMostlyOwn = whole != TableTree::noRow && 2 * inParts < table[whole].integer(measure);
    m_partsSentence->setText(
        sentencesOf(
            {tr("%1 takes %2 of the whole.").arg(top.text(columns::name), top.shown(tables::modules.percent)),
             isMostlyOwn
                 ? tr("Most of the time is in operators that %1 calls itself.").arg(table[whole].text(columns::name))
                 : QString(),
             table.note()}),
        tr("Click a bar to look inside."));
    const std::size_t all = m_rowsOfBars.size();
    m_rowsOfBars.resize(std::min(all, mostModuleBars));
    ChartData chart = moduleChart(table, m_rowsOfBars);
    chart.leftOut = all - chart.bars.size();
    m_parts->setData(std::move(chart));
    m_parts->setSelection(barOfRow(m_rowsOfBars, row));
    askForOperators(row);
}

void ModulesView::askForOperators(std::optional<std::uint32_t> row)
{
    Query query;
    QString title = tr("All operators");
    if (row) {
        const TableTree& tree = m_table->tree();
        QStringList paths;
        for (const std::uint32_t part : tree.branchOf(*row))
            paths << TableRow(*tree.table(), part).text(tables::modules.path);
        query.within = {{m_aspect->current(), Filter::In, paths}};
        title = tr("Operators in %1").arg(TableRow(*tree.table(), *row).text(columns::name));
    }
    session().ask(
        m_operatorsJob, session().request(tables::operators, query),
        [](Answer& answer) { return Ranking(answer.table); },
        [this, title](const Result<Ranking>& ranking) {
            m_operatorsTitle->setText(title);
            m_operatorsSentence->setText(ranking ? ranking->sentence : ranking.error().message);
            m_operators->setData(ranking ? ranking->chart : ChartData());
        });
}

} // namespace oplens
