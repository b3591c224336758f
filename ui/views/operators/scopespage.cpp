#include "ui/views/operators/scopespage.h"

#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/treetable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"

namespace oplens {
namespace {

Result<ScopeFigures> flopsByScope(const Asker& asker, const std::optional<Sort>& sort, Task& task)
{
    const auto scopes = asker.table("scopes", task);
    TablePtr table = scopes ? ScopeFigures::flopsOfScopes(**scopes) : nullptr;
    const bool isSearching = scopes && !asker.scope().search.text.isEmpty();
    if (!table && !isSearching) {
        if (const auto links = asker.wholeRun().table("flops", task, {.table = "links"}))
            table = ScopeFigures::flopsOfLinks(**links);
        else if (links.error().code != ErrorCode::MissingData)
            return fail(links.error());
    }
    if (table)
        return ScopeFigures(table, "flops", sort);
    return missingData(isSearching ? Tr::tr("No operator with FLOPs matches the search.")
                                   : Tr::tr("The FLOPs of single operators and scopes are not known. MindSpore records "
                                            "them on Ascend with Profiler(aicore_metrics=0)."));
}

} // namespace

ScopeBrowser::ScopeBrowser(Session& session)
    : m_session(session)
    , m_title(makeHeading())
    , m_sentence(makeSentence("scopeSentence"))
    , m_chart(new ChartWidget(tr("The largest parts of the scope")))
    , m_table(new TreeTable(session.services().config, tr("Scopes")))
{
    m_title->setObjectName("scopeTitle");
    m_chart->setObjectName("scopeChart");
    m_table->setObjectName("scopeTable");
    QToolButton* open = makeToolButton(tr("Expand all"), "link");
    QToolButton* close = makeToolButton(tr("Collapse all"), "link");
    open->setObjectName("expandAll");
    close->setObjectName("collapseAll");
    m_place = new Placeholder(inSplitter(
        Qt::Vertical, {{titledCard(m_title, m_sentence, m_chart, {open, close}), 2}, {tableCard(m_table), 3}}));
    declare({m_place});
    setFocusProxy(m_table);

    connect(open, &QToolButton::clicked, m_table, &TreeTable::openAll);
    connect(close, &QToolButton::clicked, m_table, &TreeTable::closeAll);
    connect(m_table, &TableView::picked, this, [this] { showRow(m_table->currentRow().value_or(TableTree::noRow)); });
    connect(m_table, &TableView::rowActivated, this, &ScopeBrowser::openRow);
    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) { m_table->revealRow(m_rowsOfBars[bar]); });
    connect(m_chart, &ChartWidget::activated, this, [this](int bar) {
        const std::uint32_t row = m_rowsOfBars[bar];
        if (m_figures.tree.countUnder(row) == 0)
            return openRow(row);
        m_table->setOpen(row, true);
        showScope(row);
    });
}

const std::optional<Sort>& ScopeBrowser::chosenSort() const
{
    return m_table->chosenSort();
}

void ScopeBrowser::showFigures(Result<ScopeFigures> figures, const TableView::Layout& layout)
{
    if (!figures)
        return m_place->showMessage(tr("Not available"), figures.error().message);
    if (figures->tree.rows().empty())
        return m_place->showNoMatch();
    m_figures = std::move(*figures);
    m_scope.reset();
    m_place->showContent();
    // A search leaves few operators, and they are what the user wants to see.
    constexpr std::size_t fewRows = 2000;
    const bool opensAll = !m_session.scope().search.text.isEmpty() && m_figures.tree.rows().size() < fewRows;
    m_table->setTree(m_figures.tree, withoutBlankColumns(layout, *m_figures.tree.table()),
                     opensAll ? std::numeric_limits<int>::max() : 1);
    if (!m_table->currentRow() && m_figures.focus != TableTree::noRow) {
        m_table->setOpen(m_figures.focus, true);
        m_table->revealRow(m_figures.focus);
    }
    showRow(m_table->currentRow().value_or(TableTree::noRow));
}

/// An operator has no parts, so it is shown among those of its scope.
void ScopeBrowser::showRow(std::uint32_t row)
{
    const bool isLeaf = row != TableTree::noRow && m_figures.tree.countUnder(row) == 0;
    showScope(isLeaf ? m_figures.tree.parentOf(row) : row);
    m_chart->setSelection(barOfRow(m_rowsOfBars, row));
}

void ScopeBrowser::showScope(std::uint32_t scope)
{
    if (std::exchange(m_scope, scope) == scope)
        return;
    const Table& table = *m_figures.tree.table();
    const QString measure = table.columns()[*table.find(m_figures.measure)].title;
    ScopeFigures::Inside inside = m_figures.inside(scope);
    m_title->setText(scope == TableTree::noRow ? tr("%1 by scope").arg(measure)
                                               : tr("%1 inside %2").arg(measure, Cells(table, scope).text(u"name")));
    m_sentence->setText(inside.sentence);
    m_rowsOfBars = std::move(inside.rows);
    m_chart->setData(std::move(inside.chart));
}

void ScopeBrowser::openRow(std::uint32_t row)
{
    const Cells node(*m_figures.tree.table(), row);
    if (node[u"path"].isNull())
        return m_table->setOpen(row, !m_table->isOpen(row));
    const bool isOperator = node[u"is_operator"].isTrue();
    Scope scope = m_session.scope();
    if (!isOperator)
        scope.search = {node.text(u"path") + '/'};
    navigateWithin(m_session, scope,
                   {.view = "operators", .analyser = "operators", .name = isOperator ? node.text(u"path") : QString()});
}

ScopesPage::ScopesPage(Session& session)
    : View(session)
    , m_browser(new ScopeBrowser(session))
{
    declare({m_browser});
    setFocusProxy(m_browser);
}

void ScopesPage::setWithin(const std::vector<Filter>& within)
{
    m_within = within;
    invalidate();
}

void ScopesPage::refresh()
{
    session().ask(
        m_job, session().request("scopes", {.within = m_within, .limit = 0}),
        [sort = m_browser->chosenSort()](Answer& answer) { return ScopeFigures(answer.table, "total_ns", sort); },
        [this](Result<ScopeFigures> figures) {
            m_browser->showFigures(std::move(figures), {"scopes",
                                                        {"name", "total_ns", "percent", "operators", "count", "flops"},
                                                        {"device_ns", "path"},
                                                        "scopes"});
        });
}

FlopsPage::FlopsPage(Session& session)
    : View(session)
    , m_tiles{new Tile("flopsCount"), new Tile("flopsRate"), new Tile("flopsUse")}
    , m_tileRow(inRow({{m_tiles[0], 1}, {m_tiles[1], 1}, {m_tiles[2], 1}}, gutter).asWidget())
    , m_browser(new ScopeBrowser(session))
{
    declare({m_tileRow, {m_browser, 1}}, gutter);
    setFocusProxy(m_browser);
    m_tileRow->hide();
}

void FlopsPage::refresh()
{
    m_summaryJob.start([asker = Asker(session()).wholeRun()](Task& task) { return asker.table("flops", task); },
                       [this](const Result<TablePtr>& summary) { showTiles(summary); });
    m_job.start([asker = Asker(session()),
                 sort = m_browser->chosenSort()](Task& task) { return flopsByScope(asker, sort, task); },
                [this](Result<ScopeFigures> figures) {
                    m_browser->showFigures(
                        std::move(figures),
                        {"scope_flops", {"name", "flops", "percent", "total_ns", "flops_per_s"}, {"path"}, "flops"});
                });
}

void FlopsPage::showTiles(const Result<TablePtr>& summary)
{
    m_tileRow->setVisible(summary && hasFigures(**summary, "FLOPs"));
    if (!summary)
        return;
    const Cells all(**summary, 0);
    const auto show = [&all](Tile* tile, const QString& title, const QString& column, double factor,
                             const QString& otherwise) {
        const auto metric = [&](const QString& unit) {
            return formatMetric(all.real(QString(unit + column)) * factor);
        };
        tile->showFigure(title, metric({}),
                         all[QString("cube_" + column)].isNull()
                             ? otherwise
                             : tr("Cube %1 · vector %2").arg(metric("cube_"), metric("vec_")));
        tile->setVisible(!all[column].isNull());
    };
    show(m_tiles[0], tr("FLOPs"), "FLOPs", 1e6, tr("Floating-point operations"));
    show(m_tiles[1], tr("FLOPs a second"), "FLOPS", 1e9, tr("While the AI Cores work"));
    m_tiles[2]->showFigure(tr("Utilisation"), all.shown(u"FLOPS_Utilization"), tr("Of the device's peak rate"));
    m_tiles[2]->setVisible(!all[u"FLOPS_Utilization"].isNull());
}

} // namespace oplens
