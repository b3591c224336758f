#include "core/import/formats/mindspore/reports/reports.h"
#include "core/import/formats/timecolumn.h"

#include <cmath>

namespace oplens::mindspore {
namespace {

enum SplitColumn : std::uint8_t { Computing, NotOverlapped, Free, Bubble, Preparing, Overlapped };

constexpr Nanos longestSplit = Nanos(1) << 52;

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

/// `time(column)` gives a cell of the step's row. The stored stage time covers only the collectives in some versions.
template <typename Time>
void addSplit(StepSplits& splits, std::optional<std::int64_t> step, Time time)
{
    const Nanos computing = time(Computing).value_or(0);
    const Nanos alone = time(NotOverlapped).value_or(0);
    const Nanos idle = time(Free).value_or(0);
    const Nanos bubble = time(Bubble).value_or(0);
    splits.steps.push_back({step.value_or(std::ssize(splits.steps) + 1), computing, alone,
                            computing + alone + idle - bubble, bubble, alone - bubble, time(Preparing),
                            time(Overlapped), idle});
    if (bubble > 0)
        splits.mode = ParallelMode::Pipeline;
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
        if (value && std::abs(*value) > longestSplit)
            csv.reject(field, Tr::tr("which is not a possible duration."));
        return csv.status() ? value : std::nullopt;
    };
    StepSplits splits;
    const QStringList columns = needed.mid(1) << "bubble"
                                              << "preparing"
                                              << "overlapped";
    while (csv.next())
        addSplit(splits, csv.optionalInteger(step), [&](SplitColumn column) { return time(columns[column]); });
    OPLENS_TRY(csv.status());
    return splits;
}

Result<StepSplits> readStoredStepTimes(const database::Database& file, Task& task)
{
    constexpr int stepColumn = Overlapped + 1;
    StepSplits splits;
    Status status;
    const auto add = [&](const database::Row& row) {
        addSplit(splits, parseInteger(row.text(stepColumn)), [&](SplitColumn column) -> std::optional<Nanos> {
            const double nanos = row.real(column) * 1000;
            if (row.isNull(column) ? column <= Free : std::abs(nanos) > static_cast<double>(longestSplit))
                status = fail(ErrorCode::BadInput, Tr::tr("%1, table %2, row %3: a time is missing or impossible.")
                                                       .arg(file.path(), "StepTraceTime", QString::number(row.id())));
            return status && !row.isNull(column) ? std::optional<Nanos>(std::llround(nanos)) : std::nullopt;
        });
    };
    OPLENS_TRY(file.scan(
        "StepTraceTime",
        {"computing", "communication_not_overlapped", "free", "bubble", "preparing", "overlapped", "step"}, task, add));
    OPLENS_TRY(status);
    std::ranges::stable_sort(splits.steps, {}, &StepSplits::Split::step);
    return splits;
}

} // namespace

void findStoredStepSplits(const database::DatabasePtr& file, Attachments& attachments)
{
    defer(attachments[reports::stepSplits], file, "StepTraceTime", readStoredStepTimes);
}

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
