#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/formats/timecolumn.h"

namespace oplens::mindspore {
namespace {

std::optional<ParallelMode> modeInName(const QString& path)
{
    static const QRegularExpression syntax("cluster_analyse_(data|model|pipeline)[^/]*$");
    const QString mode = syntax.match(path.toLower()).captured(1);
    if (mode.isEmpty())
        return std::nullopt;
    return mode == "pipeline" ? ParallelMode::Pipeline : mode == "model" ? ParallelMode::Model : ParallelMode::Data;
}

/// The file's name ends in `<mode>_<stages>_<ranks>_<rank>.csv`. The run's info gives what the name does not.
StepSplits layoutOf(const QJsonObject& info, const QString& path)
{
    static const QRegularExpression syntax(R"(cluster_analyse_[^/]+_(\d{1,6})_(\d{1,6})_\d+\.csv$)");
    const auto match = syntax.match(path.toLower());
    const auto count = [&](int group, QStringView key) {
        return match.hasCaptured(group) ? match.captured(group).toInt() : info[key].toVariant().toInt();
    };
    StepSplits splits;
    splits.stageCount = std::max(1, count(1, u"stage_num"));
    splits.mode = modeInName(path).value_or(splits.stageCount > 1 ? ParallelMode::Pipeline : ParallelMode::Data);
    if (const int ranks = count(2, u"rank_size"); ranks > 0)
        splits.rankCount = ranks;
    return splits;
}

Result<StepSplits> readClusterTable(const QJsonObject& info, const QString& path, Task& task)
{
    const QStringList names{"computation.*", "communication.*", "stage.*", "receive.*", "collective.*"};
    StepSplits splits = layoutOf(info, path);
    // Only the table of a pipeline has more than two columns.
    CsvReader csv(path, names.first(2), task, splits.mode == ParallelMode::Pipeline ? names : names.first(2));
    std::vector<TimeColumn> columns;
    for (const QString& name : names)
        columns.emplace_back(csv, name, fromMilliseconds);

    while (csv.next()) {
        splits.steps.push_back({std::ssize(splits.steps) + 1,
                                toNanos(columns[0].needed()),
                                toNanos(columns[1].needed()),
                                columns[2].optionalNanos(),
                                columns[3].optionalNanos(),
                                columns[4].optionalNanos(),
                                {},
                                {},
                                {}});
    }
    if (splits.steps.empty())
        csv.reject(Tr::tr("the table has no rows."));
    OPLENS_TRY(csv.status());
    splits.average = splits.steps.back();
    splits.steps.pop_back();
    if (!modeInName(path) && splits.average->stage && splits.average->receiveAlone)
        splits.mode = ParallelMode::Pipeline;
    return splits;
}

Result<StepSplits> readStepTimes(const QString& path, Task& task)
{
    const QStringList needed{"step", "computing", R"(communication\s*\(not_overlapped\))", "free"};
    CsvReader csv(path, needed, task);
    const auto step = csv.find(needed[0]);
    // These are differences of doubles, so a time of nothing can come out a hair below it.
    const auto time = [&](const QString& column) -> std::optional<Nanos> {
        const auto field = csv.find(column);
        const auto value = csv.isNull(field) && !needed.contains(column)
                             ? std::nullopt
                             : TimeColumn(csv, field, fromMicroseconds).inNanos();
        if (value && std::abs(*value) > Nanos(1) << 52)
            csv.reject(field, Tr::tr("which is not a possible duration."));
        return csv.status() ? value : std::nullopt;
    };
    StepSplits splits;
    while (csv.next()) {
        const Nanos computing = time(needed[1]).value_or(0);
        const Nanos alone = time(needed[2]).value_or(0);
        const Nanos idle = time(needed[3]).value_or(0);
        const Nanos bubble = time("bubble").value_or(0);
        // The stored stage time covers only the collectives in some versions.
        splits.steps.push_back({csv.optionalInteger(step).value_or(std::ssize(splits.steps) + 1), computing, alone,
                                computing + alone + idle - bubble, bubble, alone - bubble, time("preparing"),
                                time("overlapped"), idle});
        if (bubble > 0)
            splits.mode = ParallelMode::Pipeline;
    }
    OPLENS_TRY(csv.status());
    return splits;
}

} // namespace

void findStepSplits(const RankFiles& files, const QJsonObject& info, Attachments& attachments)
{
    defer(attachments[reports::stepSplits], files.path("cluster_analyse.csv"), std::bind_front(readClusterTable, info));
    defer(attachments[reports::stepSplits], files.path("step_trace_time.csv"), readStepTimes);
    // A rank without a table of its own still belongs to the job's pipeline.
    const StepSplits layout = layoutOf(info, files.path("other_cluster_analyse.csv").value_or(QString()));
    if (!attachments[reports::stepSplits].exists() && layout.mode != ParallelMode::Data
        && files.path("step_trace_raw_detail_time.csv"))
        attachments[reports::stepSplits] =
            Deferred<StepSplits>([layout](Task& /*task*/) { return StepSplits(layout); });
}

} // namespace oplens::mindspore
