#include "ui/views/strategy/stagegraph.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <array>

namespace oplens {
namespace {

using NodeRole = StageGraphs::Role;

NodeRole roleOfNode(const Cells& node)
{
    static const QRegularExpression aboveOne("[2-9]|\\d\\d");
    if (!node[u"instance_type"].isNull())
        return NodeRole::Inserted;
    if (node[u"type"].text() == "Const")
        return NodeRole::Constant;
    return node.text(u"parallel_shard").contains(aboveOne) ? NodeRole::Sharded : NodeRole::Whole;
}

TablePtr withShortForms(const Table& nodes)
{
    const QMap<QString, QString> purposes{{"GradientAggregation", Tr::tr("Gradient aggregation")},
                                          {"Redistribution", Tr::tr("Redistribution")}};
    std::vector<Column> columns = nodes.columns();
    for (const auto& [name, source] : {std::pair("sharding", u"parallel_shard"), std::pair("shape", u"output_shape"),
                                       std::pair("purpose", u"instance_type")}) {
        const Column& original = nodes.columns()[*nodes.find(source)];
        columns.push_back({name, Quantity::Text, original.title, original.help});
    }
    auto table = std::make_shared<Table>(columns);
    std::vector<Value> values;
    for (std::size_t row = 0; row < nodes.rowCount(); ++row) {
        const Cells node(nodes, row);
        const std::array added{shortShapes(node.text(u"parallel_shard")).toStdString(),
                               shortShapes(node.text(u"output_shape")).toStdString(),
                               purposes.value(node.text(u"instance_type"), node.text(u"instance_type")).toStdString()};
        values.clear();
        for (std::size_t column = 0; column < nodes.columns().size(); ++column)
            values.push_back(nodes.at(row, column));
        std::ranges::transform(added, std::back_inserter(values), textOrNull);
        table->addRow(values);
    }
    table->setNote(nodes.note());
    return table;
}

QString describeStage(const Cells& stage, const std::array<std::int64_t, 4>& counts)
{
    const QMap<QString, QString> modes{{"data_parallel", Tr::tr("Data parallel")},
                                       {"semi_auto_parallel", Tr::tr("Semi-automatic parallel")},
                                       {"auto_parallel", Tr::tr("Automatic parallel")}};
    const QString mode = stage.text(u"parallel_type");
    const qsizetype ranks = QJsonDocument::fromJson(stage.text(u"stage_devices").toUtf8()).array().size();
    const auto count = [&counts](NodeRole role) { return counts[static_cast<std::size_t>(role)]; };
    return sentencesOf(
        {mode.isEmpty() ? QString()
         : ranks == 1   ? Tr::tr("%1, on one rank.").arg(modes.value(mode, mode))
                        : Tr::tr("%1, on %2 ranks.").arg(modes.value(mode, mode)).arg(ranks),
         Tr::tr("Sharded operators: %1 of %2. Inserted to move tensors between ranks: %3.")
             .arg(formatCount(count(NodeRole::Sharded)), formatCount(count(NodeRole::Sharded) + count(NodeRole::Whole)),
                  formatCount(count(NodeRole::Inserted))),
         count(NodeRole::Inserted) > 0
             ? Tr::tr("A redistribution is needed wherever neighbours are sharded differently.")
             : QString()});
}

ChartData typeChartOf(const std::map<std::string_view, std::vector<std::int64_t>>& counts)
{
    constexpr std::size_t mostBars = 16;
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.quantity = Quantity::Count;
    chart.series = {{Tr::tr("Sharded"), Hue::Compute},
                    {Tr::tr("Not sharded"), Hue::Other},
                    {Tr::tr("Inserted"), Hue::Communication}};
    for (const auto& [type, values] : counts) {
        ChartData::Bar& bar = chart.bars.emplace_back(ChartData::Bar{toQString(type), values, toQString(type)});
        for (std::size_t series = 0; series < values.size(); ++series)
            bar.toolTip += QString("\n%1: %2").arg(chart.series[series].title, formatCount(values[series]));
    }
    // Plumbing such as Load and TupleGetItem outnumbers the operators that a strategy is about.
    std::ranges::stable_sort(chart.bars, std::greater(), [](const ChartData::Bar& bar) {
        return std::pair(bar.total() > bar.values[static_cast<std::size_t>(NodeRole::Whole)], bar.total());
    });
    chart.bars.resize(std::min(chart.bars.size(), mostBars));
    return chart;
}

} // namespace

Result<std::shared_ptr<const StageGraphs>> StageGraphs::of(const Asker& asker, Task& task)
{
    OPLENS_LET(stages, asker.table("parallel_strategy", task, {.table = "stages"}));
    OPLENS_LET(source, asker.table("parallel_strategy", task));
    auto graphs = std::make_shared<StageGraphs>(StageGraphs{stages, withShortForms(*source), {}});
    QHash<std::pair<std::int64_t, QString>, std::uint32_t> rowsById;
    for (const std::uint32_t row : allRowsOf(*source)) {
        const Cells node(*source, row);
        graphs->nodes.push_back({node.integer(u"stage_id"), roleOfNode(node)});
        rowsById[{node.integer(u"stage_id"), node.text(u"node_id")}] = row;
    }
    for (const std::uint32_t row : allRowsOf(*source)) {
        OPLENS_TRY(task.check());
        Node& node = graphs->nodes[row];
        for (const QJsonValue id : QJsonDocument::fromJson(Cells(*source, row).text(u"input").toUtf8()).array()) {
            if (const auto input = rowsById.constFind({node.stage, id.toString()}); input != rowsById.constEnd()) {
                node.inputs.push_back(*input);
                graphs->nodes[*input].users.push_back(row);
            }
        }
    }
    return graphs;
}

StageListing::StageListing(std::shared_ptr<const StageGraphs> all, const Wanted& wanted)
    : graphs(std::move(all))
{
    std::size_t stageRow = 0;
    for (const std::uint32_t row : allRowsOf(*graphs->stages))
        stageRow = graphs->stages->at(row, u"stage_id").integer() == wanted.stage ? row : stageRow;
    const Cells ofStage(*graphs->stages, stageRow);
    stage = ofStage.integer(u"stage_id");

    const QRegularExpression search = wanted.search.expression();
    std::array<std::int64_t, 4> counts = {};
    std::map<std::string_view, std::vector<std::int64_t>> countsByType;
    for (const std::uint32_t row : allRowsOf(*graphs->table)) {
        const StageGraphs::Node& node = graphs->nodes[row];
        const auto role = static_cast<std::size_t>(node.role);
        if (node.stage != stage)
            continue;
        ++counts[role];
        const Cells cells(*graphs->table, row);
        if ((wanted.role ? node.role != *wanted.role : node.role == NodeRole::Constant)
            || !(cells.text(u"name").contains(search) || cells.text(u"type").contains(search)))
            continue;
        if (node.role != NodeRole::Constant)
            ++countsByType.try_emplace(cells[u"type"].text(), 3).first->second[role];
        if (wanted.type.isEmpty() || cells.text(u"type") == wanted.type)
            rows.push_back(row);
    }
    chart = typeChartOf(countsByType);
    sentence = sentencesOf({describeStage(ofStage, counts), graphs->table->note()});
}

} // namespace oplens
