#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/clustersteps.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/shapetext.h"

namespace oplens {
namespace {

/// The ranks of a stage run the same graph, apart from the groups that they communicate in.
struct StrategyStage {
    const ShardedGraph* graph = nullptr; ///< The first rank's.
    std::vector<int> ranks;
    std::map<std::string, QStringList> groups; ///< By operator.
};

std::string_view purposeName(ShardedGraph::Purpose purpose)
{
    constexpr std::array names{"", "GradientAggregation", "Redistribution"};
    return names[static_cast<std::size_t>(purpose)];
}

Phrase purposeTitle(ShardedGraph::Purpose purpose)
{
    const std::array titles{Phrase(), Tr::tr("Gradient aggregation"), Tr::tr("Redistribution")};
    return titles[static_cast<std::size_t>(purpose)];
}

std::string_view roleOfNode(const ShardedGraph::Node& node)
{
    static const QRegularExpression aboveOne("[2-9]|\\d\\d");
    if (node.purpose != ShardedGraph::Purpose::Model)
        return "inserted";
    return node.type == "Const"                                    ? "constant"
         : node.attributes.value("in_strategy").contains(aboveOne) ? "sharded"
                                                                   : "whole";
}

/// An attribute that is no JSON list becomes the only item of one.
std::string asJsonList(const QString& text)
{
    const QJsonDocument parsed = QJsonDocument::fromJson(text.toUtf8());
    return jsonText(parsed.isArray() || text.isEmpty() ? parsed.array() : QJsonArray{text});
}

void addStrategyNodes(Table& table, std::int64_t id, const StrategyStage& stage, const Search& search)
{
    const QRegularExpression wanted = search.expression();
    const std::vector<ShardedGraph::Node>& nodes = stage.graph->nodes;
    for (const ShardedGraph::Node& node : nodes) {
        if (!toQString(node.name).contains(wanted))
            continue;
        QStringList inputs;
        QStringList inputNames;
        QStringList inserted;
        for (const std::size_t input : node.inputs) {
            inputs << toQString(nodes[input].id);
            inputNames << toQString(nodes[input].name);
            if (nodes[input].purpose != ShardedGraph::Purpose::Model)
                inserted << toQString(nodes[input].type);
        }
        QJsonObject attributes;
        for (auto attribute = node.attributes.begin(); attribute != node.attributes.end(); ++attribute)
            attributes[attribute.key()] = *attribute;
        const auto groups = stage.groups.find(node.name);
        const std::string shards = asJsonList(node.attributes.value("in_strategy"));
        const std::string shape = asJsonList(toQString(node.outputShape));
        table.addRow(
            {id, node.id, node.name, node.type, textOrNull(node.scope), textOrNull(purposeName(node.purpose)), shards,
             jsonList(groups == stage.groups.end() ? QStringList() : groups->second),
             textOrNull(node.attributes.value("group_rank_ids").toStdString()), jsonList(inputs), jsonList(inputNames),
             textOrNull(inserted.join(", ").toStdString()), shape, textOrNull(node.outputType), jsonText(attributes),
             roleOfNode(node), textOrNull(shapesInShort(toQString(shards)).toStdString()),
             textOrNull(shapesInShort(toQString(shape)).toStdString()), table.worded(purposeTitle(node.purpose))});
    }
}

Table strategyNodeTable(const std::map<std::int64_t, StrategyStage>& stages, const Search& search)
{
    Table table(tables::strategyNodes);
    for (const auto& [id, stage] : stages)
        addStrategyNodes(table, id, stage, search);
    return table;
}

Table strategyStageTable(const std::map<std::int64_t, StrategyStage>& stages)
{
    Table table(tables::strategyStages);
    for (const auto& [id, stage] : stages) {
        const ShardedGraph& graph = *stage.graph;
        const bool listsRanks = id >= 0 && id < std::ssize(graph.stageRanks);
        const auto count = [&graph](std::string_view role) {
            return std::ranges::count(graph.nodes, role, roleOfNode);
        };
        table.addRow({id, graph.mode, jsonList(stage.ranks),
                      listsRanks ? jsonList(graph.stageRanks[static_cast<std::size_t>(id)]) : jsonList(stage.ranks),
                      std::ranges::count_if(graph.nodes, [](const auto& node) { return node.type != "Const"; }),
                      count("inserted"), count("sharded") + count("whole"), count("sharded")});
    }
    return table;
}

class ParallelStrategy final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        return checkHasFile(rank.attachments[reports::shardedGraph].exists(), rank, "parallel_strategy_%1.json",
                            "parallel_strategy=True");
    }

    Result<Table> run(const JobContext& job, const Query& query) const override
    {
        OPLENS_TRY(checkWholeRun(job.scope));
        using Report = Deferred<ShardedGraph>;
        OPLENS_LET(reports, job.collect<Report>([&](const Rank& rank) -> Result<Report> {
            OPLENS_TRY(check(rank, job.settings));
            OPLENS_TRY(rank.attachments[reports::shardedGraph].get(job.task));
            return rank.attachments[reports::shardedGraph]; // The copy keeps the graph alive.
        }));
        std::map<std::int64_t, StrategyStage> stages;
        for (const auto& [rank, report] : reports) {
            OPLENS_LET(graph, report.get(job.task));
            StrategyStage& stage = stages[graph->stage];
            stage.graph = stage.graph ? stage.graph : graph;
            stage.ranks.push_back(rank);
            for (const ShardedGraph::Node& node : graph->nodes) {
                const QString group = node.attributes.value("group");
                if (!group.isEmpty() && !stage.groups[node.name].contains(group))
                    stage.groups[node.name] << group;
            }
        }
        Table table = query.asks(tables::strategyStages) ? strategyStageTable(stages)
                                                         : strategyNodeTable(stages, job.scope.search);
        table.setNote(job.coverageNote(reports.size()));
        return table;
    }
};

} // namespace

void addParallelStrategy(AnalyserFactory& factory)
{
    factory.add({{tables::strategyNodes, tables::strategyStages},
                 Tr::tr("MindSpore: each stage's operators, their sharding and the inserted communication")},
                std::make_unique<ParallelStrategy>());
}

} // namespace oplens
