#include "ui/views/strategy/strategyview.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/tables/operators.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/strategy/nodedetails.h"

#include <QComboBox>

namespace oplens {

StrategyView::StrategyView(Session& session)
    : View(session)
    , m_role(new Segments({{"all", tr("All operators")},
                           {"sharded", tr("Sharded")},
                           {"inserted", tr("Inserted")},
                           {"constants", tr("Parameters and constants")}}))
    , m_typeChip(makeToolButton({}, "chip"))
    , m_stageBox(makeChoiceBox("strategyStage", tr("Stage")))
    , m_title(makeHeading())
    , m_sentence(makeSentence("strategySentence"))
    , m_chart(new ChartWidget(tr("Operators by type")))
    , m_table(new SortedTable(session.services().config, tr("Operators of the stage")))
    , m_tablePlace(new Placeholder(m_table))
    , m_details(new NodeDetails)
{
    m_typeChip->setObjectName("typeChip");
    m_typeChip->setToolTip(tr("Show all types again"));
    m_chart->setObjectName("strategyChart");
    m_table->setObjectName("strategyTable");
    const Block listing =
        inSplitter(Qt::Vertical, {{titledCard(m_title, m_sentence, m_chart), 4}, {tableCard(m_tablePlace), 5}});
    m_place = new Placeholder(inSplitter(Qt::Horizontal, {{listing, 8}, {m_details, 3}}));
    declare({inRow({m_role, m_typeChip, {}, m_stageBox}), {m_place, 1}});
    setFocusProxy(m_table);
    m_typeChip->hide();
    m_stageBox->hide();

    connect(m_role, &Segments::chosen, this, [this] { showOnlyType({}); });
    connect(m_typeChip, &QToolButton::clicked, this, [this] { showOnlyType({}); });
    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) { showOnlyType(m_chart->data().bars[bar].label); });
    connect(m_stageBox, &QComboBox::activated, this, [this] {
        m_stage = m_stageBox->currentData().toLongLong();
        invalidate();
    });
    connect(m_table, &TableView::picked, this, [this] { showNode(m_table->currentRow()); });
    connect(m_table, &TableView::rowActivated, this, &StrategyView::openOperator);
    connect(m_details, &NodeDetails::nodeRequested, this, &StrategyView::followLink);
}

QJsonObject StrategyView::state() const
{
    QJsonObject state{{"role", m_role->current()}, {"type", m_type}};
    if (m_stage)
        state["stage"] = qint64(*m_stage);
    return state;
}

void StrategyView::restore(const QJsonObject& state)
{
    m_role->setCurrent(state["role"].toString());
    m_stage = state["stage"].isDouble() ? std::optional<std::int64_t>(state["stage"].toInteger()) : std::nullopt;
    showOnlyType(state["type"].toString());
}

void StrategyView::showOnlyType(const QString& type)
{
    m_type = type;
    m_typeChip->setText(withoutMnemonics(elidedName(fontMetrics(), type, 200)) + "  ✕");
    m_typeChip->setVisible(!type.isEmpty());
    invalidate();
}

void StrategyView::refresh()
{
    const QMap<QString, QString> roles{{"sharded", "sharded"}, {"inserted", "inserted"}, {"constants", "constant"}};
    const StageListing::Wanted wanted{m_stage, roles.value(m_role->current()), m_type, session().scope().search};
    // The graphs depend on nothing but the profile, so a search does not read them again.
    m_job.start(
        [asker = Asker(session()).wholeRun().allRanks(), wanted,
         known = m_profileOfGraphs == session().profile() ? m_graphs : nullptr](Task& task) -> Result<StageListing> {
            if (known)
                return StageListing(known, wanted);
            OPLENS_LET(graphs, StageGraphs::of(asker, task));
            return StageListing(graphs, wanted);
        },
        [this, profile = session().profile()](Result<StageListing> listing) {
            if (!listing)
                return m_place->showError(tr("No parallel strategy"), listing.error());
            m_profileOfGraphs = profile;
            showListing(std::move(*listing));
        });
}

void StrategyView::showListing(StageListing listing)
{
    const auto linked = std::exchange(m_linkedRow, std::nullopt);
    const auto wanted = linked ? linked : m_table->currentRow();
    m_graphs = listing.graphs;
    QList<std::pair<QString, QVariant>> stages;
    for (const TableRow& stage : m_graphs->stages->rows())
        stages.emplace_back(tr("Stage %1").arg(stage.integer(columns::stageId)), stage.integer(columns::stageId));
    offerChoices(*m_stageBox, stages);
    m_stageBox->setCurrentIndex(m_stageBox->findData(qint64(listing.stage)));
    m_place->showContent();
    m_title->setText(tr("Operators of stage %1 by type").arg(listing.stage));
    m_sentence->setText(listing.sentence);
    const auto bar = static_cast<int>(std::ranges::find(listing.chart.bars, m_type, &ChartData::Bar::label)
                                      - listing.chart.bars.begin());
    m_chart->setData(std::move(listing.chart));
    if (!m_type.isEmpty() && bar < std::ssize(m_chart->data().bars))
        m_chart->setSelection(ChartWidget::Range(bar, bar));

    if (listing.rows.empty())
        m_tablePlace->showMessage(tr("Nothing matches"), tr("Clear the search, or choose all operators."), "search");
    else
        m_tablePlace->showContent();
    const auto first = listing.rows.empty() ? std::nullopt : std::optional(listing.rows.front());
    const auto& of = tables::strategyNodes;
    m_table->setRows(
        {m_graphs->table, std::move(listing.rows)},
        {"strategy",
         {of.name, of.type, of.sharding, m_role->current() == "inserted" ? of.purpose : of.insertedInputs, of.shape},
         {of.nodeId, of.scope, of.inputNames, of.parallelGroup, of.parallelGroupRank, of.outputDataType}});
    if (m_table->selectRow(wanted) || linked)
        return showNode(wanted);
    m_table->selectRow(first);
    showNode(first);
}

void StrategyView::showNode(std::optional<std::uint32_t> row)
{
    if (row)
        m_details->showNode(*m_graphs, *row);
    else
        m_details->clear();
}

void StrategyView::followLink(std::uint32_t row)
{
    m_table->setFocus(); // The link is about to go.
    if (m_table->selectRow(row) || m_graphs->isConstant(row))
        return showNode(row);
    m_linkedRow = row;
    m_role->setCurrent("all");
    showOnlyType({});
}

void StrategyView::openOperator(std::uint32_t row)
{
    const std::vector<std::uint32_t>& users = m_graphs->links[row].users;
    if (session().offers(tables::operators) && !m_graphs->isConstant(row))
        session().jump({.view = "operators",
                        .analyser = tables::operators.analyser,
                        .name = TableRow(*m_graphs->table, row).text(columns::name)});
    else if (!users.empty())
        followLink(users.front());
}

} // namespace oplens
