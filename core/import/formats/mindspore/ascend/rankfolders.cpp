#include "core/import/formats/mindspore/ascend/rankfolders.h"

#include "core/base/csvreader.h"
#include "core/base/text.h"
#include "core/import/dialects/ascend/ascenddialect.h"
#include "core/import/formats/mindspore/ascend/database/databasefiles.h"

#include <QCollator>
#include <QRegularExpression>

namespace oplens::mindspore {
namespace {

QStringList filesIn(const QDir& folder, const QStringList& patterns)
{
    QStringList paths;
    for (const QString& name : folder.entryList(patterns, QDir::Files))
        paths << folder.filePath(name);
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::ranges::sort(paths, order);
    return paths;
}

/// Every export adds files with its own time, each perhaps in slices.
QStringList newestExport(const QDir& folder, const QString& stem, const QString& suffix)
{
    const QRegularExpression syntax('^' + stem + R"((?:_slice_\d+)?_(\d+)(?:_slice_\d+)?\.)" + suffix + '$');
    QMap<qulonglong, QStringList> exports;
    for (const QString& path : filesIn(folder, {stem + "_*"})) {
        if (const auto match = syntax.match(QFileInfo(path).fileName()); match.hasMatch())
            exports[match.captured(1).toULongLong()] << path;
    }
    return exports.isEmpty() ? QStringList() : exports.last();
}

/// The files of 2023 end in device, model and iteration. Every step trace of a model lists all of its iterations.
void addTimelinesOf2023(const QDir& timeline, RankFiles& files)
{
    const QStringList merged = filesIn(timeline, {"msprof_[0-9]*.json"});
    files.add("msprof.json", merged.isEmpty() ? filesIn(timeline, {"task_time_*.json", "hccl_*.json"}) : merged);
    QMap<QString, QString> byModel;
    for (const QString& path : filesIn(timeline, {"step_trace_*.json"}))
        byModel[QFileInfo(path).fileName().section('_', 3, 3)] = path;
    files.add("msprof_steps.json", byModel.values());
}

void addLaterExport(const QDir& output, RankFiles& files)
{
    files.add("msprof.json", newestExport(output, "msprof", "json"));
    files.add("msprof_steps.json", newestExport(output, "step_trace", "json"));
    files.add("msprof_steps.csv", newestExport(output, "step_trace", "csv"));
    files.add("kernel_details.csv", newestExport(output, "op_summary", "csv"));
    files.add("op_statistic.csv", newestExport(output, "op_statistic", "csv"));
}

int rankOfDevice(const QDir& device)
{
    QStringList infos = filesIn(device, {"info.json*"});
    infos.removeIf([](const QString& path) { return path.endsWith(".done"); });
    Warnings ignored;
    return infos.isEmpty() ? 0 : std::max(0, readInfo(infos[0], ignored)["rank_id"].toVariant().toInt());
}

void addProfilerOutput(const QDir& output, RankFiles& files)
{
    for (const char* name :
         {"trace_view.json", "kernel_details.csv", "op_statistic.csv", "step_trace_time.csv", "operator_details.csv",
          "memory_record.csv", "operator_memory.csv", "communication.json", "communication_matrix.json"})
        files.add(name, filesIn(output, {name, QString(name) + ".gz", QString(name) + ".zst"}).mid(0, 1));
}

/// Takes the rank's number from the info file, and looks for signs that MindSpore wrote the files.
void describeRank(const QDir& folder, RankFolder& rank)
{
    constexpr std::size_t headBytes = 16 << 10;
    const auto kernels = rank.files.path("kernel_details.csv");
    bool isMindSpore = kernels && traceevent::hasMindSporeScope(readHead(*kernels, headBytes).value_or(""));
    if (const QStringList infos = filesIn(folder, {"profiler_info.json", "profiler_info_*.json"}); !infos.isEmpty()) {
        rank.files.add("profiler_info.json", {infos.last()});
        rank.rank = std::max(0, QFileInfo(infos.last()).baseName().section('_', 2).toInt());
        Warnings reportedOnLoading;
        isMindSpore |= readInfo(infos.last(), reportedOnLoading).contains("ms_version");
    }
    if (isMindSpore && !folder.dirName().endsWith("_ascend_pt"))
        rank.framework = Framework::MindSpore;
}

/// The profiler's name for the table that the file holds, by columns that other tools' tables do not have together.
std::optional<QString> kindOfTable(const QString& path)
{
    static const std::vector<std::pair<QString, QStringList>> tables{
        {"kernel_details.csv",
         {"name|op_name", "start_time|task_start_time", "duration|task_duration",
          "accelerator_core|task_type|wait_time|task_wait_time"}},
        {"op_statistic.csv", {"op_type", "core_type", "count", "total_time"}},
        {"step_trace_time.csv", {"step", "computing", "overlapped", "free"}},
        {"operator_details.csv", {"name", "host_self_duration", "host_total_duration"}},
        {"memory_record.csv", {"component", "timestamp", "total_reserved"}},
        {"operator_memory.csv", {"name", "size", "allocation_time", "allocation_total_allocated"}}};
    static const QRegularExpression likelyWord("duration|core.type|overlapped|reserved|allocation",
                                               QRegularExpression::CaseInsensitiveOption);
    const std::string head = readHead(path, 2048).value_or("");
    if (head.find('\0') != std::string::npos || trimmed(head).starts_with('{') || trimmed(head).starts_with('[')
        || !toQString(head).contains(likelyWord))
        return std::nullopt;
    Task task;
    for (const auto& [kind, columns] : tables) {
        // The table of a whole cluster has the same times, but a row for each rank and stage.
        if (const CsvReader csv(path, columns, task); csv.status() && !(csv.find("index") && csv.find("computing")))
            return kind;
    }
    return std::nullopt;
}

} // namespace

int rankInFolderName(const QDir& folder)
{
    static const QRegularExpression numbered(R"(^(?:rank|device)[-_]?(\d{1,6})$)",
                                             QRegularExpression::CaseInsensitiveOption);
    return numbered.match(folder.dirName()).captured(1).toInt();
}

std::optional<RankFolder> copiedRankIn(const QDir& folder)
{
    RankFolder rank{folder.path(), rankInFolderName(folder), {}};
    if (filesIn(folder, {"*.csv", "*.csv.gz", "*.csv.zst"}).isEmpty())
        return std::nullopt;
    addProfilerOutput(folder, rank.files);
    if (rank.files.hasAny({"trace_view", "operator_details"}))
        rank.framework = Framework::PyTorch;
    if (!rank.files.hasAny({"trace_view", "kernel_details"}))
        addLaterExport(folder, rank.files);
    if (std::ranges::none_of(rank.files.paths(), [](const QString& path) { return kindOfTable(path).has_value(); }))
        return std::nullopt;
    describeRank(folder, rank);
    return rank;
}

std::optional<RankFolder> copiedRankOf(const QString& path)
{
    const auto kind = kindOfTable(path);
    if (!kind)
        return std::nullopt;
    if (auto rank = copiedRankIn(QFileInfo(path).dir()); rank && rank->files.paths().contains(path)) {
        rank->path = path;
        return rank;
    }
    RankFolder rank{path, 0, {}};
    rank.files.add(*kind, {path});
    return rank;
}

Result<std::vector<RankFolder>> ranksInMsprofFolder(const QDir& folder)
{
    const QStringList devices = folder.entryList({"device_[0-9]*"}, QDir::Dirs);
    const bool isNamedSo = folder.dirName().startsWith("PROF_");
    const bool isExported = folder.exists(msprofOutputName);
    if (!isExported && devices.isEmpty() && !isNamedSo)
        return fail(ErrorCode::MissingData, {});

    RankFolder whole{folder.path(), devices.isEmpty() ? 0 : rankOfDevice(folder.filePath(devices[0])), {}};
    addLaterExport(folder.filePath(msprofOutputName), whole.files);
    const bool hasText = !whole.files.paths().isEmpty();
    if (hasText || isNamedSo || isExported || !filesIn(folder, {"msprof_*.db*"}).isEmpty())
        addDatabases(filesIn(folder.filePath("analyze"), {"communication_analyzer.db*"}) + filesIn(folder, {"*"}),
                     whole);
    if (hasText || whole.files.path(eventsDatabase))
        return std::vector{whole};
    std::vector<RankFolder> ranks;
    for (const QString& device : devices) {
        RankFiles files;
        addTimelinesOf2023(folder.filePath(device + "/timeline"), files);
        if (!files.paths().isEmpty())
            ranks.push_back({folder.path(), rankOfDevice(folder.filePath(device)), files});
    }
    if (!ranks.empty())
        return ranks;
    if (!isNamedSo || (!isExported && devices.isEmpty()))
        return fail(ErrorCode::MissingData, {});
    return fail(ErrorCode::BadInput,
                Tr::tr("%1 holds only raw data. Export it with msprof --export=on --output=DIR.").arg(folder.path()));
}

Result<std::vector<RankFolder>> ranksInProfilerFolder(const QDir& folder)
{
    const bool isMindSpore = folder.dirName().endsWith("_ascend_ms");
    const bool isPyTorch = folder.dirName().endsWith("_ascend_pt");
    const QDir output(folder.filePath(outputFolderName));
    if (!output.exists() && !isMindSpore && !isPyTorch)
        return fail(ErrorCode::MissingData, {});

    RankFolder rank{folder.path(), 0, {}, isMindSpore ? Framework::MindSpore : Framework::PyTorch};
    addProfilerOutput(output, rank.files);
    for (const RankFiles& flat : RankFiles::byRank(filesIn(output, {"*"}))) // MindSpore's input pipeline.
        rank.files.add(flat);
    describeRank(folder, rank);
    addDatabases(filesIn(output, {"*"}), rank);
    if (!rank.files.hasData()) {
        if (!output.exists() && folder.entryList({"PROF_*", "FRAMEWORK"}, QDir::Dirs).isEmpty())
            return fail(ErrorCode::MissingData, {});
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 has not been analysed yet: %2 is missing or empty. Run torch_npu.profiler.profiler."
                           "analyse(DIR) or mindspore.profiler.profiler.analyse(DIR) on it.")
                        .arg(folder.path(), outputFolderName));
    }
    return std::vector{rank};
}

QStringList subfoldersByTime(const QDir& parent)
{
    static const QRegularExpression time(R"((?<=_)\d{14,}(?=_))");
    QStringList names = parent.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    std::ranges::stable_sort(names, {}, [](const QString& name) { return time.match(name).captured(); });
    for (QString& name : names)
        name = parent.filePath(name);
    return names;
}

} // namespace oplens::mindspore
