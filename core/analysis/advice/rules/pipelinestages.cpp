#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens::advice {
namespace {

Nanos meanPartOfStage(Inquiry& inquiry, qint64 stage, const Field& part)
{
    Query ofStage = where(columns::stageId, QString::number(stage));
    ofStage.groupBy = "steady";
    return fromMilliseconds(meanOf(inquiry.rows(tables::rankSteps, ofStage), part).value_or(0));
}

void judgeWaitBetweenStages(Inquiry& inquiry, double limit)
{
    const double percent = 100 * meanOf(inquiry.rows(tables::parallel), tables::parallel.betweenStageRate).value_or(0);
    if (percent <= limit)
        return;
    const Nanos wait = fromMilliseconds(
        meanOf(inquiry.rows(tables::rankSteps, {.groupBy = "steady"}), tables::rankSteps.receiveAlone).value_or(0));
    inquiry.report(
        {.rule = "pipeline_parallel_between_stage",
         .title = Tr::tr("Stages wait for each other"),
         .message =
             Tr::tr("Devices spend %1 of their busy time waiting for another stage.").arg(formatPercent(percent)),
         .evidence = Tr::tr("In a steady step, the average rank does nothing but receive for %1. Up to %2 % of its "
                            "busy time is normal.")
                         .arg(formatDuration(wait))
                         .arg(limit),
         .remedy = Tr::tr("Use more micro-batches, or interleave the stages, and give each stage the same work."),
         .destination = {"cluster"},
         .values = {{"val", percent}, {"threshold", limit}},
         .gain = Gain{wait, Claim::PipelineWait, Tr::tr("The estimate assumes that no stage waits.")}});
}

void judgeCollectivesWithinStages(Inquiry& inquiry, double limit)
{
    const auto worst = highestOf(inquiry.rows(tables::parallelStages), tables::parallelStages.withinStageRate);
    if (!worst || 100 * worst->value <= limit)
        return;
    const qint64 stage = worst->row.integer(columns::stageId);
    const Nanos alone = meanPartOfStage(inquiry, stage, tables::rankSteps.collectiveCommunicationAlone);
    inquiry.report(
        {.rule = "pipeline_parallel_within_stage",
         .title = Tr::tr("Much communication within a stage"),
         .message = Tr::tr("Stage %1 spends %2 of its busy time only on collectives.")
                        .arg(stage)
                        .arg(formatPercent(100 * worst->value)),
         .evidence = Tr::tr("In a steady step, its average rank runs collectives for %1 without computing. Up to %2 % "
                            "of its busy time is normal.")
                         .arg(formatDuration(alone))
                         .arg(limit),
         .remedy = Tr::tr("Shard this stage's neighbouring operators in the same way, so that fewer tensors are "
                          "redistributed, or cut them into fewer parts."),
         .destination = {"cluster"},
         .values = {{"val", 100 * worst->value}, {"threshold", limit}, {"stage", stage}},
         .gain =
             Gain{std::min(alone, meanPartOfStage(inquiry, stage, tables::rankSteps.computation)), Claim::Communication,
                  Tr::tr("The estimate assumes that the transfers overlap with whatever computation there is.")}});
}

void judgeBalanceOfStages(Inquiry& inquiry)
{
    std::map<qint64, Rows> ranksByStage;
    for (const TableRow& rank : inquiry.rowsOfEveryRank(tables::clusterFlops))
        ranksByStage[rank.integer(columns::stageId)].push_back(rank);
    double mean = 0;
    double largest = 0;
    qint64 heaviest = 0;
    for (const auto& [stage, ranks] : ranksByStage) {
        const double flops = meanOf(ranks, tables::clusterFlops.figures.mflops).value_or(0);
        mean += flops / static_cast<double>(ranksByStage.size());
        heaviest = flops > largest ? stage : heaviest;
        largest = std::max(largest, flops);
    }
    const double percent = mean > 0 ? 100 * (largest - mean) / mean : 0;
    if (percent <= inquiry.threshold("imbalance_percent"))
        return;
    const auto computing = static_cast<double>(meanPartOfStage(inquiry, heaviest, tables::rankSteps.computation));
    inquiry.report(
        {.rule = "pipeline_parallel_flops",
         .title = Tr::tr("Stages are unbalanced"),
         .message =
             Tr::tr("Stage %1 has %2 more work than the average stage.").arg(heaviest).arg(formatPercent(percent)),
         .evidence = Tr::tr("Its ranks do %1FLOPs in a step, and those of the average stage do %2FLOPs.")
                         .arg(formatMetric(largest * 1e6), formatMetric(mean * 1e6)),
         .remedy = Tr::tr("Move layers from this stage to a lighter one, through their pipeline_stage."),
         .destination = {"cluster"},
         .values = {{"stage", heaviest}, {"val", largest}, {"percent", percent}},
         .gain = Gain{static_cast<Nanos>(computing * (1 - mean / largest)), Claim::PipelineWait,
                      Tr::tr("The gain is the stage's compute time minus what an average stage's work would take.")}});
}

} // namespace

void pipelineStages(Inquiry& inquiry)
{
    if (inquiry.rowsOfEveryRank(tables::rankSteps).empty()
        || inquiry.rows(tables::parallel, where(tables::parallel.parallelMode, "pipeline-parallel")).empty())
        return;
    const double limit = inquiry.threshold("communication_percent");
    judgeWaitBetweenStages(inquiry, limit);
    judgeCollectivesWithinStages(inquiry, limit);
    judgeBalanceOfStages(inquiry);
}

} // namespace oplens::advice
