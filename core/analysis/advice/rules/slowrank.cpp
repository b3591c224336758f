#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens::advice {

void slowRank(Inquiry& inquiry)
{
    const auto worst = lowestOf(inquiry.rowsOfEveryRank(tables::clusterFlops), tables::clusterFlops.figures.gflops);
    if (!worst || worst->percent <= inquiry.threshold("imbalance_percent"))
        return;
    const auto rank = static_cast<int>(worst->row.integer(columns::rankId));
    Finding finding{.rule = "flops_per_second",
                    .title = Tr::tr("One rank computes slowly"),
                    .message = Tr::tr("Rank %1 computes %2 more slowly than the average rank.")
                                   .arg(rank)
                                   .arg(formatPercent(worst->percent)),
                    .evidence = Tr::tr("It reaches %1FLOP/s, and the mean of all ranks is %2FLOP/s.")
                                    .arg(formatMetric(worst->value * 1e9), formatMetric(worst->mean * 1e9)),
                    .remedy = Tr::tr(
                        "Compare this rank's operators with those of another. If they are the same, check the device's "
                        "temperature and clock with npu-smi info."),
                    .destination = {"cluster", rank},
                    .values = {{"rank_id", rank}, {"val", worst->value}, {"percent", worst->percent}}};
    const Rows step = inquiry.rows(tables::rankSteps, where(columns::rankId, QString::number(rank)));
    if (const auto busy = meanOf(step, meanOf(step, tables::rankSteps.computation) ? tables::rankSteps.computation
                                                                                   : tables::rankSteps.fpAndBp))
        finding.gain = Gain{fromMilliseconds(*busy * worst->percent / 100), Claim::Compute,
                            Tr::tr("The gain is the rank's compute time minus what it would be at the mean rate.")};
    inquiry.report(finding);
}

} // namespace oplens::advice
