#include "core/readers/mindspore/operatortables.h"

#include "core/base/csvreader.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace oplens::mindspore {
namespace {

using Operators = std::vector<OperatorRecord>;
using Types = std::vector<TypeRecord>;

// Powers of ten from a stored unit to picoseconds.
constexpr int fromMilliseconds = 9;
constexpr int fromMicroseconds = 6;

constexpr auto fullNameHeaders = "full_op_name|full_kernel_name|op_full_name";

/// A column of times, in the unit that its header states or else in the file's usual one.
class TimeColumn {
public:
    TimeColumn(CsvReader& csv, const QString& headers, int usualScale)
        : m_csv(csv)
        , m_field(csv.find(headers))
        , m_scale(usualScale)
    {
        static const QRegularExpression unit(R"(\((s|ms|us|ns)\)$)");
        static const QMap<QString, int> scales{
            {"s", 12}, {"ms", fromMilliseconds}, {"us", fromMicroseconds}, {"ns", 3}};
        if (m_field)
            m_scale = scales.value(unit.match(csv.headers()[static_cast<qsizetype>(*m_field)].toLower()).captured(1),
                                   usualScale);
    }

    std::optional<Picos> optional() const { return m_csv.isNull(m_field) ? std::nullopt : std::optional(needed()); }

    Picos needed() const
    {
        constexpr Picos longest = Picos(1) << 61;
        const Picos time = m_csv.scaled(m_field, m_scale).value_or(0);
        if (time < 0 || time > longest)
            m_csv.reject(m_field, Tr::tr("which is not a possible duration."));
        return std::clamp<Picos>(time, 0, longest);
    }

private:
    CsvReader& m_csv;
    CsvReader::Field m_field;
    int m_scale;
};

std::optional<std::int64_t> optionalCount(CsvReader& csv, CsvReader::Field field)
{
    return csv.isNull(field) ? std::nullopt : csv.integer(field);
}

std::optional<double> optionalReal(CsvReader& csv, CsvReader::Field field)
{
    return csv.isNull(field) ? std::nullopt : csv.real(field);
}

/// A record with all that a name such as `Default/fc-Dense/MatMul-op3` tells.
OperatorRecord recordNamed(std::string_view name, StringPool& strings)
{
    OperatorRecord record;
    record.name = strings.intern(name);
    record.shortName = strings.intern(afterLast(name, '/'));
    record.type = strings.intern(beforeFirst(afterLast(name, '/'), '-'));
    record.subgraph = strings.intern(record.name == record.shortName ? "Default" : beforeFirst(name, '/'));
    return record;
}

Result<Types> readAiCoreTypes(const QString& path, StringPool& strings, Task& task)
{
    const QStringList needed{"kernel_type|op_type", "total_time|execution_time", "execution_frequency"};
    CsvReader csv(path, needed, task);
    const auto type = csv.find(needed[0]);
    const TimeColumn total(csv, needed[1], fromMilliseconds);
    const auto count = csv.find(needed[2]);
    Types types;
    while (csv.next())
        types.push_back({strings.intern(csv.text(type)), csv.integer(count).value_or(0), {}, total.needed(), {}, {}});
    OPLENS_TRY(csv.status());
    return types;
}

/// Adds types and tensors to the operators that the framework file knows. Its last row for a name wins.
Status joinFramework(const QString& path, Operators& operators, StringPool& strings, Task& task)
{
    // 2.0 to 2.2 have both columns, and their kernel_type is the kind of core.
    const QStringList needed{fullNameHeaders, "op_type|kernel_type"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const auto type = csv.find(needed[1]);
    const auto shortName = csv.find("kernel_name|op_name");
    const auto subgraph = csv.find("subgraph");
    const auto tensors = csv.find("op_info");

    struct Match {
        StringId shortName, type, subgraph, tensors;
    };
    std::vector<std::optional<Match>> matches(strings.size());
    while (csv.next()) {
        const auto intern = [&](CsvReader::Field field) { return strings.intern(csv.text(field)); };
        if (const auto known = strings.find(csv.text(name)); known && *known < matches.size())
            matches[*known] = {intern(shortName), intern(type), intern(subgraph), intern(tensors)};
    }
    for (OperatorRecord& record : operators) {
        if (const auto& match = matches[record.name]) {
            record.shortName = match->shortName != 0 ? match->shortName : record.shortName;
            record.type = match->type != 0 ? match->type : record.type;
            record.subgraph = match->subgraph != 0 ? match->subgraph : record.subgraph;
            record.tensors = match->tensors;
        }
    }
    return csv.status();
}

Result<Operators> readAiCoreOperators(const QString& path, StringPool& strings, Task& task)
{
    const QStringList needed{QString(fullNameHeaders) + R"(|\w*name)", R"(execution_time|task_duration|\w*time)"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const TimeColumn mean(csv, needed[1], fromMilliseconds);
    const auto calls = csv.find("execution_frequency");
    Operators operators;
    while (csv.next()) {
        OperatorRecord& record = operators.emplace_back(recordNamed(csv.text(name), strings));
        record.mean = mean.needed();
        record.calls = csv.integer(calls);
        if (record.calls < 0 && record.calls)
            csv.reject(calls, Tr::tr("which is not a possible count."));
        else if (__builtin_mul_overflow(record.mean, record.calls.value_or(1), &record.total))
            csv.reject(calls, Tr::tr("which makes the total time too large."));
    }
    OPLENS_TRY(csv.status());
    return operators;
}

Status readFlops(const QString& path, Aggregates& aggregates, Task& task)
{
    CsvReader csv(path, {fullNameHeaders}, task);
    const auto name = csv.find(fullNameHeaders);
    // Early versions have one pair of columns, for the cube unit.
    const auto cubeMflops = csv.find(R"(mflops.*cube.*|mflops)");
    const auto cubeGflops = csv.find(R"(gflops.*cube.*|gflops)");
    const auto vectorMflops = csv.find(R"(mflops.*vec.*)");
    const auto vectorGflops = csv.find(R"(gflops.*vec.*)");
    while (csv.next()) {
        if (const auto known = aggregates.strings.find(csv.text(name))) {
            aggregates.flops[*known] = {optionalReal(csv, cubeMflops), optionalReal(csv, cubeGflops),
                                        optionalReal(csv, vectorMflops), optionalReal(csv, vectorGflops)};
        }
    }
    return csv.status();
}

/// This file has a row for each call.
Result<Operators> readAiCpuOperators(const QString& path, StringPool& strings, Task& task)
{
    const QStringList needed{"op_type|kernel_type|node_name", "total_time"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const TimeColumn total(csv, needed[1], fromMilliseconds);
    Operators operators;
    std::unordered_map<StringId, std::size_t> places;
    while (csv.next()) {
        const auto [place, isNew] = places.try_emplace(strings.intern(csv.text(name)), operators.size());
        if (isNew)
            operators.push_back(recordNamed(csv.text(name), strings));
        OperatorRecord& record = operators[place->second];
        record.calls = record.calls.value_or(0) + 1;
        record.total += total.needed();
        record.mean = divideRounded(record.total, *record.calls);
    }
    OPLENS_TRY(csv.status());
    return operators;
}

/// The CPU and GPU files differ in their unit and in a few headers.
Result<Types> readTypeInfo(int scale, const QString& path, StringPool& strings, Task& task)
{
    const QStringList needed{"op_type", "type_occurrences", "total_time|total_compute_time"};
    CsvReader csv(path, needed, task);
    const auto type = csv.find(needed[0]);
    const auto count = csv.find(needed[1]);
    const TimeColumn total(csv, needed[2], scale);
    const TimeColumn mean(csv, "avg_time", scale);
    const auto perStep = csv.find("execution_frequency");
    const auto share = csv.find(R"(percent|\w*proportion)");
    Types types;
    while (csv.next()) {
        types.push_back({strings.intern(csv.text(type)), csv.integer(count).value_or(0), optionalReal(csv, perStep),
                         total.needed(), mean.optional(), optionalReal(csv, share)});
    }
    OPLENS_TRY(csv.status());
    return types;
}

Result<Operators> readDetailInfo(int scale, const QString& path, StringPool& strings, Task& task)
{
    const QStringList needed{fullNameHeaders, "op_occurrences", "op_total_time"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const auto calls = csv.find(needed[1]);
    const TimeColumn total(csv, needed[2], scale);
    const TimeColumn mean(csv, "op_avg_time", scale);
    const TimeColumn deviceTime(csv, "cuda_activity_cost_time", scale);
    const auto deviceCalls = csv.find("cuda_activity_call_count");
    const auto share = csv.find(R"(\w*proportion)");
    const std::array texts{std::pair(csv.find("op_side"), &OperatorRecord::side),
                           std::pair(csv.find("op_type"), &OperatorRecord::type),
                           std::pair(csv.find("op_name"), &OperatorRecord::shortName),
                           std::pair(csv.find("subgraph"), &OperatorRecord::subgraph)};
    Operators operators;
    while (csv.next()) {
        OperatorRecord& record = operators.emplace_back(recordNamed(csv.text(name), strings));
        for (const auto& [field, member] : texts) {
            if (!csv.text(field).empty())
                record.*member = strings.intern(csv.text(field));
        }
        record.calls = csv.integer(calls);
        record.total = total.needed();
        record.mean =
            mean.optional().value_or(divideRounded(record.total, std::max<std::int64_t>(record.calls.value_or(1), 1)));
        record.storedShare = optionalReal(csv, share);
        record.deviceTime = deviceTime.optional();
        record.deviceCalls = optionalCount(csv, deviceCalls);
    }
    OPLENS_TRY(csv.status());
    return operators;
}

Result<std::vector<ActivityRecord>> readActivities(const QString& path, StringPool& strings, Task& task)
{
    const QStringList needed{"name", "occurrences", "total_duration"};
    CsvReader csv(path, needed, task);
    const std::array texts{csv.find(needed[0]),   csv.find("type"),      csv.find(fullNameHeaders),
                           csv.find("stream_id"), csv.find("block_dim"), csv.find("grid_dim")};
    const auto count = csv.find(needed[1]);
    const TimeColumn total(csv, needed[2], fromMicroseconds);
    const TimeColumn mean(csv, "avg_duration", fromMicroseconds);
    const TimeColumn longest(csv, "max_duration", fromMicroseconds);
    const TimeColumn shortest(csv, "min_duration", fromMicroseconds);
    std::vector<ActivityRecord> activities;
    while (csv.next()) {
        const auto text = [&](std::size_t index) { return strings.intern(csv.text(texts[index])); };
        activities.push_back({text(0), text(1), text(2), text(3), text(4), text(5), gpuActivityKind(csv.text(texts[0])),
                              csv.integer(count).value_or(0), total.needed(), mean.optional(), longest.optional(),
                              shortest.optional()});
    }
    OPLENS_TRY(csv.status());
    return activities;
}

} // namespace

SliceKind gpuActivityKind(std::string_view name)
{
    if (name.starts_with("Memcpy") || name.starts_with("Memset"))
        return SliceKind::Copy;
    return name.starts_with("nccl") ? SliceKind::Collective : SliceKind::Kernel;
}

void readOperatorTables(const RankFiles& files, Aggregates& aggregates, Warnings& warnings, Task& task)
{
    const auto read = [&](const char* kind, auto& table, auto reader) {
        if (const auto path = files.path(kind))
            table = reader(*path, aggregates.strings, task);
        if (table && table->empty())
            table = fail(ErrorCode::MissingData, {});
        if (!table && !table.isAbsent())
            warnings.add(WarningKind::UnreadableFile, table.error().message);
    };
    auto& sites = aggregates.sites;
    read("aicore_intermediate_type.csv", sites[Site::AiCore].types, readAiCoreTypes);
    read("aicore_intermediate_detail.csv", sites[Site::AiCore].operators,
         [&](const QString& path, StringPool& strings, Task&) -> Result<Operators> {
             OPLENS_LET(operators, readAiCoreOperators(path, strings, task));
             if (const auto framework = files.path("framework_raw.csv"))
                 OPLENS_TRY(joinFramework(*framework, operators, strings, task));
             return std::move(operators);
         });
    if (const auto path = files.path("flops.txt")) {
        if (const Status status = readFlops(*path, aggregates, task); !status) {
            aggregates.flops.clear();
            warnings.add(WarningKind::UnreadableFile, status.error().message);
        }
    }
    read("aicpu_intermediate.csv", sites[Site::AiCpu].operators, readAiCpuOperators);
    read("gpu_op_type_info.csv", sites[Site::Gpu].types, std::bind_front(readTypeInfo, fromMicroseconds));
    read("gpu_op_detail_info.csv", sites[Site::Gpu].operators, std::bind_front(readDetailInfo, fromMicroseconds));
    read("gpu_activity_data.csv", aggregates.activities, readActivities);
    read("cpu_op_type_info.csv", sites[Site::Host].types, std::bind_front(readTypeInfo, fromMilliseconds));
    read("cpu_op_detail_info.csv", sites[Site::Host].operators, std::bind_front(readDetailInfo, fromMilliseconds));
}

} // namespace oplens::mindspore
