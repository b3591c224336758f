#include "ui/views/operators/scopespage.h"

#include "core/analysis/tables/derived.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/treetable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/ranking.h"

namespace oplens {
namespace {

Result<TablePtr> flopsByScope(const Asker& asker, Task& task)
{
    auto scopes = asker.table(tables::scopeFlops, task);
    if (scopes && (*scopes)->rowCount() > 0)
        return scopes;
    const bool isSearching = scopes && !asker.scope().search.text.isEmpty();
    if (!isSearching) {
        auto tree = asker.wholeRun().table(tables::flopsTree, task);
        if (tree ? (*tree)->rowCount() > 0 : tree.error().code != ErrorCode::MissingData)
            return tree;
    }
    return missingData(isSearching ? Tr::tr("No operator with FLOPs matches the search.")
                                   : Tr::tr("The FLOPs of single operators and scopes are not known. MindSpore records "
                                            "them on Ascend with Profiler(aicore_metrics=0)."));
}

} // namespace

ScopeBrowser::ScopeBrowser(Session& session)
    : m_session(session)
    , m_title(named("scopeTitle", makeHeading()))
    , m_sentence(makeSentence("scopeSentence"))
    , m_chart(named("scopeChart", new ChartWidget(tr("The largest parts of the scope"))))
    , m_table(named("scopeTable", new TreeTable(session.services().config, tr("Scopes"))))
{
    QToolButton* open = named("expandAll", makeToolButton(tr("Expand all"), "link"));
    QToolButton* close = named("collapseAll", makeToolButton(tr("Collapse all"), "link"));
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
        if (m_table->tree().countUnder(row) == 0)
            return openRow(row);
        m_table->setOpen(row, true);
        showScope(row);
    });
}

void ScopeBrowser::browse(const std::function<Result<TablePtr>(Task&)>& scopes, const Field& measure,
                          const TableView::Layout& layout)
{
    m_measure = measure;
    m_job.start(
        [scopes, sort = m_table->chosenSort().value_or(Sort{measure})](Task& task) {
            return scopes(task).map([&](const TablePtr& table) {
                return TableTree::ofColumns(table, columns::node, columns::parentNode, sort);
            });
        },
        [this, layout](const Result<TableTree>& tree) {
            if (!tree)
                return m_place->showMessage(tr("Not available"), tree.error().message);
            tree->rows().empty() ? m_place->showNoMatch() : showTree(*tree, layout);
        });
}

void ScopeBrowser::showTree(const TableTree& tree, const TableView::Layout& layout)
{
    constexpr double wrapperShare = 0.9;
    m_scope.reset();
    m_place->showContent();
    // A search leaves few operators, and they are what the user wants to see.
    constexpr std::size_t fewRows = 2000;
    const bool opensAll = !m_session.scope().search.text.isEmpty() && tree.rows().size() < fewRows;
    m_table->setTree(tree, withoutBlankColumns(layout, *tree.table()), opensAll ? std::numeric_limits<int>::max() : 1);
    if (const auto focus = tree.belowWrappers(TableTree::noRow, m_measure, wrapperShare);
        !m_table->currentRow() && focus != TableTree::noRow) {
        m_table->setOpen(focus, true);
        m_table->revealRow(focus);
    }
    showRow(m_table->currentRow().value_or(TableTree::noRow));
}

/// An operator has no parts, so it is shown among those of its scope.
void ScopeBrowser::showRow(std::uint32_t row)
{
    const bool isLeaf = row != TableTree::noRow && m_table->tree().countUnder(row) == 0;
    showScope(isLeaf ? m_table->tree().parentOf(row) : row);
    m_chart->setSelection(barOfRow(m_rowsOfBars, row));
}

void ScopeBrowser::showScope(std::uint32_t scope)
{
    if (std::exchange(m_scope, scope) == scope)
        return;
    constexpr std::size_t mostBars = 16;
    const auto& of = tables::scopes;
    const TableTree& tree = m_table->tree();
    const Table& table = *tree.table();
    m_rowsOfBars = tree.largestChildrenOf(scope, m_measure);
    ChartData chart = rankingChart(table, m_rowsOfBars, m_measure, mostBars);
    chart.series[0].hue = Hue::Compute;
    m_rowsOfBars.resize(chart.bars.size());
    m_chart->setData(std::move(chart));

    const QString& measure = titleOf(table, m_measure);
    m_title->setText(scope == TableTree::noRow ? tr("%1 by scope").arg(measure)
                                               : tr("%1 inside %2").arg(measure, table[scope].text(of.name)));
    QStringList sentences;
    if (scope != TableTree::noRow)
        sentences << tr("This scope accounts for %1, or %2 of the total.")
                         .arg(table[scope].shown(m_measure), table[scope].shown(of.percent));
    if (const auto parts = std::ssize(tree.childrenOf(scope)); parts > 1 && !m_rowsOfBars.empty()) {
        const TableRow largest = table[m_rowsOfBars[0]];
        sentences << tr("The largest of its %1 parts is %2, with %3 of the total.")
                         .arg(formatCount(parts), largest.text(of.name), largest.shown(of.percent));
    }
    m_sentence->setText(sentencesOf(sentences << table.note()));
}

void ScopeBrowser::openRow(std::uint32_t row)
{
    const TableRow node(*m_table->tree().table(), row);
    if (!node.has(tables::scopes.path))
        return m_table->setOpen(row, !m_table->isOpen(row));
    const bool isOperator = node.flag(tables::scopes.isOperator);
    Scope scope = m_session.scope();
    if (!isOperator)
        scope.search = {node.text(tables::scopes.path) + '/'};
    m_session.jump({.view = "operators",
                    .analyser = tables::operators.analyser,
                    .name = isOperator ? node.text(tables::scopes.path) : QString()},
                   scope);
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
    const auto& of = tables::scopes;
    m_browser->browse([asker = Asker(session()),
                       within = m_within](Task& task) { return asker.table(tables::scopes, task, {.within = within}); },
                      of.total,
                      {"scopes",
                       {of.name, of.total, of.percent, of.operators, of.count, of.flops},
                       {of.device, of.path},
                       of.analyser});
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
    const Asker asker(session());
    asker.wholeRun().ask(m_summaryJob, tables::flops, std::bind_front(&FlopsPage::showTiles, this));
    const auto& of = tables::scopeFlops;
    m_browser->browse(std::bind_front(flopsByScope, asker), of.flops,
                      {"scope_flops",
                       {of.name, of.flops, of.percent, of.total, of.flopsPerSecond},
                       {of.path},
                       tables::flops.analyser});
}

void FlopsPage::showTiles(const Result<TablePtr>& summary)
{
    const auto& of = tables::flops.figures;
    m_tileRow->setVisible(summary && hasFigures(**summary, of.mflops));
    if (!summary)
        return;
    const TableRow all(**summary, 0);
    const auto show = [&all](Tile* tile, const QString& title, const std::array<Field, 3>& fields, double factor,
                             const QString& otherwise) {
        const auto& [both, cube, vector] = fields;
        const auto metric = [&](const Field& field) { return formatMetric(all.real(field) * factor); };
        tile->showFigure(title, metric(both),
                         all.has(cube) ? tr("Cube %1 · vector %2").arg(metric(cube), metric(vector)) : otherwise);
        tile->setVisible(all.has(both));
    };
    show(m_tiles[0], tr("FLOPs"), {of.mflops, of.cubeMflops, of.vectorMflops}, 1e6, tr("Floating-point operations"));
    show(m_tiles[1], tr("FLOPs a second"), {of.gflops, of.cubeGflops, of.vectorGflops}, 1e9,
         tr("While the AI Cores work"));
    m_tiles[2]->showFigure(tr("Utilisation"), all.shown(of.utilisation), tr("Of the device's peak rate"));
    m_tiles[2]->setVisible(all.has(of.utilisation));
}

} // namespace oplens
