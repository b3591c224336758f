#include "ui/views/modules/modulesview.h"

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
    QString all;
    QString forward;
    QString backward;

    static ModuleCosts of(const Table& table)
    {
        return hasFigures(table, "device_ns") ? ModuleCosts{"device_ns", "device_forward_ns", "device_backward_ns"}
                                              : ModuleCosts{"operator_ns", "forward_ns", "backward_ns"};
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
        const Cells part(table, row);
        const Nanos forward = part.integer(costs.forward);
        const Nanos backward = part.integer(costs.backward);
        chart.bars.push_back(
            {part.text(u"name"),
             {forward, backward, part.integer(costs.all) - forward - backward},
             part.text(u"path") + '\n' + part.lines({costs.all, costs.forward, costs.backward, "percent"})});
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
            const auto table = asker.table("modules", task, {.groupBy = aspect});
            if (table)
                return ModuleTree{aspect, TableTree::ofColumns(*table, u"path", u"parent", sort)};
            firstError = firstError.value_or(table.error());
        }
        return fail(*firstError);
    }
};

} // namespace

ModulesView::ModulesView(Session& session)
    : View(session)
    , m_aspect(new Segments({{"module", tr("Modules")}, {"annotation", tr("Annotations")}, {"source", tr("Source")}}))
    , m_partsTitle(makeHeading())
    , m_partsSentence(makeSentence("partsSentence"))
    , m_parts(new ChartWidget(tr("The costliest parts")))
    , m_operatorsTitle(makeHeading())
    , m_operatorsSentence(makeSentence("moduleOperatorsSentence"))
    , m_operators(new ChartWidget(tr("Operators of the selection")))
    , m_table(new TreeTable(session.services().config, tr("Modules")))
{
    m_partsTitle->setObjectName("partsTitle");
    m_parts->setObjectName("partsChart");
    m_operators->setObjectName("moduleOperators");
    m_table->setObjectName("moduleTable");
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
        emit this->session().navigationRequested(
            {.view = "operators", .analyser = "operators", .name = m_operators->data().bars[bar].name});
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
    TableView::Layout layout{
        "modules",
        {"name", costs.all, "percent", costs.forward, costs.backward, "operator_ns", "count", "flops"},
        {"total_ns", "min_ns", "max_ns", "path"}};
    layout.shown.removeDuplicates();
    m_table->setTree(tree, withoutBlankColumns(layout, table));
    showRow(m_table->currentRow());
}

void ModulesView::showRow(std::optional<std::uint32_t> row)
{
    const TableTree& tree = m_table->tree();
    const Table& table = *tree.table();
    const QString measure = ModuleCosts::of(table).all;
    // A part without parts is shown among its neighbours.
    std::uint32_t whole = !row ? TableTree::noRow : tree.countUnder(*row) > 0 ? *row : tree.parentOf(*row);
    m_rowsOfBars = tree.childrenOf(whole);
    // One bar compares nothing, so a part that is nearly all of the whole is opened.
    for (;;) {
        const auto costOf = [&](std::uint32_t part) { return Cells(table, part).real(measure); };
        const std::uint32_t largest = std::ranges::max(m_rowsOfBars, {}, costOf);
        double all = 0;
        for (const std::uint32_t part : m_rowsOfBars)
            all += costOf(part);
        const bool staysAmongNeighbours = row && whole == tree.parentOf(*row);
        if (staysAmongNeighbours || tree.countUnder(largest) == 0 || costOf(largest) < nearlyAll * all)
            break;
        whole = largest;
        m_rowsOfBars = tree.childrenOf(whole);
    }
    std::ranges::stable_sort(m_rowsOfBars, std::greater(),
                             [&](auto part) { return Cells(table, part).integer(measure); });
    m_rowsOfBars.resize(std::min(m_rowsOfBars.size(), mostModuleBars));

    const QString title = table.columns()[*table.find(measure)].title;
    m_partsTitle->setText(whole == TableTree::noRow ? tr("%1 by part").arg(title)
                                                    : tr("%1 inside %2").arg(title, Cells(table, whole).text(u"name")));
    const Cells top(table, m_rowsOfBars.front());
    m_partsSentence->setText(
        sentencesOf({tr("%1 takes %2 of the whole.").arg(top.text(u"name"), top.shown(u"percent")), table.note()}),
        tr("Click a bar to look inside."));
    m_parts->setData(moduleChart(table, m_rowsOfBars));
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
            paths << Cells(*tree.table(), part).text(u"path");
        query.within = {{m_aspect->current(), Filter::In, paths}};
        title = tr("Operators in %1").arg(Cells(*tree.table(), *row).text(u"name"));
    }
    session().ask(
        m_operatorsJob, session().request("operators", query), [](Answer& answer) { return Ranking(answer.table); },
        [this, title](const Result<Ranking>& ranking) {
            m_operatorsTitle->setText(title);
            m_operatorsSentence->setText(ranking ? ranking->sentence : ranking.error().message);
            m_operators->setData(ranking ? ranking->chart : ChartData());
        });
}

} // namespace oplens
