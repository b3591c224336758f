#include "core/import/formats/mindspore/ascend/kerneltable.h"

#include "core/base/text.h"
#include "core/import/formats/limits.h"
#include "core/import/formats/mindspore/callcount.h"
#include "core/import/formats/mindspore/rows.h"
#include "core/import/formats/timecolumn.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::mindspore {
namespace {

/// For `Default/fc-Dense/MatMul-op3`, `aclnnMm_MatMulCommon_MatMulV2` and `trans_TransData_7`.
std::string_view typeFromKernelName(std::string_view name)
{
    name = beforeFirst(afterLast(name, '/'), '-');
    if (name.starts_with("trans_"))
        return beforeFirst(name.substr(name.find('_') + 1), '_');
    return name.starts_with("aclnn") ? afterLast(name, '_') : name;
}

KernelTable::Unit unitOf(std::string_view core, std::string_view name)
{
    const QString text = toQString(core).toUpper();
    if (text == "HCCL" || text == "COMMUNICATION" || name.starts_with("hcom_"))
        return KernelTable::Unit::Communication;
    return text.contains("CPU") ? KernelTable::Unit::AiCpu : KernelTable::Unit::AiCore;
}

Site siteOf(KernelTable::Unit unit)
{
    return unit == KernelTable::Unit::AiCpu ? Site::AiCpu : Site::AiCore;
}

std::string_view knownText(const CsvReader& csv, CsvReader::Field field)
{
    return csv.isNull(field) ? std::string_view() : csv.text(field);
}

/// The six columns about tensors.
class TensorColumns {
public:
    explicit TensorColumns(const CsvReader& csv)
        : m_csv(csv)
    {
        for (const QString side : {"input", "output"}) {
            for (const char* column : {"_shapes", "_data_types", "_formats"})
                m_fields.push_back(csv.find(side + column));
        }
    }

    StringId read(StringPool& strings)
    {
        TensorLists lists;
        std::ranges::transform(m_fields, lists.begin(), [this](auto field) { return knownText(m_csv, field); });
        std::string cells;
        for (const std::string_view list : lists)
            (cells += list) += '\n';
        const auto [known, isNew] = m_known.try_emplace(std::move(cells));
        if (isNew)
            known->second = strings.intern(tensorsAsJson(lists));
        return known->second;
    }

private:
    const CsvReader& m_csv;
    std::vector<CsvReader::Field> m_fields;
    std::unordered_map<std::string, StringId> m_known;
};

Status readKernelSlice(const QString& path, KernelTable& table, Warnings& warnings, Task& task)
{
    const QStringList needed{"name|op_name", "start_time|task_start_time", "duration|task_duration"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const TimeColumn start(csv, needed[1], fromMicroseconds);
    const TimeColumn duration(csv, needed[2], fromMicroseconds);
    const auto type = csv.find("type|op_type");
    const auto core = csv.find("accelerator_core|task_type");
    const auto stream = csv.find("stream_id");
    const auto step = csv.find("step_id");
    TensorColumns tensors(csv);
    return readRows(csv, &warnings, [&] {
        const Nanos begin = start.neededTimestamp();
        const Nanos length = toNanos(duration.needed());
        const auto stepNumber = csv.optionalInteger(step);
        if (!csv.status())
            return;
        KernelTable::Launch& launch =
            table.add({begin, begin + length}, csv.text(name), knownText(csv, type), knownText(csv, core));
        launch.tensors = tensors.read(table.strings);
        launch.stream = table.strings.intern(knownText(csv, stream));
        launch.step = stepNumber;
    });
}

/// Finds or adds the record with this key.
template <typename Record>
class RecordsByKey {
public:
    Record& of(StringId key, const Record& initial)
    {
        const auto [place, isNew] = m_places.try_emplace(key, m_records.size());
        return isNew ? m_records.emplace_back(initial) : m_records[place->second];
    }

    void moveTo(Recorded<std::vector<Record>>& table)
    {
        if (!m_records.empty())
            table = std::move(m_records);
    }

private:
    std::unordered_map<StringId, std::size_t> m_places;
    std::vector<Record> m_records;
};

/// Stops at the largest time that stored tables may hold.
Picos saturatedSum(Picos a, Picos b)
{
    return std::min(a + b, Picos(1) << 61);
}

void countCall(OperatorRecord& record, Picos time)
{
    record.calls = record.calls.value_or(0) + 1;
    record.total = saturatedSum(record.total, time);
    record.mean = divideRounded(record.total, *record.calls);
}

void countCalls(RecordsByKey<TypeRecord>& types, StringId type, std::int64_t count, Picos time)
{
    TypeRecord& record = types.of(type, {type, 0, {}, 0, {}, {}});
    record.count += count;
    record.total = saturatedSum(record.total, time);
}

} // namespace

KernelTable::Launch& KernelTable::add(Interval time, std::string_view name, std::string_view type,
                                      std::string_view core)
{
    return launches.emplace_back(Launch{time,
                                        strings.intern(name),
                                        strings.intern(type.empty() ? typeFromKernelName(name) : type),
                                        0,
                                        0,
                                        unitOf(core, name),
                                        {}});
}

SignatureId KernelTable::signatureOf(const Launch& launch, TraceBuilder& builder) const
{
    StringPool& pool = builder.catalogue().strings;
    return builder.signature({pool.intern(strings[launch.tensors]), 0, 0, pool.intern(strings[launch.type])});
}

Aggregates KernelTable::sums() const
{
    Aggregates sums;
    sums.strings = StringPool(strings);
    std::map<Site, std::pair<RecordsByKey<OperatorRecord>, RecordsByKey<TypeRecord>>> sites;
    for (const Launch& launch : launches) {
        if (launch.unit == Unit::Communication)
            continue;
        auto& [operators, types] = sites[siteOf(launch.unit)];
        const Picos time = std::min(launch.time.length(), Nanos(1) << 51) * 1000;
        OperatorRecord first;
        first.name = launch.name;
        first.shortName = sums.strings.intern(afterLast(strings[launch.name], '/'));
        first.type = launch.type;
        first.tensors = launch.tensors;
        OperatorRecord& record = operators.of(launch.name, first);
        record.tensors = record.tensors == launch.tensors ? launch.tensors : 0;
        countCall(record, time);
        countCalls(types, launch.type, 1, time);
    }
    for (auto& [site, tables] : sites) {
        tables.first.moveTo(sums.sites[site].operators);
        tables.second.moveTo(sums.sites[site].types);
    }
    return sums;
}

std::string tensorsAsJson(const TensorLists& lists)
{
    QJsonObject tensors;
    for (const auto& [side, first] : {std::pair("input_", 0), std::pair("output_", 3)}) {
        const auto list = [&lists, column = first](int offset) {
            return toQString(lists[column + offset]).remove('"').split(';');
        };
        const QStringList shapes = list(0);
        const QStringList types = list(1);
        const QStringList formats = list(2);
        const bool isBlank = (shapes.join("") + types[0]).isEmpty();
        for (qsizetype index = 0; index < shapes.size() && !isBlank; ++index) {
            tensors[side + QString::number(index)] = QJsonObject{
                {"shape", shapes[index]}, {"data_type", types.value(index)}, {"format", formats.value(index)}};
        }
    }
    return tensors.isEmpty() ? std::string() : QJsonDocument(tensors).toJson(QJsonDocument::Compact).toStdString();
}

Result<KernelTable> readKernelTable(const QStringList& paths, Warnings& warnings, const LoadOptions& options,
                                    Task& task)
{
    constexpr std::int64_t bytesPerLaunch = 150; // Here, in the trace and in its indexes.
    KernelTable table;
    for (const QString& path : paths) {
        const std::size_t before = table.launches.size();
        const Status status = readKernelSlice(path, table, warnings, task);
        if (!status && status.error().code != ErrorCode::BadInput)
            return fail(status.error());
        if (!status) {
            table.launches.resize(before);
            warnings.add(WarningKind::UnreadableFile, status.error().message);
        }
        OPLENS_TRY(checkMemory(path, std::ssize(table.launches) * bytesPerLaunch, 1, options.memoryBudget));
    }
    return table;
}

Status readTypeStatistics(const QString& path, Aggregates& aggregates, Warnings& warnings, Task& task)
{
    const QStringList needed{"op_type", "count", "total_time"};
    CsvReader csv(path, needed, task);
    const auto type = csv.find(needed[0]);
    const auto count = csv.find(needed[1]);
    const TimeColumn total(csv, needed[2], fromMicroseconds);
    const auto core = csv.find("core_type");
    std::map<Site, RecordsByKey<TypeRecord>> sites;
    OPLENS_TRY(readRows(csv, &warnings, [&] {
        const std::int64_t calls = callCount(csv, count).value_or(0);
        if (const Picos time = total.needed(); csv.status())
            countCalls(sites[siteOf(unitOf(csv.text(core), {}))], aggregates.strings.intern(csv.text(type)), calls,
                       time);
    }));
    for (auto& [site, types] : sites)
        types.moveTo(aggregates.sites[site].types);
    return {};
}

Status readHostOperatorDetails(const QString& path, Aggregates& aggregates, Warnings& warnings, Task& task)
{
    const QStringList needed{"name", "host_total_duration", "host_self_duration"};
    CsvReader csv(path, needed, task);
    const auto name = csv.find(needed[0]);
    const TimeColumn total(csv, needed[1], fromMicroseconds);
    const TimeColumn self(csv, needed[2], fromMicroseconds);
    RecordsByKey<OperatorRecord> operators;
    OPLENS_TRY(readRows(csv, &warnings, [&] {
        const Picos selfTime = self.needed();
        const Picos totalTime = total.needed();
        if (!csv.status())
            return;
        OperatorRecord first;
        first.name = first.shortName = first.type = aggregates.strings.intern(csv.text(name));
        OperatorRecord& record = operators.of(first.name, first);
        countCall(record, totalTime);
        record.editExtras().selfTime = saturatedSum(record.extras().selfTime.value_or(0), selfTime);
    }));
    operators.moveTo(aggregates.sites[Site::Host].operators);
    return {};
}

} // namespace oplens::mindspore
