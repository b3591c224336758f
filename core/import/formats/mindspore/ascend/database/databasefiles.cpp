#include "core/import/formats/mindspore/ascend/database/databasefiles.h"

#include "core/base/bytesource.h"
#include "core/base/text.h"
#include "core/import/formats/database/database.h"

#include <QRegularExpression>

namespace oplens::mindspore {
namespace {

using database::Database;

/// As in `ascend_pytorch_profiler_3.db` and `rank3.sqlite`. msprof's longer number is a time.
std::optional<int> rankInDatabaseName(const QString& path)
{
    static const QRegularExpression syntax(R"((?:profiler|analysis|rank|device)[-_]?(\d{1,6})(?!\d)[^/]*$)",
                                           QRegularExpression::CaseInsensitiveOption);
    const auto match = syntax.match(path);
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

DatabaseFile describedByName(const QString& path, bool hasEvents)
{
    const QString name = QFileInfo(path).fileName();
    return {path, hasEvents, rankInDatabaseName(path),
            name.startsWith("ascend_mindspore") ? Framework::MindSpore
            : name.startsWith("ascend_pytorch") ? Framework::PyTorch
                                                : Framework::Unknown};
}

std::optional<DatabaseFile> withProfilersName(const QString& path)
{
    static const QRegularExpression syntax(
        R"(/(?:(ascend_[a-z]+_profiler|msprof)|analysis|communication_analyzer)[\d_]*\.db(\.gz|\.zst)?$)");
    const auto match = syntax.match(path);
    return match.hasMatch() ? std::optional(describedByName(path, match.hasCaptured(1))) : std::nullopt;
}

/// The list of tables may lie anywhere in the file, but msprof writes its small tables of constants first.
std::optional<DatabaseFile> withMarksInHead(const QString& path)
{
    constexpr std::size_t headBytes = 1 << 20;
    const std::string head = readHead(path, headBytes).value_or("");
    if (mentionsAny(head, {"STRING_IDS", "globalTaskId", "RDMA_SEND_NOTIFY", "marker_ex", "Ascend910", "Ascend310"}))
        return describedByName(path, true);
    if (mentionsAny(head, {"StepTraceTime", "CommAnalyzerTime"}))
        return describedByName(path, false);
    return std::nullopt;
}

/// Empty if the database does not say.
std::optional<int> recordedRank(const Database& tables, Task& task)
{
    std::optional<int> lowest;
    const Status status = tables.scan("RANK_DEVICE_MAP", {"rankId"}, task, [&](const database::Row& row) {
        if (const std::int64_t id = row.integer(0); !row.isNull(0) && id >= 0 && std::in_range<int>(id))
            lowest = std::min(lowest.value_or(static_cast<int>(id)), static_cast<int>(id));
    });
    return status ? lowest : std::nullopt;
}

bool isUnpackedDatabase(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.read(6) == "SQLite";
}

bool hasSummaries(const RankFiles& files)
{
    return files.path(summariesDatabase) || (files.path("step_trace_time.csv") && files.path("communication.json"));
}

/// In the profiler's own folder its names are trusted, so that finding a job does not unpack each of its ranks, and
/// so that a damaged file is reported.
std::optional<DatabaseFile> databaseInProfilerFolder(const QString& path)
{
    auto named = withProfilersName(path);
    if (named && (named->rank || !named->hasEvents) && !isUnpackedDatabase(path))
        return named;
    const auto found = ascendDatabaseAt(path);
    return found ? found : named;
}

} // namespace

std::optional<DatabaseFile> ascendDatabaseAt(const QString& path)
{
    if (!Database::isOne(path))
        return std::nullopt;
    auto likely = withMarksInHead(path);
    likely = likely ? likely : withProfilersName(path);
    if (!likely && !isUnpackedDatabase(path)) // Another tool's file is not unpacked only to be turned down.
        return std::nullopt;

    Task task;
    const auto opened = Database::open(path, task);
    if (!opened) // Loading tells what is wrong with it.
        return likely;
    const Database& tables = **opened;
    if (tables.has("STRING_IDS")) {
        DatabaseFile file = describedByName(path, true);
        if (const auto rank = recordedRank(tables, task))
            file.rank = rank;
        if (tables.has("PYTORCH_API"))
            file.framework = Framework::PyTorch;
        return file;
    }
    if (tables.has("StepTraceTime") || tables.has("CommAnalyzerTime"))
        return describedByName(path, false);
    return std::nullopt;
}

void useDatabase(const DatabaseFile& file, RankFolder& rank)
{
    if (!file.hasEvents) {
        rank.files.add(summariesDatabase, {file.path});
        return;
    }
    rank.files.remove({"trace_view.json", "msprof.json", "msprof_steps.json", "msprof_steps.csv", "kernel_details.csv",
                       "op_statistic.csv", "operator_details.csv", "memory_record.csv", "operator_memory.csv"});
    rank.files.add(eventsDatabase, {file.path});
    rank.rank = file.rank.value_or(rank.rank);
    if (file.framework != Framework::Unknown)
        rank.framework = file.framework;
}

void addDatabases(const QStringList& files, RankFolder& rank)
{
    const auto hasEvents = [&rank] { return rank.files.hasAny({"trace_view", "msprof.json", eventsDatabase}); };
    for (const QString& path : QStringList(files.rbegin(), files.rend())) { // The newest export comes last.
        const auto named = withProfilersName(path);
        if (hasEvents() && (hasSummaries(rank.files) || (named && named->hasEvents)))
            continue;
        const auto file = databaseInProfilerFolder(path);
        if (file && !(file->hasEvents ? hasEvents() : hasSummaries(rank.files)))
            useDatabase(*file, rank);
    }
}

std::vector<RankFolder> ranksInDatabases(const QStringList& files)
{
    std::vector<DatabaseFile> events;
    std::vector<DatabaseFile> summaries;
    for (const QString& path : files) {
        if (const auto file = ascendDatabaseAt(path))
            (file->hasEvents ? events : summaries).push_back(*file);
    }
    if (events.empty())
        std::swap(events, summaries);

    std::vector<RankFolder> ranks;
    for (const DatabaseFile& file : events) {
        const int number = file.rank.value_or(rankInFolderName(QFileInfo(file.path).dir()));
        RankFolder& rank = ranks.emplace_back(RankFolder{file.path, number, {}});
        useDatabase(file, rank);
        for (const DatabaseFile& summary : summaries) {
            if (summary.rank ? summary.rank == number : events.size() == 1)
                useDatabase(summary, rank);
        }
    }
    return ranks;
}

} // namespace oplens::mindspore
