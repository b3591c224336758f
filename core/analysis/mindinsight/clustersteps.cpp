#include "core/analysis/mindinsight/clustersteps.h"

#include "core/analysis/engine/analyserfactory.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/steps.h"
#include "core/base/arithmetic.h"
#include "core/base/sentences.h"

namespace oplens {
namespace {

void takeRecordedParts(const StepRecord& record, RankStepParts::Parts& parts)
{
    parts[RankStepParts::Interval] = inMilliseconds(record.interval);
    parts[RankStepParts::ForwardAndBackward] = inMilliseconds(record.compute);
    parts[RankStepParts::Tail] = inMilliseconds(record.tail);
    parts[RankStepParts::Total] = inMilliseconds(record.time.length());
}

void takeSplitParts(const StepSplits::Split& split, RankStepParts::Parts& parts)
{
    parts[RankStepParts::Computation] = inMilliseconds(split.computation);
    parts[RankStepParts::CommunicationAlone] = inMilliseconds(split.communicationAlone);
    parts[RankStepParts::Stage] = inMilliseconds(split.stage);
    parts[RankStepParts::ReceiveAlone] = inMilliseconds(split.receiveAlone);
    parts[RankStepParts::CollectiveAlone] = inMilliseconds(split.collectiveAlone);
    parts[RankStepParts::Overlapped] = inMilliseconds(split.overlapped);
    parts[RankStepParts::Idle] = inMilliseconds(split.idle);
    parts[RankStepParts::Preparing] = inMilliseconds(split.preparing);
    if (!parts[RankStepParts::Total] && split.idle)
        parts[RankStepParts::Total] =
            inMilliseconds(split.computation.value_or(0) + split.communicationAlone.value_or(0) + *split.idle);
}

Result<RankStepParts> stepPartsOfRank(const Rank& rank, const Scope& scope, Task& task)
{
    OPLENS_TRY(checkHasStepParts(rank));
    OPLENS_LET(splits, rank.attachments[reports::stepSplits].get(task));
    const auto& records = rank.aggregates.steps;
    RankStepParts parts;
    for (std::size_t index = 0; records && index < records->steps.size(); ++index)
        takeRecordedParts(records->steps[index], parts.steps[records->steps[index].number]);
    for (std::size_t index = 0; splits && index < splits->steps.size(); ++index)
        takeSplitParts(splits->steps[index], parts.steps[splits->steps[index].step]);
    std::erase_if(parts.steps, [&scope](const auto& step) { return !holdsStepNumber(scope, step.first); });

    for (std::size_t part = 0; part < parts.mean.size(); ++part) {
        Mean mean;
        for (const auto& [number, step] : parts.steps)
            mean.add(step[part]);
        parts.mean[part] = mean.value();
    }
    if (records && scope.isWholeRun())
        takeRecordedParts(records->average, parts.mean);
    if (splits && splits->average && scope.isWholeRun())
        takeSplitParts(*splits->average, parts.mean);
    return parts;
}

/// Of any rank, since the others wait for that one.
Result<std::optional<std::int64_t>> lastWarmUpStep(const JobContext& job)
{
    using Number = std::optional<std::int64_t>;
    OPLENS_LET(ranks, job.collect<Number>([&job](const Rank& rank) {
        const Query warmUp{.filters = {{tables::stepTrace.warmUp, Filter::In, {"true"}}}, .sort = Sort{columns::step}};
        const auto steps = job.analysers.run(
            job.profile, Request::of(tables::stepTrace, warmUp, {{rank.id()}}, job.settings), job.task);
        const bool hasAny = steps && !steps->selection.rows.empty();
        return hasAny ? steps->table->at(steps->selection.rows[0], columns::step).integer() : Number();
    }));
    return std::ranges::max_element(ranks, {}, [](const auto& rank) { return rank.second; })->second;
}

} // namespace

Result<Table> StepMeansAnalyser::run(const JobContext& job, const Query& query) const
{
    OPLENS_LET(table, tableOf(job, query));
    if (query.groupBy == "step" || !job.scope.isWholeRun())
        return std::move(table);
    OPLENS_LET(warmUp, lastWarmUpStep(job));
    if (!warmUp)
        return std::move(table);

    QString note = Tr::tr("These means include warm-up, which ends with step %1.").arg(*warmUp);
    if (query.groupBy == "steady") {
        Scope later = job.scope;
        later.steps = StepRange{saturatingSum(*warmUp, 1), std::numeric_limits<std::int64_t>::max()};
        // The file may hold no later step.
        if (auto steady = tableOf({job.analysers, job.profile, later, job.settings, job.task, job.warnings}, query)) {
            table = std::move(*steady);
            note = Tr::tr("Warm-up, which ends with step %1, is left out.").arg(*warmUp);
        }
    }
    table.setNote(sentencesOf({table.note(), note}));
    return std::move(table);
}

Result<ParallelLayout> parallelLayoutOf(const JobContext& job)
{
    OPLENS_LET(layouts, job.collect<ParallelLayout>([&job](const Rank& rank) -> Result<ParallelLayout> {
        OPLENS_LET(splits, rank.attachments[reports::stepSplits].get(job.task));
        return splits ? ParallelLayout{splits->mode, splits->stageCount, splits->rankCount.value_or(1)}
                      : ParallelLayout();
    }));
    ParallelLayout all{.rankCount = static_cast<int>(job.profile.rankIds().size())};
    for (const auto& [rank, layout] : layouts) {
        all = {std::max(all.mode, layout.mode), std::max(all.stageCount, layout.stageCount),
               std::max(all.rankCount, layout.rankCount)};
    }
    return all;
}

Status checkHasStepParts(const Rank& rank)
{
    if (rank.aggregates.steps.isAbsent() && rank.attachments[reports::stepSplits].exists())
        return {};
    return checkRecorded(rank.aggregates.steps,
                         Tr::tr("This profile has neither step_trace_raw_%1_detail_time.csv nor step_trace_time.csv. "
                                "MindSpore writes them in graph mode with Profiler(op_time=True), and torch_npu with "
                                "activities=[ProfilerActivity.NPU].")
                             .arg(rank.id()));
}

Result<std::map<int, RankStepParts>> stepPartsOf(const JobContext& job)
{
    OPLENS_TRY(checkNoTimeRange(job.scope));
    OPLENS_LET(ranks, job.collect<RankStepParts>(
                          [&job](const Rank& rank) { return stepPartsOfRank(rank, job.scope, job.task); }));
    if (job.scope.steps && std::ranges::all_of(ranks, [](const auto& rank) { return rank.second.steps.empty(); }))
        return noSuchSteps(job.scope);
    return std::move(ranks);
}

} // namespace oplens
