#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens::advice {

void slowLink(Inquiry& inquiry)
{
    const auto& of = tables::hcclLinks;
    const Remedies remedies{
        .general = Tr::tr("If it carries small messages, join them into larger ones. Otherwise test the link with "
                          "hccl_test, and check its port and cable."),
        .mindSpore = Tr::tr("If it carries small messages, fuse them with comm_fusion. Otherwise test the link with "
                            "hccl_test, and check its port and cable.")};
    for (const TableRow& link : inquiry.rowsOfEveryRank(of, {.sort = Sort{of.linkType, true}})) {
        if (!link.flag(of.isSlow))
            continue;
        const QString type = link.text(of.linkType);
        const double percent = link.real(of.slowerPercent);
        const auto rank = static_cast<int>(link.integer(of.rankId));
        inquiry.report(
            {.rule = "cluster_link",
             .title = Tr::tr("Slow %1 link").arg(type),
             .message = Tr::tr("Link %1 of rank %2 is %3 slower than the mean %4 link.")
                            .arg(link.text(of.srcDst), QString::number(rank), formatPercent(percent), type),
             .evidence = Tr::tr("It carries %1B/s, and the mean is %2B/s.")
                             .arg(formatMetric(link.real(of.bandWidth) * 1000),
                                  formatMetric(link.real(of.meanBandWidth) * 1000)),
             .remedy = remedies.in(inquiry.framework()),
             .destination = {"cluster", rank},
             .values = {{"rank_id", rank},
                        {"src_rank", link.integer(of.srcRank)},
                        {"des_rank", link.integer(of.dstRank)},
                        {"link_type", type},
                        {"val", link.real(of.bandWidth)},
                        {"percent", percent}},
             .gain = Gain{fromMilliseconds(link.real(of.communicationCost) * percent / 100), Claim::Communication,
                          Tr::tr("The gain is the link's transfer time minus what it would be at the mean bandwidth.")},
             .subject = type});
    }
}

} // namespace oplens::advice
