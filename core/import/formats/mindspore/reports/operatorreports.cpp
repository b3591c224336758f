#include "core/base/bytesource.h"
#include "core/import/formats/mindspore/operatortables.h"
#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/json/jsonreader.h"

#include <QRegularExpression>

namespace oplens::mindspore {
namespace {

Result<FlopsSummary> readFlopsSummary(const QString& path, Task& task)
{
    JsonReader json(path, task);
    const auto figure = [&json](const char* key) { return json.root()[key].optionalReal(); };
    FlopsSummary summary{figure("FLOPs"),
                         figure("FLOPS"),
                         figure("FLOPS_Utilization"),
                         {figure("cube_FLOPs"), figure("cube_FLOPS"), figure("vec_FLOPs"), figure("vec_FLOPS")}};
    if (!summary.byUnit.cubeMflops && !summary.byUnit.vectorMflops)
        json.root()["FLOPs"].needed();
    return json.checked(summary);
}

Result<FlopsScopes> readFlopsScopes(const QString& path, Task& task)
{
    JsonReader json(path, task);
    const Json data = json.root()["data"].needed();
    FlopsScopes scopes{{}, {}, json.root()["max_scope_num"].optionalInteger()};
    for (const Json& node : data["nodes"].items())
        scopes.nodes.push_back(node["name"].needed().text());
    for (const Json& link : data["links"].items())
        scopes.links.push_back({link["source"].needed().text(), link["target"].needed().text(), link["value"].real()});
    return json.checked(std::move(scopes));
}

Result<ShapedCalls> readAscendShapes(const QString& path, Task& task)
{
    JsonReader json(path, task);
    ShapedCalls shaped;
    const auto addCalls = [&shaped](std::string_view type, std::string_view name, const Json& record) {
        const std::vector<Json> shapes = record["op_shape"].items();
        std::size_t step = 0;
        for (const double duration : record["op_exe_time"].needed().reals()) {
            const std::string shape = step < shapes.size() ? shapes[step].text() : "";
            shaped.calls.push_back({std::int64_t(++step), std::string(type), std::string(name), duration, shape});
        }
    };
    for (const auto& [type, operators] : json.root().needed().members()) {
        for (const Json& entry : type == "op_type" ? std::vector<Json>() : operators.items()) {
            for (const auto& [name, record] : entry.members())
                addCalls(type, name, record);
        }
    }
    for (const auto& [type, means] : json.root()["op_type"].members()) {
        std::int64_t step = 0;
        for (const double mean : means.reals())
            shaped.means.push_back({++step, std::string(type), mean});
    }
    return json.checked(std::move(shaped));
}

/// `part` is "operator" or "kernel".
Result<ShapedCalls> readGpuShapes(const std::string& part, const QString& path, Task& task)
{
    const auto stepOf = [](std::string_view key, const Json& value) {
        if (!parseInteger(key))
            value.reject(Tr::tr("expected a step's number as the key."));
        return parseInteger(key).value_or(0);
    };
    JsonReader json(path, task);
    ShapedCalls shaped;
    for (const auto& [step, calls] : json.root()[part].needed().members()) {
        for (const Json& call : calls.items()) {
            shaped.calls.push_back({stepOf(step, calls), call["op_type"].text(), call["op_name"].text(),
                                    call["dur"].real(), call["shape_info"].text(), call["op_side"].text(),
                                    call["op_full_name"].text(), call["block_dim"].text(), call["grid_dim"].text()});
        }
    }
    for (const auto& [step, types] : json.root()[part + "_type"].members()) {
        for (const auto& [type, figures] : types.members())
            shaped.means.push_back({stepOf(step, types), std::string(type), figures.at(2).real()});
    }
    return json.checked(std::move(shaped));
}

/// Both devices write a file of this name, in different schemas.
bool hasGpuSchema(const QString& path)
{
    static const QRegularExpression firstKey(R"(^\s*\{\s*"(operator|kernel)(_type)?")");
    return toQString(readHead(path, 256).value_or("")).contains(firstKey);
}

Result<TimelineSummary> readTimelineSummary(const QString& path, Task& task)
{
    JsonReader json(path, task);
    const Json root = json.root().needed();
    return json.checked(TimelineSummary{root["total_time"].optionalReal(), root["num_of_streams"].optionalInteger(),
                                        root["num_of_ops"].optionalInteger(), root["op_exe_times"].optionalInteger(),
                                        root["max_scope_name_num"].optionalInteger().value_or(0)});
}

/// Every value below `value`, in order.
QStringList wordsIn(const Json& value)
{
    QStringList words;
    if (value.isObject()) {
        for (const auto& [key, member] : value.members())
            words += wordsIn(member);
    } else if (value.isList()) {
        for (const Json& item : value.items())
            words += wordsIn(item);
    } else if (!value.text().empty()) {
        words << toQString(value.text());
    }
    return words;
}

/// The form of an entry differs between msadvisor's models, so its texts are passed on as they come.
void addRecommendations(std::string_view subject, const Json& value, std::vector<Recommendation>& all)
{
    if (subject == "model" && value.isList()) {
        for (const Json& item : value.items())
            addRecommendations(subject, item, all);
    } else if (subject == "model" && value.isObject()) {
        for (const auto& [key, member] : value.members())
            addRecommendations(key, member, all);
    } else if (const QStringList words = wordsIn(value); !words.isEmpty()) {
        all.push_back({std::string(subject), words.join("; ").toStdString()});
    }
}

Result<std::vector<Recommendation>> readRecommendations(const QString& path, Task& task)
{
    JsonReader json(path, task);
    std::vector<Recommendation> all;
    const Json root = json.root();
    addRecommendations("model", root["model"].exists() ? root["model"] : root, all);
    return json.checked(std::move(all));
}

} // namespace

void findOperatorReports(const RankFiles& files, Attachments& attachments)
{
    defer(attachments[reports::pynativeTypes], files.path("pynative_op_intermediate_type.csv"), readPynativeTypes);
    defer(attachments[reports::pynativeOperators], files.path("pynative_op_intermediate_detail.csv"),
          readPynativeOperators);
    defer(attachments[reports::flops], files.path("flops_summary.json"), readFlopsSummary);
    defer(attachments[reports::flopsScopes], files.path("flops_scope.json"), readFlopsScopes);
    defer(attachments[reports::timelineSummary], files.timelinePath("summary"), readTimelineSummary);
    defer(attachments[reports::recommendations], files.path("msadvisor.json"), readRecommendations);
    if (const auto path = files.path("dynamic_shape_info.json"); path && hasGpuSchema(*path)) {
        defer(attachments[reports::gpuOperatorShapes], path, std::bind_front(readGpuShapes, "operator"));
        defer(attachments[reports::gpuKernelShapes], path, std::bind_front(readGpuShapes, "kernel"));
    } else {
        defer(attachments[reports::ascendShapes], path, readAscendShapes);
    }
}

} // namespace oplens::mindspore
