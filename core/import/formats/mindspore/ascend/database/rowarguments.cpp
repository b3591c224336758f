#include "core/import/formats/mindspore/ascend/database/rowarguments.h"

#include "core/import/dialects/ascend/ascenddialect.h"
#include "core/model/deferred.h"

#include <QLocale>

namespace oplens::mindspore {
namespace {

using Arguments = std::vector<Argument>;

struct ShownColumn {
    std::string_view name;
    const char* title;
    StringsPtr texts = {}; ///< For a column of ids.
};

struct ShownTable {
    std::string_view name;
    std::vector<ShownColumn> columns;
};

/// Rows that belong to one slice, each with the id of a text and a number.
using RowGroups = std::unordered_map<std::int64_t, std::vector<std::pair<std::int64_t, double>>>;

/// Such tables have no index and many rows for each slice, so they are read only once somebody looks.
Deferred<RowGroups> groupsOf(const database::DatabasePtr& file, std::string_view table,
                             const database::Database::Columns& keyTextAndNumber)
{
    return Deferred<RowGroups>([=](Task& task) -> Result<RowGroups> {
        RowGroups groups;
        OPLENS_TRY(file->scan(table, keyTextAndNumber, task, [&groups](const Row& row) {
            groups[row.integer(0)].emplace_back(row.integer(1), row.real(2));
        }));
        return groups;
    });
}

Result<RowGroups::mapped_type> groupIn(const Deferred<RowGroups>& groups, std::int64_t key)
{
    Task task;
    OPLENS_LET(all, groups.get(task));
    const auto found = all->find(key);
    return found == all->end() ? RowGroups::mapped_type() : found->second;
}

Status addCells(const database::Database& file, const ShownTable& table, std::int64_t id, Arguments& arguments)
{
    database::Database::Columns names;
    for (const ShownColumn& column : table.columns)
        names.push_back(column.name);
    return file.lookUp(table.name, names, id, [&](const Row& row) {
        for (int index = 0; const ShownColumn& column : table.columns) {
            if (!row.isNull(index)) {
                const QString value = toQString(column.texts ? (*column.texts)[row.integer(index)] : row.text(index));
                if (!value.isEmpty() && value != "N/A")
                    arguments.push_back({column.title, value});
            }
            ++index;
        }
    });
}

/// The cells of a slice's row, and what other tables hold under the key in one of them.
class JoinedArguments final : public ArgumentSource {
public:
    using Join = std::function<Status(std::int64_t key, Arguments&)>;

    JoinedArguments(database::DatabasePtr file, ShownTable table, std::string_view keyColumn = {}, Join join = {})
        : m_file(std::move(file))
        , m_table(std::move(table))
        , m_keyColumn(keyColumn)
        , m_join(std::move(join))
    {
    }

    Result<Arguments> argumentsAt(std::int64_t offset) const override
    {
        Arguments arguments;
        OPLENS_TRY(addCells(*m_file, m_table, offset, arguments));
        std::optional<std::int64_t> key;
        if (m_join) {
            OPLENS_TRY(m_file->lookUp(m_table.name, {m_keyColumn}, offset, [&key](const Row& row) {
                key = row.isNull(0) ? std::nullopt : std::optional(row.integer(0));
            }));
        }
        if (key)
            OPLENS_TRY(m_join(*key, arguments));
        return arguments;
    }

private:
    database::DatabasePtr m_file;
    ShownTable m_table;
    std::string_view m_keyColumn;
    Join m_join;
};

class FrameworkArguments final : public ArgumentSource {
public:
    explicit FrameworkArguments(JoinedArguments stored)
        : m_stored(std::move(stored))
    {
    }

    Result<Arguments> argumentsAt(std::int64_t offset) const override
    {
        OPLENS_LET(arguments, m_stored.argumentsAt(offset));
        const auto shapes = std::ranges::find(arguments, "Input Dims", &Argument::name);
        const auto types = std::ranges::find(arguments, "Input type", &Argument::name);
        if (shapes != arguments.end() && types != arguments.end()
            && traceevent::areShapesAndTypesSwapped(shapes->value.toStdString(), types->value.toStdString()))
            std::swap(shapes->value, types->value);
        return std::move(arguments);
    }

private:
    JoinedArguments m_stored;
};

/// In the order of TaskDetail::Table.
std::array<ShownTable, 3> tablesOfTaskDetails(const StringsPtr& texts)
{
    return {{{"COMPUTE_TASK_INFO",
              {{"opType", "Type", texts},
               {"taskType", "Accelerator Core", texts},
               {"blockDim|blockNum", "Block Dim"},
               {"mixBlockDim|mixBlockNum", "Mix Block Dim"},
               {"inputShapes", "Input Shapes", texts},
               {"inputDataTypes", "Input Data Types", texts},
               {"inputFormats", "Input Formats", texts},
               {"outputShapes", "Output Shapes", texts},
               {"outputDataTypes", "Output Data Types", texts},
               {"outputFormats", "Output Formats", texts},
               {"attrInfo", "Attributes", texts}}},
             {"COMMUNICATION_TASK_INFO",
              {{"name", "collective", texts},
               {"planeId", "plane id"},
               {"srcRank", "src rank"},
               {"dstRank", "dst rank"},
               {"size", "size(Byte)"}}},
             {"MEMCPY_INFO", {{"size", "bytes"}}}}};
}

} // namespace

ArgumentsPtr argumentsOfFrameworkCalls(const DatabaseRows& rows)
{
    const StringsPtr& texts = rows.strings();
    const auto chains = groupsOf(rows.file(), "PYTORCH_CALLCHAINS", {"id", "stack", "stackDepth"});
    const auto addStack = [texts, chains](std::int64_t chain, Arguments& arguments) -> Status {
        OPLENS_LET(frames, groupIn(chains, chain));
        std::ranges::stable_sort(frames, {}, [](const auto& frame) { return frame.second; });
        QStringList lines;
        for (const auto& [text, depth] : frames)
            lines << toQString((*texts)[text]);
        if (!lines.isEmpty())
            arguments.push_back({"Call stack", lines.join(";\n")});
        return {};
    };
    const ShownTable table{"PYTORCH_API",
                           {{"sequenceNumber", "Sequence number"},
                            {"fwdThreadId", "Fwd thread id"},
                            {"inputShapes", "Input Dims", texts},
                            {"inputDtypes", "Input type", texts}}};
    return std::make_shared<const FrameworkArguments>(JoinedArguments(rows.file(), table, "callchainId", addStack));
}

ArgumentsPtr argumentsOfRuntimeCalls(const DatabaseRows& rows)
{
    return std::make_shared<const JoinedArguments>(rows.file(),
                                                   ShownTable{"CANN_API", {{"connectionId", "connection_id"}}});
}

ArgumentsPtr argumentsOfMarks(const DatabaseRows& rows)
{
    return std::make_shared<const JoinedArguments>(rows.file(),
                                                   ShownTable{"MSTX_EVENTS", {{"domainId", "domain", rows.strings()}}});
}

ArgumentsPtr argumentsOfTasks(const DatabaseRows& rows, TaskDetails details)
{
    const StringsPtr& texts = rows.strings();
    auto addDetails = [file = rows.file(), texts, details = std::move(details), tables = tablesOfTaskDetails(texts),
                       counters = groupsOf(rows.file(), "TASK_PMU_INFO", {"globalTaskId", "name", "value"})](
                          std::int64_t task, Arguments& arguments) -> Status {
        const auto detail = details.find(task);
        if (detail == details.end())
            return {};
        OPLENS_TRY(addCells(*file, tables[detail->second.table], detail->second.row, arguments));
        if (detail->second.table != TaskDetail::Compute)
            return {};
        OPLENS_LET(values, groupIn(counters, task));
        for (const auto& [name, value] : values)
            arguments.push_back(
                {toQString((*texts)[name]), QString::number(value, 'f', QLocale::FloatingPointShortest)});
        return {};
    };
    const ShownTable table{"TASK",
                           {{"taskType", "Task Type", texts},
                            {"modelId", "Model Id"},
                            {"streamId", "Stream Id"},
                            {"taskId", "Task Id"},
                            {"connectionId", "connection_id"}}};
    return std::make_shared<const JoinedArguments>(rows.file(), table, "globalTaskId", std::move(addDetails));
}

ArgumentsPtr argumentsOfCollectives(const DatabaseRows& rows, database::Strings dataTypes)
{
    const ShownTable table{"COMMUNICATION_OP",
                           {{"count", "count"},
                            {"dataType", "data_type", std::make_shared<const database::Strings>(std::move(dataTypes))},
                            {"algType", "alg_type", rows.strings()},
                            {"groupName", "group_name", rows.strings()},
                            {"relay", "relay"},
                            {"retry", "retry"},
                            {"connectionId", "connection_id"}}};
    return std::make_shared<const JoinedArguments>(rows.file(), table);
}

} // namespace oplens::mindspore
