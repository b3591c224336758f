#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens::advice {

void communicationShare(Inquiry& inquiry)
{
    const Rows ranks = inquiry.rowsOfEveryRank(tables::rankSteps, {.groupBy = "steady"});
    const Rows layout = inquiry.rows(tables::parallel);
    const double percent = 100 * meanOf(layout, tables::parallel.communicationRate).value_or(0);
    const double limit = inquiry.threshold("communication_percent");
    if (ranks.empty() || percent <= limit || layout[0].text(tables::parallel.parallelMode) == "pipeline-parallel")
        return;
    const bool splitsData = layout[0].text(tables::parallel.parallelMode) == "data-parallel";
    const Nanos alone = fromMilliseconds(meanOf(ranks, tables::rankSteps.communicationAlone).value_or(0));
    const Remedies overlap{
        .general = Tr::tr("Start the gradient exchange during the backward pass, or exchange less often with a larger "
                          "batch."),
        .pyTorch = Tr::tr("Start the gradient exchange during the backward pass with a smaller bucket_cap_mb, or "
                          "exchange less often with a larger batch."),
        .mindSpore = Tr::tr("Start the gradient exchange during the backward pass with all_reduce_fusion_config, or "
                            "exchange less often with a larger batch.")};
    inquiry.report(
        {.rule = splitsData ? "data_parallel_communication_rate" : "model_parallel_communication_rate",
         .title = Tr::tr("Communication is not hidden"),
         .message = Tr::tr("Devices spend %1 of their busy time only communicating.").arg(formatPercent(percent)),
         .evidence = Tr::tr("In a steady step, the average rank communicates for %1 without computing. Up to %2 % of "
                            "its busy time is normal.")
                         .arg(formatDuration(alone))
                         .arg(limit),
         .remedy = splitsData ? overlap.in(inquiry.framework())
                              : Tr::tr("Shard neighbouring operators in the same way, so that fewer tensors are "
                                       "redistributed, and keep model parallelism within one machine."),
         .destination = {"cluster"},
         .values = {{"val", percent}, {"threshold", limit}},
         .gain = Gain{std::min(alone, fromMilliseconds(meanOf(ranks, tables::rankSteps.computation).value_or(1e12))),
                      Claim::Communication,
                      Tr::tr("The estimate assumes that the transfers overlap with whatever computation there is.")}});
}

} // namespace oplens::advice
