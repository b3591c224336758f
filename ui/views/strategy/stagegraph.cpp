#include "ui/views/strategy/stagegraph.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace oplens {
namespace {

constexpr const auto& ofShardedNode = tables::strategyNodes;

QString describeStage(const TableRow& stage)
{
    const auto& of = tables::strategyStages;
    const QMap<QString, QString> modes{{"data_parallel", Tr::tr("Data parallel")},
                                       {"semi_auto_parallel", Tr::tr("Semi-automatic parallel")},
                                       {"auto_parallel", Tr::tr("Automatic parallel")}};
    const QString mode = stage.text(of.parallelType);
    const qsizetype ranks = QJsonDocument::fromJson(stage.text(of.stageDevices).toUtf8()).array().size();
    return sentencesOf({mode.isEmpty() ? QString()
                        : ranks == 1   ? Tr::tr("%1, on one rank.").arg(modes.value(mode, mode))
                                       : Tr::tr("%1, on %2 ranks.").arg(modes.value(mode, mode)).arg(ranks),
                        Tr::tr("Sharded operators: %1 of %2. Inserted to move tensors between ranks: %3.")
                            .arg(stage.shown(of.sharded), stage.shown(of.ofModel), stage.shown(of.inserted)),
                        stage.integer(of.inserted) > 0
                            ? Tr::tr("A redistribution is needed wherever neighbours are sharded differently.")
                            : QString()});
}

const QStringList rolesOfSeries{"sharded", "whole", "inserted"};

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
        return std::pair(bar.total() > bar.values[rolesOfSeries.indexOf("whole")], bar.total());
    });
    chart.leftOut = chart.bars.size() - std::min(chart.bars.size(), mostBars);
    chart.bars.resize(chart.bars.size() - chart.leftOut);
    return chart;
}

} // namespace

Result<std::shared_ptr<const StageGraphs>> StageGraphs::of(const Asker& asker, Task& task)
{
    OPLENS_LET(stages, asker.table(tables::strategyStages, task));
    OPLENS_LET(table, asker.table(ofShardedNode, task));
    auto graphs = std::make_shared<StageGraphs>(StageGraphs{stages, table, std::vector<Links>(table->rowCount())});
    QHash<std::pair<qint64, QString>, std::uint32_t> rowsById;
    for (const TableRow& node : table->rows())
        rowsById[{node.integer(ofShardedNode.stageId), node.text(ofShardedNode.nodeId)}] = node.index();
    for (const TableRow& node : table->rows()) {
        OPLENS_TRY(task.check());
        for (const QJsonValue id : QJsonDocument::fromJson(node.text(ofShardedNode.input).toUtf8()).array()) {
            if (const auto input = rowsById.constFind({node.integer(ofShardedNode.stageId), id.toString()});
                input != rowsById.constEnd()) {
                graphs->links[node.index()].inputs.push_back(*input);
                graphs->links[*input].users.push_back(node.index());
            }
        }
    }
    return graphs;
}

bool StageGraphs::isConstant(std::uint32_t row) const
{
    return table->at(row, ofShardedNode.role).text() == "constant";
}

StageListing::StageListing(std::shared_ptr<const StageGraphs> all, const Wanted& wanted)
    : graphs(std::move(all))
{
    TableRow ofStage(*graphs->stages, 0);
    for (const TableRow& row : graphs->stages->rows())
        ofStage = row[columns::stageId].integer() == wanted.stage ? row : ofStage;
    stage = ofStage.integer(columns::stageId);

    const QRegularExpression search = wanted.search.expression();
    std::map<std::string_view, std::vector<std::int64_t>> countsByType;
    for (const TableRow& node : graphs->table->rows()) {
        const qsizetype series = rolesOfSeries.indexOf(node.text(ofShardedNode.role));
        if (node.integer(ofShardedNode.stageId) != stage
            || (wanted.role.isEmpty() ? series < 0 : node.text(ofShardedNode.role) != wanted.role)
            || !(node.text(ofShardedNode.name).contains(search) || node.text(ofShardedNode.type).contains(search)))
            continue;
        if (series >= 0)
            ++countsByType.try_emplace(node[ofShardedNode.type].text(), rolesOfSeries.size()).first->second[series];
        if (wanted.type.isEmpty() || node.text(ofShardedNode.type) == wanted.type)
            rows.push_back(node.index());
    }
    chart = typeChartOf(countsByType);
    sentence = sentencesOf({describeStage(ofStage), graphs->table->note()});
}

} // namespace oplens
