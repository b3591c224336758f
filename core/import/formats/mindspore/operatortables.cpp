#include "core/import/formats/mindspore/operatortables.h"

#include "core/base/arithmetic.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/import/formats/mindspore/callcount.h"
#include "core/import/formats/mindspore/rows.h"
#include "core/import/formats/timecolumn.h"

#include <QFileInfo>

#include <tsl/robin_map.h>

#include <deque>

namespace oplens::mindspore {
namespace {

using Operators = std::vector<OperatorRecord>;
using Types = std::vector<TypeRecord>;

constexpr auto fullNameHeaders = "full_op_name|full_kernel_name|op_full_name";

/// A record with all that a name such as `Default/fc-Dense/MatMul-op3` tells.
OperatorRecord recordNamed(std::string_view name, StringPool& strings)
{
    OperatorRecord record;
    record.name = strings.intern(name);
    const std::string_view shortName = afterLast(strings[record.name], '/'); // Within the full name, so no copy.
    record.shortName = shortName.size() == name.size() ? record.name : strings.append(shortName);
    record.type = strings.intern(beforeFirst(shortName, '-'));
    record.subgraph = strings.intern(record.name == record.shortName ? "Default" : beforeFirst(name, '/'));
    return record;
}

Result<Types> readAiCoreTypes(bool keepsShare, const QString& path, StringPool& strings, Warnings* warnings, Task& task)
{
    const QStringList columns{"kernel_type|op_type", "total_time|execution_time", "execution_frequency", ".*percent"};
    CsvReader csv(path, columns.first(3), task, columns);
    const auto type = csv.find(columns[0]);
    const TimeColumn total(csv, columns[1], fromMilliseconds);
    const auto count = csv.find(columns[2]);
    const auto share = csv.find(columns[3]);
    Types types;
    OPLENS_TRY(readRows(csv, warnings, [&] {
        const TypeRecord record{strings.intern(csv.text(type)),
                                callCount(csv, count).value_or(0),
                                {},
                                total.needed(),
                                {},
                                keepsShare ? csv.optionalReal(share) : std::nullopt};
        if (csv.status())
            types.push_back(record);
    }));
    return types;
}

/// What the framework file adds to the operators. It is the largest file and is read beside their table, so it keeps
/// only a 64-bit hash of each name.
struct FrameworkRows {
    struct Row {
        std::uint64_t nameHash = 0;
        StringId shortName = 0; ///< 0 if it is the end of the name.
        StringId type = 0;
        StringId subgraph = 0;
        StringId tensors = 0;
    };
    StringPool strings;
    std::deque<Row> rows;
};

std::uint64_t hashOfName(std::string_view name)
{
    return std::hash<std::string_view>()(name);
}

Status readFramework(const QString& path, FrameworkRows& framework, Warnings& warnings, Task& task)
{
    // 2.0 to 2.2 have both columns, and their kernel_type is the kind of core.
    const QStringList needed{fullNameHeaders, "op_type|kernel_type"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const auto type = csv.find(needed[1]);
    const auto shortName = csv.find("kernel_name|op_name");
    const auto subgraph = csv.find("subgraph");
    const auto tensors = csv.find("op_info");
    const auto text = [&](CsvReader::Field field) { return framework.strings.intern(csv.text(field)); };
    return readRows(csv, &warnings, [&] {
        framework.rows.push_back({hashOfName(csv.text(name)),
                                  csv.text(shortName) == afterLast(csv.text(name), '/') ? 0 : text(shortName),
                                  text(type), text(subgraph), text(tensors)});
    });
}

/// The last row for a name wins. `hashes` are those of the operators' names.
void joinFramework(const FrameworkRows& framework, const std::vector<std::uint64_t>& hashes, Operators& operators,
                   StringPool& strings)
{
    strings.shareTextsOf(framework.strings);
    std::vector<StringId> ids;
    for (const std::string_view text : framework.strings.all())
        ids.push_back(strings.intern(text));

    std::vector<const FrameworkRows::Row*> rowsByName(strings.size());
    if (std::ranges::equal(framework.rows, hashes, {}, &FrameworkRows::Row::nameHash)) { // As is usual.
        for (std::size_t place = 0; place < operators.size(); ++place)
            rowsByName[operators[place].name] = &framework.rows[place];
    } else {
        tsl::robin_map<std::uint64_t, StringId> names;
        for (std::size_t place = 0; place < operators.size(); ++place)
            names[hashes[place]] = operators[place].name;
        for (const FrameworkRows::Row& row : framework.rows) {
            if (const auto name = names.find(row.nameHash); name != names.end())
                rowsByName[name->second] = &row;
        }
    }
    for (OperatorRecord& record : operators) {
        if (const FrameworkRows::Row* row = rowsByName[record.name]) {
            record.shortName = row->shortName == 0 ? record.shortName : ids[row->shortName];
            record.type = row->type == 0 ? record.type : ids[row->type];
            record.subgraph = row->subgraph == 0 ? record.subgraph : ids[row->subgraph];
            record.tensors = ids[row->tensors];
        }
    }
}

Result<Operators> readAiCoreOperators(const QString& path, StringPool& strings, Warnings* warnings, Task& task)
{
    const QStringList columns{QString(fullNameHeaders) + R"(|\w*name)", "execution_time|task_duration",
                              "execution_frequency", R"(\w*type)"};
    CsvReader csv(path, columns.first(2), task, columns);
    const auto name = csv.find(columns[0]);
    const TimeColumn mean(csv, columns[1], fromMilliseconds);
    const auto calls = csv.find(columns[2]);
    constexpr qint64 usualRowBytes = 100; // Growing would copy them all, while unused room is never touched.
    Operators operators;
    operators.reserve(static_cast<std::size_t>(std::min<qint64>(QFileInfo(path).size() / usualRowBytes, 1 << 20)));
    OPLENS_TRY(readRows(csv, warnings, [&] {
        OperatorRecord& record = operators.emplace_back(recordNamed(csv.text(name), strings));
        record.mean = mean.needed();
        record.calls = callCount(csv, calls);
        if (__builtin_mul_overflow(record.mean, record.calls.value_or(1), &record.total))
            csv.reject(calls, Tr::tr("which makes the total time too large."));
        if (!csv.status())
            operators.pop_back();
    }));
    return operators;
}

/// Without the framework file, the operators are typed from their names.
Result<Operators> readJoinedOperators(const std::optional<QString>& frameworkPath, int threads, const QString& path,
                                      StringPool& strings, Warnings* warnings, Task& task)
{
    if (!frameworkPath)
        return readAiCoreOperators(path, strings, warnings, task);
    Result<Operators> operators;
    std::vector<std::uint64_t> hashes;
    FrameworkRows framework;
    Warnings ofFramework;
    Status status;
    const auto readOne = [&](std::size_t file) {
        if (file == 1) {
            status = readFramework(*frameworkPath, framework, ofFramework, task);
            return;
        }
        operators = readAiCoreOperators(path, strings, warnings, task);
        for (std::size_t place = 0; operators && place < operators->size(); ++place)
            hashes.push_back(hashOfName(strings[(*operators)[place].name]));
    };
    parallelFor(2, readOne, threads);
    OPLENS_TRY(operators);
    warnings->add(ofFramework);
    if (status)
        joinFramework(framework, hashes, *operators, strings);
    else
        warnings->add(WarningKind::UnreadableFile, status.error().message);
    return operators;
}

Status readFlops(const QString& path, Aggregates& aggregates, Warnings& warnings, Task& task)
{
    // Early versions have one pair of columns, for the cube unit.
    const QStringList columns{fullNameHeaders, "mflops.*cube.*|mflops", "gflops.*cube.*|gflops"};
    CsvReader csv(path, columns.first(2), task, columns);
    const auto name = csv.find(columns[0]);
    const auto cubeMflops = csv.find(columns[1]);
    const auto cubeGflops = csv.find(columns[2]);
    const auto vectorMflops = csv.find(R"(mflops.*vec.*)");
    const auto vectorGflops = csv.find(R"(gflops.*vec.*)");
    return readRows(csv, &warnings, [&] {
        const FlopsRecord record{csv.optionalReal(cubeMflops), csv.optionalReal(cubeGflops),
                                 csv.optionalReal(vectorMflops), csv.optionalReal(vectorGflops)};
        if (const auto known = aggregates.strings.find(csv.text(name)); known && csv.status())
            aggregates.flops[*known] = record;
    });
}

/// This file has a row for each call.
Result<Operators> readAiCpuOperators(const QString& path, StringPool& strings, Warnings* warnings, Task& task)
{
    const QStringList columns = aiCpuColumns();
    CsvReader csv(path, columns.mid(1, 2), task, columns);
    const auto name = csv.find(columns[1]);
    const TimeColumn total(csv, columns[2], fromMilliseconds);
    const TimeColumn dispatch(csv, columns[3], fromMilliseconds);
    Operators operators;
    std::unordered_map<StringId, std::size_t> places;
    OPLENS_TRY(readRows(csv, warnings, [&] {
        const Picos time = total.needed();
        const auto dispatchTime = dispatch.optional();
        if (!csv.status())
            return;
        const auto [place, isNew] = places.try_emplace(strings.intern(csv.text(name)), operators.size());
        if (isNew)
            operators.push_back(recordNamed(csv.text(name), strings));
        OperatorRecord& record = operators[place->second];
        Picos sum = 0;
        if (__builtin_add_overflow(record.total, time, &sum))
            return csv.reject(Tr::tr("the total time grows too large."));
        record.total = sum;
        record.calls = record.calls.value_or(0) + 1;
        if (dispatchTime)
            record.editExtras().dispatchTime = saturatingSum(record.extras().dispatchTime.value_or(0), *dispatchTime);
        record.mean = divideRounded(record.total, *record.calls);
    }));
    return operators;
}

/// The CPU and GPU files differ in their unit and in the order of their columns.
Result<Types> readTypeInfo(Site site, const QString& path, StringPool& strings, Warnings* warnings, Task& task)
{
    const QStringList needed{"op_type", "type_occurrences", "total_time|total_compute_time"};
    const QString shareHeaders = "percent|.*proportion";
    CsvReader csv(path, needed, task,
                  site == Site::Gpu
                      ? needed + QStringList{shareHeaders, "avg_time"}
                      : QStringList{needed[0], needed[1], "execution_frequency", needed[2], "avg_time", shareHeaders});
    const int scale = site == Site::Gpu ? fromMicroseconds : fromMilliseconds;
    const auto type = csv.find(needed[0]);
    const auto count = csv.find(needed[1]);
    const TimeColumn total(csv, needed[2], scale);
    const TimeColumn mean(csv, "avg_time", scale);
    const auto perStep = csv.find("execution_frequency");
    const auto share = csv.find(shareHeaders);
    Types types;
    OPLENS_TRY(readRows(csv, warnings, [&] {
        const TypeRecord record{strings.intern(csv.text(type)),
                                callCount(csv, count).value_or(0),
                                csv.optionalReal(perStep),
                                total.needed(),
                                mean.optional(),
                                csv.optionalReal(share)};
        if (csv.status())
            types.push_back(record);
    }));
    return types;
}

Result<Operators> readDetailInfo(Site site, const QString& path, StringPool& strings, Warnings* warnings, Task& task)
{
    const QStringList needed{fullNameHeaders, "op_occurrences", "op_total_time"};
    const QStringList onDevice{"cuda_activity_cost_time", "cuda_activity_call_count"};
    CsvReader csv(path, needed, task,
                  QStringList{"op_side", "op_type", "op_name"} + needed + QStringList{"op_avg_time", ".*proportion"}
                      + (site == Site::Gpu ? onDevice : QStringList{"subgraph", "pid"}));
    const int scale = site == Site::Gpu ? fromMicroseconds : fromMilliseconds;
    const auto name = csv.find(needed[0]);
    const auto calls = csv.find(needed[1]);
    const TimeColumn total(csv, needed[2], scale);
    const TimeColumn mean(csv, "op_avg_time", scale);
    const TimeColumn deviceTime(csv, onDevice[0], scale);
    const auto deviceCalls = csv.find(onDevice[1]);
    const auto share = csv.find(".*proportion");
    const std::array texts{std::pair(csv.find("op_side"), &OperatorRecord::side),
                           std::pair(csv.find("op_type"), &OperatorRecord::type),
                           std::pair(csv.find("op_name"), &OperatorRecord::shortName),
                           std::pair(csv.find("subgraph"), &OperatorRecord::subgraph)};
    Operators operators;
    OPLENS_TRY(readRows(csv, warnings, [&] {
        OperatorRecord& record = operators.emplace_back(recordNamed(csv.text(name), strings));
        for (const auto& [field, member] : texts) {
            if (!csv.text(field).empty())
                record.*member = strings.intern(csv.text(field));
        }
        record.calls = callCount(csv, calls);
        record.total = total.needed();
        record.mean =
            mean.optional().value_or(divideRounded(record.total, std::max<std::int64_t>(record.calls.value_or(1), 1)));
        record.editExtras() = {csv.optionalReal(share),
                               deviceTime.optional(),
                               csv.isNull(deviceCalls) ? std::nullopt : callCount(csv, deviceCalls),
                               {},
                               {}};
        if (!csv.status())
            operators.pop_back();
    }));
    return operators;
}

Result<std::vector<ActivityRecord>> readActivities(const QString& path, StringPool& strings, Warnings* warnings,
                                                   Task& task)
{
    const QStringList needed{"name", "occurrences", "total_duration"};
    CsvReader csv(path, needed, task,
                  {needed[0], "type", fullNameHeaders, "stream_id", "block_dim", "grid_dim", needed[1], needed[2],
                   "avg_duration", "max_duration", "min_duration"});
    const std::array texts{csv.find(needed[0]),   csv.find("type"),      csv.find(fullNameHeaders),
                           csv.find("stream_id"), csv.find("block_dim"), csv.find("grid_dim")};
    const auto count = csv.find(needed[1]);
    const TimeColumn total(csv, needed[2], fromMicroseconds);
    const TimeColumn mean(csv, "avg_duration", fromMicroseconds);
    const TimeColumn longest(csv, "max_duration", fromMicroseconds);
    const TimeColumn shortest(csv, "min_duration", fromMicroseconds);
    std::vector<ActivityRecord> activities;
    OPLENS_TRY(readRows(csv, warnings, [&] {
        const auto text = [&](std::size_t index) { return strings.intern(csv.text(texts[index])); };
        activities.push_back({text(0), text(1), text(2), text(3), text(4), text(5), gpuActivityKind(csv.text(texts[0])),
                              callCount(csv, count).value_or(0), total.needed(), mean.optional(), longest.optional(),
                              shortest.optional()});
        if (!csv.status())
            activities.pop_back();
    }));
    return activities;
}

} // namespace

QStringList aiCpuColumns()
{
    return {"serial.*", "op_type|kernel_type|node_name", "total_time", "dispatch_time", "execution_time|run_start"};
}

SliceKind gpuActivityKind(std::string_view name)
{
    if (name.starts_with("Memcpy") || name.starts_with("Memset"))
        return SliceKind::Copy;
    return name.starts_with("nccl") ? SliceKind::Collective : SliceKind::Kernel;
}

Result<Aggregates> readPynativeTypes(const QString& path, Task& task)
{
    Aggregates stored;
    OPLENS_TRY(stored.sites[Site::AiCore].types = readAiCoreTypes(true, path, stored.strings, nullptr, task));
    return stored;
}

Result<Aggregates> readPynativeOperators(const QString& path, Task& task)
{
    Aggregates stored;
    OPLENS_TRY(stored.sites[Site::AiCore].operators = readAiCoreOperators(path, stored.strings, nullptr, task));
    return stored;
}

void readOperatorTables(const RankFiles& files, Aggregates& aggregates, Warnings& warnings, int threads, Task& task)
{
    const auto read = [&](const char* kind, auto& table, auto reader) {
        if (const auto path = files.path(kind))
            table = reader(*path, aggregates.strings, &warnings, task);
        if (table && table->empty())
            table = fail(ErrorCode::MissingData, {});
        if (!table && !table.isAbsent())
            warnings.add(WarningKind::UnreadableFile, table.error().message);
    };
    auto& sites = aggregates.sites;
    read("aicore_intermediate_type.csv", sites[Site::AiCore].types, std::bind_front(readAiCoreTypes, false));
    read("aicore_intermediate_detail.csv", sites[Site::AiCore].operators,
         std::bind_front(readJoinedOperators, files.path("framework_raw.csv"), threads));
    if (const auto path = files.path("flops.txt")) {
        if (const Status status = readFlops(*path, aggregates, warnings, task); !status) {
            aggregates.flops.clear();
            warnings.add(WarningKind::UnreadableFile, status.error().message);
        }
    }
    read("aicpu_intermediate.csv", sites[Site::AiCpu].operators, readAiCpuOperators);
    read("gpu_op_type_info.csv", sites[Site::Gpu].types, std::bind_front(readTypeInfo, Site::Gpu));
    read("gpu_op_detail_info.csv", sites[Site::Gpu].operators, std::bind_front(readDetailInfo, Site::Gpu));
    read("gpu_activity_data.csv", aggregates.activities, readActivities);
    read("cpu_op_type_info.csv", sites[Site::Host].types, std::bind_front(readTypeInfo, Site::Host));
    read("cpu_op_detail_info.csv", sites[Site::Host].operators, std::bind_front(readDetailInfo, Site::Host));
}

} // namespace oplens::mindspore
