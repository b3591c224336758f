#include "ui/views/memory/graphmemorypage.h"

#include "core/analysis/tables/memory.h"
#include "core/analysis/tables/operators.h"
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

constexpr const auto& ofTensor = tables::liveTensors;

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
        showNode(m_memory.graph().integer(tables::memoryGraphs.peakNode));
    });
    connect(m_table, &TableView::rowActivated, this, [this, choose](std::uint32_t row) {
        choose(TableRow(*m_table->content().table, row).integer(ofTensor.firstNode));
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
                    m_tensorsJob.cancel();
                    m_memory = std::move(*memory);
                    showMemory();
                });
}

void GraphMemoryPage::showMemory()
{
    m_place->showContent();
    showTiles();
    if (!m_memory.graphs)
        return m_details->showMessage(tr("No curve"), m_memory.whyNoGraphs);
    m_details->showContent();

    QList<std::pair<QString, QVariant>> graphs;
    for (const TableRow& graph : m_memory.graphs->rows()) {
        if (graph.integer(tables::memoryGraphs.nodes) > 0)
            graphs.emplace_back(GraphMemory::titleOf(graph) + " · " + graph.shown(tables::memoryGraphs.peakMem),
                                qint64(graph.integer(tables::memoryGraphs.graphId)));
    }
    offerChoices(*m_graphs, graphs);
    m_graphs->setCurrentIndex(m_graphs->findData(qint64(m_memory.graph().integer(tables::memoryGraphs.graphId))));
    m_sentence->setText(sentencesOf({m_memory.sentence(), wholeRunNote(session().scope())}),
                        tr("Click the curve to see what is live there."));
    m_curve->setData(std::move(m_memory.curve));
    m_toOperator->setVisible(session().offers(tables::operators));
    showNode(m_chosenNode.value_or(m_memory.graph().integer(tables::memoryGraphs.peakNode)));
}

void GraphMemoryPage::showTiles()
{
    const auto& of = tables::memoryUsage;
    const TableRow all(*m_memory.summary, 0);
    m_tiles[0]->showFigure(tr("Peak"), all.shown(of.peakMem),
                           all.has(of.peakPercent) ? tr("%1 of the device").arg(all.shown(of.peakPercent))
                                                   : tr("The most in use at once"));
    m_tiles[1]->showFigure(tr("Free at the peak"), all.shown(of.freeMem), tr("Of %1").arg(all.shown(of.capacity)));
    m_tiles[2]->showFigure(tr("Static"), all.shown(of.staticMem),
                           all.has(of.staticPercent) ? tr("%1 of the peak").arg(all.shown(of.staticPercent))
                                                     : QString());
    m_tiles[3]->showFigure(tr("Allocations"), all.shown(of.allocations),
                           tr("Releases: %1").arg(all.shown(of.deallocations)));
    m_tiles[1]->setVisible(all.has(of.freeMem));
    m_tiles[2]->setVisible(all.has(of.staticMem));
    m_tiles[3]->setVisible(all.has(of.allocations));
}

void GraphMemoryPage::showNode(std::int64_t node)
{
    m_node = std::clamp<std::int64_t>(node, 0, m_memory.nodeCount - 1);
    m_curve->setChosen(m_node);
    m_toPeak->setEnabled(m_node != m_memory.graph().integer(tables::memoryGraphs.peakNode));
    const Query query{.within = {{columns::node, Filter::In, {QString::number(m_node)}}},
                      .filters = {{ofTensor.graphId, Filter::In, {m_memory.graph().shown(ofTensor.graphId)}}}};
    session().ask(m_tensorsJob, Request::of(ofTensor, query, {session().scope().ranks}, session().settings()),
                  [this](const Result<Answer>& live) { showTensors(live); });
}

void GraphMemoryPage::showTensors(const Result<Answer>& live)
{
    constexpr double nearlyAll = 0.99;
    const TableRow node = m_memory.node(m_node);
    const QString inUse = tr("%1 is in use.").arg(node.shown(tables::memoryNodes.inUse));
    m_nodeTitle->setText(tr("Live at node %1: %2").arg(m_node).arg(node.text(columns::name)));
    m_table->setVisible(live.has_value());
    if (!live)
        return m_nodeSentence->setText(sentencesOf({inUse, live.error().message}));

    const Table& tensors = *live->table;
    std::vector<std::uint32_t> rows = live->selection.rows;
    const qsizetype count = std::ssize(rows);
    const Value held = count > 0 ? tensors.at(rows[0], ofTensor.liveSize) : Value();
    const QRegularExpression wanted = session().scope().search.expression();
    std::erase_if(rows, [&](std::uint32_t row) { return !tensors[row].text(ofTensor.name).contains(wanted); });
    m_nodeSentence->setText(sentencesOf(
        {inUse,
         count == 0   ? Tr::tr("No tensor is recorded as live here.")
         : count == 1 ? Tr::tr("One tensor holds %1.").arg(displayText(held, Quantity::Gibibytes))
                      : Tr::tr("%1 tensors hold %2.").arg(formatCount(count), displayText(held, Quantity::Gibibytes)),
         std::ssize(rows) < count ? Tr::tr("%1 of them match the search.").arg(rows.size()) : QString(),
         held.real().value_or(0) < nearlyAll * node.real(tables::memoryNodes.inUse)
             ? tr("The rest is static, or was allocated before the recording began.")
             : QString()}));
    TableView::Layout layout = withoutBlankColumns(
        {"live_tensors",
         {ofTensor.name, ofTensor.size, ofTensor.percent, ofTensor.shape, ofTensor.dataType, ofTensor.type},
         {ofTensor.format, ofTensor.lifeLong, ofTensor.tensorId},
         ofTensor.analyser},
        tensors);
    layout.shown.push_back(ofTensor.firstNode);
    layout.shown.push_back(ofTensor.lastNode);
    m_table->setRows({live->table, std::move(rows), Sort{ofTensor.size}}, layout);
    showLifetime();
}

void GraphMemoryPage::showLifetime()
{
    std::optional<Interval> life;
    if (const auto row = m_table->currentRow()) {
        const TableRow tensor(*m_table->content().table, *row);
        life = Interval{tensor.integer(ofTensor.firstNode), tensor.integer(ofTensor.lastNode) + 1};
    }
    m_curve->setHighlight(life);
}

void GraphMemoryPage::openOperator()
{
    const TableRow node = m_memory.node(m_node);
    const QString name = node.text(tables::memoryNodes.fullname);
    if (session().offers(tables::operators))
        session().jump({.view = "operators",
                        .analyser = tables::operators.analyser,
                        .name = name.isEmpty() ? node.text(columns::name) : name},
                       Scope{session().scope().ranks, {}, {}, {}});
}

} // namespace oplens
