#include "core/readers/mindspore/flatformat.h"

#include "core/base/bytesource.h"
#include "core/readers/mindspore/operatortables.h"
#include "core/readers/mindspore/rawevents.h"
#include "core/readers/mindspore/steptable.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::mindspore {
namespace {

/// A small JSON file's object, or the first of its objects. Empty if the rank has no such file.
QJsonObject readObject(const RankFiles& files, const QString& kind, Warnings& warnings)
{
    constexpr std::size_t largestFile = 16 << 20;
    const auto path = files.path(kind);
    if (!path)
        return {};
    const auto content = readHead(*path, std::min<std::size_t>(largestFile, QFileInfo(*path).size() * 2));
    QJsonParseError error{};
    const auto document = QJsonDocument::fromJson(QByteArray::fromStdString(content.value_or("")), &error);
    if (!content)
        warnings.add(WarningKind::UnreadableFile, content.error().message);
    else if (document.isNull())
        warnings.add(WarningKind::DamagedMetadata,
                     Tr::tr("%1, byte %2: %3").arg(*path, QString::number(error.offset), error.errorString()));
    return document.isArray() ? document.array().at(0).toObject() : document.object();
}

DeviceType targetOf(const RankFiles& files)
{
    if (files.hasAny({"ascend_", "aicore_", "aicpu_", "output_op_compute_time", "output_timeline_data", "hccl_raw"}))
        return DeviceType::Ascend;
    if (files.hasAny({"gpu_"}))
        return DeviceType::Gpu;
    return files.hasAny({"cpu_"}) ? DeviceType::Cpu : DeviceType::Unknown;
}

std::vector<RunDetail> describeRun(const RankFiles& files, Warnings& warnings)
{
    std::vector<RunDetail> details;
    const auto add = [&](const QString& title, const QJsonValue& value) {
        if (const QString text = value.toVariant().toString(); !text.isEmpty())
            details.push_back({title, text});
    };
    const QJsonObject info = readObject(files, "profiler_info.json", warnings);
    add(Tr::tr("Version"), info["ms_version"]);
    add(Tr::tr("Mode"), info["context_mode"]);
    add(Tr::tr("Parallel mode"), info["parallel_mode"]);
    add(Tr::tr("World size"), info["rank_size"]);
    if (info["stage_num"].toInt() > 1)
        add(Tr::tr("Pipeline stages"), info["stage_num"]);
    add(Tr::tr("Started"), info["profiling_start_time"]);
    const QJsonObject points = readObject(files, "step_trace_point_info.json", warnings);
    add(Tr::tr("Forward starts at"), points["fp_start"]);
    add(Tr::tr("Backward ends at"), points["bp_end"]);
    return details;
}

/// Version 1 stores each operator's mean over the recorded calls, but not their number.
void countCallsFromEvents(Rank& rank)
{
    auto& operators = rank.aggregates.sites[Site::AiCore].operators;
    if (!operators || operators->empty() || operators->front().calls)
        return;
    std::unordered_map<std::string_view, std::int64_t> calls;
    rank.trace->forEachSlice([&](SliceId slice) { ++calls[rank.trace->name(slice)]; });
    const auto callsOf = [&](const OperatorRecord& record) { return calls[rank.aggregates.strings[record.name]]; };
    // Counts for only some operators would make their totals incomparable.
    if (!std::ranges::all_of(*operators, callsOf))
        return;
    for (OperatorRecord& record : *operators) {
        record.calls = callsOf(record);
        record.total = record.mean * *record.calls;
    }
}

std::int64_t bytesOf(const Aggregates& aggregates)
{
    std::size_t bytes = aggregates.strings.memoryBytes();
    for (const auto& [site, tables] : aggregates.sites)
        bytes += tables.operators ? tables.operators->capacity() * sizeof(OperatorRecord) : 0;
    return static_cast<std::int64_t>(bytes);
}

Result<Rank> loadFlatRank(const QStringList& paths, const LoadOptions& options, Task& task)
{
    const RankFiles files = RankFiles::byRank(paths).first();
    Rank rank;
    rank.format = "mindspore";
    rank.framework = Framework::MindSpore;
    rank.device = targetOf(files);
    rank.details = describeRun(files, rank.warnings);
    Aggregates& aggregates = rank.aggregates;
    readOperatorTables(files, aggregates, rank.warnings, task);
    if (const auto path = files.path("step_trace_raw_detail_time.csv")) {
        aggregates.steps = readStepTable(*path, rank.warnings, task);
        if (!aggregates.steps && !aggregates.steps.isAbsent())
            rank.warnings.add(WarningKind::UnreadableFile, aggregates.steps.error().message);
    }

    TraceBuilder builder;
    OPLENS_TRY(readEvents(files, builder, rank, options, task));
    OPLENS_TRY(task.check());
    rank.memoryBytes = builder.memoryBytes() + bytesOf(aggregates);
    rank.trace = builder.finish();
    countCallsFromEvents(rank);
    return rank;
}

/// `profiler` says nothing, so the run takes the name of the folder above it.
QString runName(const QString& folder)
{
    const QFileInfo place(folder);
    return place.fileName() == "profiler" && !place.dir().isRoot() ? place.dir().dirName() : place.fileName();
}

std::optional<Run> runIn(const QString& folder, const QStringList& files)
{
    const QMap<int, RankFiles> ranks = RankFiles::byRank(files);
    // Current Ascend output has the info file too, beside a folder with everything else.
    const auto hasData = [](const RankFiles& rank) {
        return rank.paths().size() > (rank.path("profiler_info.json") ? 1 : 0);
    };
    if (std::ranges::none_of(ranks, hasData))
        return std::nullopt;

    Run run{folder, runName(folder), "MindSpore", {}, {}, {}};
    for (const auto& [id, rankFiles] : ranks.asKeyValueRange())
        run.ranks.push_back({id, rankFiles.paths(), loadFlatRank});
    Warnings reportedOnLoading;
    if (ranks.size() > 1 || readObject(ranks.first(), "profiler_info.json", reportedOnLoading)["rank_size"].toInt() > 1)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return run;
}

} // namespace

QString FlatFormat::description() const
{
    return Tr::tr("MindSpore profiler folders up to version 2.3");
}

Result<Run> FlatFormat::findInFile(const QString& path) const
{
    // One table stands for its folder, while a timeline file is a trace in its own right.
    const QDir folder = QFileInfo(path).dir();
    QStringList files;
    if (!RankFiles::byRank({path}).isEmpty() && !QFileInfo(path).fileName().contains("timeline_display")) {
        for (const QFileInfo& file : folder.entryInfoList(QDir::Files))
            files << file.filePath();
    }
    if (auto run = runIn(folder.path(), files))
        return std::move(*run);
    return fail(ErrorCode::MissingData, {});
}

Result<Format::Found> FlatFormat::findInFolder(const QString& folder, const QStringList& files, Task& /*task*/) const
{
    auto run = runIn(folder, files);
    return run ? Found{{std::move(*run)}, true, {}} : Found();
}

} // namespace oplens::mindspore
