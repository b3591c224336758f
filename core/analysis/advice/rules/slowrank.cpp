#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void slowRank(Inquiry& inquiry)
{
    const auto worst = lowestOf(inquiry.rowsOfEveryRank("cluster_flops"), u"FLOPS");
    if (!worst || worst->percent <= inquiry.threshold("imbalance_percent"))
        return;
    const auto rank = static_cast<int>(worst->row.integer(u"rank_id"));
    Finding finding{
        .rule = "flops_per_second",
        .title = Tr::tr("One rank computes slowly"),
        .message =
            Tr::tr("Rank %1 computes %2 more slowly than the mean rank.").arg(rank).arg(formatPercent(worst->percent)),
        .evidence = Tr::tr("It reaches %1FLOP/s, and the mean of all ranks is %2FLOP/s.")
                        .arg(formatMetric(worst->value * 1e9), formatMetric(worst->mean * 1e9)),
        .remedy =
            Tr::tr("Compare this rank's operators with those of another. If they are the same, check the device's "
                   "temperature and clock with npu-smi info."),
        .destination = {"cluster", rank},
        .values = {{"rank_id", rank}, {"val", worst->value}, {"percent", worst->percent}}};
    const Rows step = inquiry.rows("cluster_step_trace", where("rank_id", QString::number(rank)));
    if (const auto busy = meanOf(step, meanOf(step, u"computation") ? u"computation" : u"fp_and_bp"))
        finding.gain = Gain{fromMilliseconds(*busy * worst->percent / 100), Claim::Compute,
                            Tr::tr("The rank's computing time, less what it would be at the mean rate.")};
    inquiry.report(finding);
}

} // namespace oplens::advice
