#include "core/import/formats/mindspore/rankloader.h"

#include "core/import/dialects/dialects.h"
#include "core/import/formats/limits.h"
#include "core/import/formats/mindspore/ascend/ascendevents.h"
#include "core/import/formats/mindspore/operatortables.h"
#include "core/import/formats/mindspore/rawevents.h"
#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/formats/mindspore/steptable.h"

#include <QDir>

namespace oplens::mindspore {
namespace {

DeviceType targetOf(const RankFiles& files)
{
    if (files.hasAny({"ascend_", "aicore_", "aicpu_", "output_op_compute_time", "output_timeline_data", "hccl_raw"})
        || hasAscendEvents(files))
        return DeviceType::Ascend;
    const QString clusterTable = QFileInfo(files.path("cluster_analyse.csv").value_or(QString())).fileName().toLower();
    if (files.hasAny({"gpu_"}) || clusterTable.startsWith("gpu_"))
        return DeviceType::Gpu;
    if (clusterTable.startsWith("ascend_"))
        return DeviceType::Ascend;
    return files.hasAny({"cpu_"}) ? DeviceType::Cpu : DeviceType::Unknown;
}

std::vector<RunDetail> describeRun(const QJsonObject& info, const RankFiles& files, Warnings& warnings)
{
    std::vector<RunDetail> details;
    const auto add = [&](const QString& title, const QJsonValue& value) {
        if (const QString text = value.toVariant().toString(); !text.isEmpty())
            details.push_back({title, text});
    };
    add(QT_TRANSLATE_NOOP("Tr", "Version"), info["ms_version"]);
    add(QT_TRANSLATE_NOOP("Tr", "Mode"), info["context_mode"]);
    add(QT_TRANSLATE_NOOP("Tr", "Parallel mode"), info["parallel_mode"]);
    add(QT_TRANSLATE_NOOP("Tr", "World size"), info["rank_size"]);
    if (info["stage_num"].toVariant().toInt() > 1)
        add(QT_TRANSLATE_NOOP("Tr", "Pipeline stages"), info["stage_num"]);
    add(QT_TRANSLATE_NOOP("Tr", "Profiler level"), info["config"]["experimental_config"]["_profiler_level"]);
    add(QT_TRANSLATE_NOOP("Tr", "Started"), info["profiling_start_time"]);
    QJsonObject points = readInfo(files.path("step_trace_point_info.json"), warnings);
    if (!points.isEmpty() && points.constBegin()->isObject()) // One for each step.
        points = points.constBegin()->toObject();
    add(QT_TRANSLATE_NOOP("Tr", "Forward starts at"), points["fp_start"]);
    add(QT_TRANSLATE_NOOP("Tr", "Backward ends at"), points["bp_end"]);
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
        bytes += tables.operators ? tables.operators->size() * sizeof(OperatorRecord) : 0;
    return static_cast<std::int64_t>(bytes);
}

/// The rank's clock is ahead of the job's by `diff_time` microseconds.
Nanos clockOrigin(const QJsonObject& info)
{
    const auto offset = parseScaled(info["diff_time"].toVariant().toString().toStdString(), 3).value_or(0);
    return std::abs(offset) <= TraceBuilder::longestDuration ? -offset : 0;
}

void shiftSteps(StepRecords& records, Nanos origin)
{
    const auto shift = [origin](Interval& time) { time = {time.begin + origin, time.end + origin}; };
    const auto shiftStep = [&shift](StepRecord& step) {
        shift(step.time);
        for (StepRecord::Collective& collective : step.collectives)
            shift(collective.time);
    };
    std::ranges::for_each(records.steps, shiftStep);
    shiftStep(records.average);
}

Status readMsprofEvents(Nanos origin, const RankFiles& files, TraceBuilder& builder, Rank& rank,
                        const LoadOptions& options, Task& task)
{
    if (rank.aggregates.steps)
        shiftSteps(*rank.aggregates.steps, origin);
    OPLENS_TRY(readAscendEvents(files, origin, builder, rank, options, task));
    builder.beginFile(nullptr);
    OPLENS_TRY(readHostCalls(files, builder, rank, options, task));
    builder.endFile(origin);
    return {};
}

/// A timeline that may not be the rank's own trace. Nothing stands in for it, so a file that is lost is an error.
template <typename Reader>
Deferred<std::shared_ptr<const Trace>> secondTimeline(const RankFiles& files, const LoadOptions& options, Reader read)
{
    return Deferred<std::shared_ptr<const Trace>>([=](Task& task) -> Result<std::shared_ptr<const Trace>> {
        TraceBuilder builder(traceevent::Dialects::known());
        Rank scratch;
        OPLENS_TRY(read(files, builder, scratch, options, task));
        for (const Warning& warning : scratch.warnings.all()) {
            if (warning.kind == WarningKind::UnreadableFile || warning.kind == WarningKind::TruncatedFile)
                return fail(ErrorCode::BadInput, warning.message());
        }
        return builder.finish();
    });
}

/// A damaged file costs only its own tables, unless the rank has nothing else.
Status findStoredSummaries(const RankFiles& files, Rank& rank, Task& task)
{
    const auto path = files.path(summariesDatabase);
    if (!path)
        return {};
    const auto file = database::Database::open(*path, task);
    if (!file) {
        if (file.error().code != ErrorCode::BadInput || files.paths().size() == 1)
            return fail(file.error());
        rank.warnings.add(WarningKind::UnreadableFile, file.error().message);
        return {};
    }
    rank.warnings.add((*file)->warnings());
    findStoredStepSplits(*file, rank.attachments);
    findStoredCommunication(*file, rank.attachments);
    return {};
}

Result<Rank> loadRankFiles(RankFiles files, Framework framework, const LoadOptions& options, Task& task)
{
    Rank rank;
    rank.framework = framework;
    rank.device = targetOf(files);
    const QString folder = QFileInfo(files.paths().value(0)).path();
    files.dropBlankTexts(rank.warnings);
    const QJsonObject info = readInfo(files.path("profiler_info.json"), rank.warnings);
    rank.worldSize = info["rank_size"].toVariant().toInt();
    rank.details = describeRun(info, files, rank.warnings);
    for (const auto find :
         {findOperatorReports, findInputReports, findMemoryReports, findCommunication, findShardedGraph})
        find(files, rank.attachments);
    findStepSplits(files, info, rank.attachments);
    OPLENS_TRY(findStoredSummaries(files, rank, task));
    Aggregates& aggregates = rank.aggregates;
    readOperatorTables(files, aggregates, rank.warnings, options.threads, task);
    if (const auto path = files.path("step_trace_raw_detail_time.csv")) {
        aggregates.steps = readStepTable(*path, rank.warnings, task);
        if (!aggregates.steps && !aggregates.steps.isAbsent())
            rank.warnings.add(WarningKind::UnreadableFile, aggregates.steps.error().message);
    }

    // MindSpore's own events come first, since msprof often exports only one iteration.
    const auto readMsprof = std::bind_front(readMsprofEvents, clockOrigin(info));
    const bool usesMsprof =
        hasAscendEvents(files) && !files.hasAny({"output_timeline_data"}) && !files.timelinePath("display");
    TraceBuilder builder(traceevent::Dialects::known());
    OPLENS_TRY(usesMsprof ? readMsprof(files, builder, rank, options, task)
                          : readEvents(files, builder, rank, options, task));
    OPLENS_TRY(task.check());
    rank.format = framework == Framework::MindSpore    ? "mindspore"
                : rank.framework == Framework::PyTorch ? "torch-npu"
                                                       : "msprof";
    OPLENS_TRY(checkTrackCount(folder, builder.catalogue()));
    const auto& kernelSums = rank.attachments[reports::kernelSums];
    rank.memoryBytes = builder.memoryBytes() + bytesOf(aggregates) + (kernelSums ? bytesOf(*kernelSums) : 0);
    rank.trace = builder.finish();
    countCallsFromEvents(rank);

    if (files.timelinePath("display"))
        rank.attachments[reports::displayTimeline] = secondTimeline(files, options, readDisplayTimeline);
    if (files.hasAny({"msprof.json", "msprof_steps.json", "trace_view.json"})) {
        rank.attachments[reports::msprofTimeline] =
            usesMsprof ? Deferred<std::shared_ptr<const Trace>>([trace = rank.trace](Task&) { return trace; })
                       : secondTimeline(files, options, readMsprof);
    }
    return rank;
}

/// `profiler` says nothing, so the run takes the name of the folder above it.
QString runName(const QString& folder)
{
    const QFileInfo place(folder);
    return place.fileName() == "profiler" && !place.dir().isRoot() ? place.dir().dirName() : place.fileName();
}

} // namespace

Run runOf(const QString& location, const QString& description, const QMap<int, RankFiles>& ranks, Framework framework)
{
    Run run{location, runName(location), description, {}, {}, {}};
    for (auto rank = ranks.begin(); rank != ranks.end(); ++rank) {
        const auto load = [files = *rank, framework](const QStringList& paths, const LoadOptions& options, Task& task) {
            return loadRankFiles(files.movedTo(paths), framework, options, task);
        };
        run.ranks.push_back({rank.key(), rank->paths(), load});
    }
    Warnings reportedOnLoading;
    run.worldSize =
        readInfo(ranks.first().path("profiler_info.json"), reportedOnLoading)["rank_size"].toVariant().toInt();
    if (ranks.size() > 1 || run.worldSize > 1)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return run;
}

} // namespace oplens::mindspore
