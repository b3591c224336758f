#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens::advice {

void slowLink(Inquiry& inquiry)
{
    const auto& of = tables::hcclLinks;
    std::map<QString, Rows> linksByType;
    for (const TableRow& link : inquiry.rowsOfEveryRank(of)) {
        if (link[of.srcRank].integer() != link[of.dstRank].integer() && link.real(of.bandWidth) > 0)
            linksByType[link.text(of.linkType)].push_back(link);
    }
    const Remedies remedies{
        .general = Tr::tr("If it carries small messages, join them into larger ones. Otherwise test the link with "
                          "hccl_test, and check its port and cable."),
        .mindSpore = Tr::tr("If it carries small messages, fuse them with comm_fusion. Otherwise test the link with "
                            "hccl_test, and check its port and cable.")};
    for (const auto& [type, links] : linksByType) {
        const auto worst = lowestOf(links, of.bandWidth);
        if (!worst || worst->percent <= inquiry.threshold("imbalance_percent"))
            continue;
        const TableRow& link = worst->row;
        const auto rank = static_cast<int>(link.integer(of.rankId));
        inquiry.report(
            {.rule = "cluster_link",
             .title = Tr::tr("Slow %1 link").arg(type),
             .message = Tr::tr("Link %1 of rank %2 is %3 slower than the mean %4 link.")
                            .arg(link.text(of.srcDst), QString::number(rank), formatPercent(worst->percent), type),
             .evidence = Tr::tr("It carries %1B/s, and the mean is %2B/s.")
                             .arg(formatMetric(worst->value * 1000), formatMetric(worst->mean * 1000)),
             .remedy = remedies.in(inquiry.framework()),
             .destination = {"cluster", rank},
             .values = {{"rank_id", rank},
                        {"src_rank", link.integer(of.srcRank)},
                        {"des_rank", link.integer(of.dstRank)},
                        {"link_type", type},
                        {"val", worst->value},
                        {"percent", worst->percent}},
             .gain =
                 Gain{fromMilliseconds(link.real(of.communicationCost) * worst->percent / 100), Claim::Communication,
                      Tr::tr("The link's transfer time, less what it would be at the mean bandwidth.")},
             .subject = type});
    }
}

} // namespace oplens::advice
