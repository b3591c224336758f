#include "core/analysis/mindinsight/slowlinks.h"

#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/mindinsight/cluster.h"

namespace oplens {

void judgeLinks(Table& links, const Settings& settings)
{
    static constexpr const auto& of = tables::hcclLinks;
    const auto speedOf = [](const TableRow& link) { return link.real(of.bandWidth); };
    std::map<std::pair<qint64, QString>, std::vector<TableRow>> alike;
    for (const TableRow& link : links.rows()) {
        if (link[of.srcRank].integer() != link[of.dstRank].integer() && speedOf(link) > 0)
            alike[{link.integer(of.step), link.text(of.linkType)}].push_back(link);
    }
    for (const auto& [stepAndType, peers] : alike) {
        Mean speeds;
        for (const TableRow& link : peers)
            speeds.add(speedOf(link));
        const double mean = *speeds.value();
        const std::uint32_t slowest = std::ranges::min_element(peers, {}, speedOf)->index();
        for (const TableRow& link : peers) {
            const double percent = 100 * (mean - speedOf(link)) / mean;
            links.set(link.index(), of.meanBandWidth, mean);
            links.set(link.index(), of.slowerPercent, percent);
            links.set(link.index(), of.isSlow,
                      link.index() == slowest && percent > settings.number("advice.imbalance_percent"));
        }
    }
}

} // namespace oplens
