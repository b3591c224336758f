#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/json/jsonreader.h"

// The file is a protocol buffer written as JSON, which leaves out every value that is zero or empty. Values become
// text as Python would print them, since MindInsight shows them so.

namespace oplens::mindspore {
namespace {

QString listText(const QStringList& items)
{
    return '[' + items.join(", ") + ']';
}

QString attributeText(const Json& value, bool isInList = false)
{
    const std::string type = value["dtype"].text();
    if (type == "DT_TUPLE" || type == "DT_LIST") {
        QStringList items;
        for (const Json& item : value["values"].items())
            items << attributeText(item, true);
        return listText(items);
    }
    if (type == "DT_BOOL")
        return value["boolVal"].text() == "true" || value["boolVal"].text() == "1" ? "True" : "False";
    if (type == "DT_STRING" || type == "DT_NONE" || type == "DT_TYPE") {
        const QString text = toQString((type == "DT_TYPE" ? value["typeVal"]["dataType"] : value["strVal"]).text());
        return isInList ? '\'' + text + '\'' : text;
    }
    for (const char* key : {"intVal", "uintVal", "floatVal", "doubleVal"}) {
        if (value[key].exists())
            return toQString(value[key].text());
    }
    return type.find("INT") != std::string::npos || type.find("FLOAT") != std::string::npos ? "0"
                                                                                            : toQString(value.text());
}

std::vector<std::int64_t> sizesIn(const Json& shape)
{
    std::vector<std::int64_t> sizes;
    for (const Json& dimension : shape["dim"].items())
        sizes.push_back(dimension["size"].optionalInteger().value_or(0));
    return sizes;
}

QString outputShapeText(const Json& type)
{
    QStringList items;
    for (const std::int64_t size : sizesIn(type["tensorType"]["shape"]))
        items << QString::number(size);
    for (const Json& element : type["sequenceType"]["elemTypes"].items())
        items << outputShapeText(element);
    items.removeAll("[]");
    return listText(items);
}

QString outputTypeText(const Json& type)
{
    QString name = toQString(type["dataType"].text());
    if (name == "DT_TENSOR")
        return name + listText({toQString(type["tensorType"]["elemType"].text())});
    if (name != "DT_TUPLE")
        return name;
    QStringList items;
    for (const Json& element : type["sequenceType"]["elemTypes"].items())
        items << '\'' + outputTypeText(element) + '\'';
    return name + listText(items);
}

ShardedGraph::Node operatorNode(const Json& entry, std::size_t number)
{
    ShardedGraph::Node node{std::to_string(number), entry["fullName"].text(), entry["opType"].text(),
                            entry["scope"].text()};
    const QString instance = toQString(entry["instanceName"].text());
    node.purpose = instance.contains("grad_mirror")    ? ShardedGraph::Purpose::GradientAggregation
                 : instance.contains("redistribution") ? ShardedGraph::Purpose::Redistribution
                                                       : ShardedGraph::Purpose::Model;
    for (const Json& attribute : entry["attribute"].items())
        node.attributes[toQString(attribute["name"].text())] = attributeText(attribute["value"]);
    node.attributes.remove("gen_strategy"); // It repeats in_strategy.
    node.outputShape = node.attributes.value("shapes", outputShapeText(entry["outputType"])).toStdString();
    node.outputType = outputTypeText(entry["outputType"]).toStdString();
    return node;
}

Result<ShardedGraph> readShardedGraph(const QString& path, Task& task)
{
    JsonReader json(path, task);
    const Json config = json.root()["config"].needed();
    const Json source = json.root()["graph"];
    ShardedGraph graph{config["parallelType"].text(), config["stageId"].optionalInteger().value_or(0), {}, {}};
    for (const Json& devices : config["stageDevices"].items())
        graph.stageRanks.push_back(sizesIn(devices));

    std::vector<Json> operators = source["node"].items();
    std::erase_if(operators, [](const Json& op) { return op["name"].text().empty() || op["fullName"].text().empty(); });
    std::unordered_map<std::string, std::size_t> places;
    for (const Json& op : operators) {
        places[op["name"].text()] = graph.nodes.size();
        graph.nodes.push_back(operatorNode(op, graph.nodes.size() + 1));
    }
    for (const auto& [list, key] : {std::pair("constVals", "key"), std::pair("parameters", "name")}) {
        for (const Json& constant : source[list].items()) {
            if (const std::string name = constant[key].text(); !name.empty()) {
                places[name] = graph.nodes.size();
                graph.nodes.push_back({name, name, "Const"});
            }
        }
    }
    for (std::size_t index = 0; index < operators.size(); ++index) {
        for (const Json& input : operators[index]["input"].items()) {
            if (const auto known = places.find(input["name"].text()); known != places.end())
                graph.nodes[index].inputs.push_back(known->second);
        }
    }
    return json.checked(std::move(graph));
}

} // namespace

void findShardedGraph(const RankFiles& files, Attachments& attachments)
{
    defer(attachments[reports::shardedGraph], files.path("parallel_strategy.json"), readShardedGraph);
}

} // namespace oplens::mindspore
