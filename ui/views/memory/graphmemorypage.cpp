#include "ui/views/memory/graphmemorypage.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"

#include <QComboBox>

namespace oplens {

GraphMemoryPage::GraphMemoryPage(Session& session)
    : View(session)
    , m_tiles{new Tile("memoryPeak"), new Tile("memoryFree"), new Tile("memoryStatic"), new Tile("memoryAllocations")}
    , m_graphs(makeChoiceBox("memoryGraph", tr("Graph")))
    , m_toPeak(makeToolButton(tr("Go to the peak"), "link"))
    , m_sentence(makeSentence("memorySentence"))
    , m_curve(new CurveWidget(tr("Memory in order of execution")))
    , m_nodeTitle(makeHeading())
    , m_toOperator(makeToolButton(tr("Show the operator"), "link"))
    , m_nodeSentence(makeSentence("nodeSentence"))
    , m_table(new SortedTable(session.services().config, tr("Live tensors")))
{
    m_toPeak->setObjectName("toPeak");
    m_curve->setObjectName("memoryCurve");
    m_nodeTitle->setObjectName("nodeTitle");
    m_toOperator->setObjectName("toOperator");
    m_table->setObjectName("tensorTable");
    m_details = new Placeholder(
        inSplitter(Qt::Vertical, {{chartCard(m_sentence, m_curve, {m_toPeak, m_graphs}), 1},
                                  {titledCard(m_nodeTitle, m_nodeSentence, m_table, {m_toOperator}), 1}}));
    m_place = new Placeholder(inColumn(
        {inRow({{m_tiles[0], 1}, {m_tiles[1], 1}, {m_tiles[2], 1}, {m_tiles[3], 1}}, gutter), {m_details, 1}}, gutter));
    declare({m_place});
    setFocusProxy(m_curve);

    const auto choose = [this](std::int64_t node) {
        m_chosenNode = node;
        showNode(node);
    };
    connect(m_curve, &CurveWidget::chosen, this, choose);
    connect(m_toPeak, &QToolButton::clicked, this, [this] {
        m_chosenNode.reset();
        showNode(figureOfGraph(u"peak_node"));
    });
    connect(m_table, &TableView::rowActivated, this, [this, choose](std::uint32_t row) {
        choose(Cells(*m_table->content().table, row).integer(u"first_node"));
    });
    connect(m_table, &TableView::picked, this, &GraphMemoryPage::showLifetime);
    connect(m_curve, &CurveWidget::activated, this, &GraphMemoryPage::openOperator);
    connect(m_toOperator, &QToolButton::clicked, this, &GraphMemoryPage::openOperator);
    connect(m_graphs, &QComboBox::activated, this, [this] {
        m_graph = m_graphs->currentData().toLongLong();
        m_chosenNode.reset();
        invalidate();
    });
}

QJsonObject GraphMemoryPage::state() const
{
    QJsonObject state;
    if (m_graph)
        state["graph"] = qint64(*m_graph);
    if (m_chosenNode)
        state["node"] = qint64(*m_chosenNode);
    return state;
}

void GraphMemoryPage::restore(const QJsonObject& state)
{
    const auto numberAt = [&state](const char* key) {
        return state[key].isDouble() ? std::optional<std::int64_t>(state[key].toInteger()) : std::nullopt;
    };
    m_graph = numberAt("graph");
    m_chosenNode = numberAt("node");
    invalidate();
}

void GraphMemoryPage::refresh()
{
    m_job.start([asker = Asker(session()).wholeRun(),
                 graph = m_graph](Task& task) { return GraphMemory::of(asker, graph, task); },
                [this](Result<GraphMemory> memory) {
                    if (!memory)
                        return m_place->showError(tr("No memory use"), memory.error());
                    m_memory = std::move(*memory);
                    showMemory();
                });
}

std::int64_t GraphMemoryPage::figureOfGraph(QStringView column) const
{
    return Cells(*m_memory.graphs, m_memory.graphRow).integer(column);
}

void GraphMemoryPage::showMemory()
{
    m_place->showContent();
    showTiles();
    if (!m_memory.graphs)
        return m_details->showMessage(tr("No curve"), m_memory.whyNoGraphs);
    m_details->showContent();

    QList<std::pair<QString, QVariant>> graphs;
    for (const std::uint32_t row : allRowsOf(*m_memory.graphs)) {
        if (const Cells graph(*m_memory.graphs, row); graph.integer(u"nodes") > 0)
            graphs.emplace_back(m_memory.titleOfGraph(row) + " · " + graph.shown(u"peak_mem"),
                                qint64(graph.integer(u"graph_id")));
    }
    offerChoices(*m_graphs, graphs);
    m_graphs->setCurrentIndex(m_graphs->findData(qint64(figureOfGraph(u"graph_id"))));
    m_sentence->setText(sentencesOf({m_memory.sentence(), wholeRunNote(session().scope())}),
                        tr("Click the curve to see what is live there."));
    m_curve->setData(std::move(m_memory.curve));
    m_toOperator->setVisible(session().offers("operators"));
    showNode(m_chosenNode.value_or(figureOfGraph(u"peak_node")));
}

void GraphMemoryPage::showTiles()
{
    const Cells all(*m_memory.summary, 0);
    const double peak = all.real(u"peak_mem");
    const double capacity = all.real(u"capacity");
    const auto shareText = [](double part, double whole) { return formatPercent(100 * part / whole); };
    m_tiles[0]->showFigure(tr("Peak"), all.shown(u"peak_mem"),
                           capacity > 0 ? tr("%1 of the device").arg(shareText(peak, capacity))
                                        : tr("The most in use at once"));
    m_tiles[1]->showFigure(tr("Free at the peak"), displayText(std::max(capacity - peak, 0.0), Quantity::Gibibytes),
                           tr("Of %1").arg(all.shown(u"capacity")));
    m_tiles[2]->showFigure(tr("Static"), all.shown(u"static_mem"),
                           peak > 0 ? tr("%1 of the peak").arg(shareText(all.real(u"static_mem"), peak)) : QString());
    m_tiles[3]->showFigure(tr("Allocations"), all.shown(u"allocations"),
                           tr("Releases: %1").arg(all.shown(u"deallocations")));
    m_tiles[1]->setVisible(capacity > 0 && peak > 0);
    m_tiles[2]->setVisible(!all[u"static_mem"].isNull());
    m_tiles[3]->setVisible(!all[u"allocations"].isNull());
}

void GraphMemoryPage::showNode(std::int64_t node)
{
    m_node = std::clamp<std::int64_t>(node, 0, m_memory.nodeCount - 1);
    m_curve->setChosen(m_node);
    m_toPeak->setEnabled(m_node != figureOfGraph(u"peak_node"));
    const Cells cells(*m_memory.nodes, m_memory.firstNodeRow + static_cast<std::size_t>(m_node));
    m_tensorsJob.start(
        [asker = Asker(session()).wholeRun(), graph = figureOfGraph(u"graph_id"), at = m_node,
         search = session().scope().search](Task& task) { return LiveTensors::of(asker, graph, at, search, task); },
        [this, title = tr("Live at node %1: %2").arg(m_node).arg(cells.text(u"name")),
         inUse = cells.real(u"in_use")](Result<LiveTensors> live) {
            constexpr double nearlyAll = 0.99;
            m_nodeTitle->setText(title);
            m_nodeSentence->setText(sentencesOf({tr("%1 is in use.").arg(displayText(inUse, Quantity::Gibibytes)),
                                                 live ? live->sentence : live.error().message,
                                                 live && live->gibibytes < nearlyAll * inUse
                                                     ? tr("The rest is static, or older than the recording.")
                                                     : QString()}));
            m_table->setVisible(live.has_value());
            if (!live)
                return;
            TableView::Layout layout = withoutBlankColumns({"live_tensors",
                                                            {"name", "size", "percent", "shape", "data_type", "type"},
                                                            {"format", "life_long", "tensor_id"},
                                                            "memory_usage"},
                                                           *live->content.table);
            layout.shown << "first_node"
                         << "last_node";
            m_table->setRows(std::move(live->content), layout);
            showLifetime();
        });
}

void GraphMemoryPage::showLifetime()
{
    std::optional<Interval> life;
    if (const auto row = m_table->currentRow()) {
        const Cells tensor(*m_table->content().table, *row);
        life = Interval{tensor.integer(u"first_node"), tensor.integer(u"last_node") + 1};
    }
    m_curve->setHighlight(life);
}

void GraphMemoryPage::openOperator()
{
    const Cells node(*m_memory.nodes, m_memory.firstNodeRow + static_cast<std::size_t>(m_node));
    const QString name = node.text(u"fullname");
    if (session().offers("operators"))
        navigateWithin(
            session(), {session().scope().ranks, {}, {}, {}},
            {.view = "operators", .analyser = "operators", .name = name.isEmpty() ? node.text(u"name") : name});
}

} // namespace oplens
