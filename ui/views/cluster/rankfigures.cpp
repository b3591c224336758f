#include "ui/views/cluster/rankfigures.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/sentences.h"
#include "ui/views/common/cells.h"

#include <cmath>

namespace oplens {
namespace {

Hue hueOfRankPart(const Field& part)
{
    const auto& step = tables::rankSteps;
    const std::map<QString, Hue> hues{{step.communicationAlone, Hue::Communication},
                                      {step.collectiveCommunicationAlone, Hue::Communication},
                                      {step.receiveAlone, Hue::Input},
                                      {step.free, Hue::Idle},
                                      {step.iterationInterval, Hue::Input},
                                      {step.fpAndBp, Hue::Backward},
                                      {step.tail, Hue::Optimizer},
                                      {tables::hcclRanks.communicationCost, Hue::Communication},
                                      {tables::hcclRanks.waitCost, Hue::Other},
                                      {tables::clusterMemory.peakMem, Hue::Memory}};
    return hues.contains(part) ? hues.at(part) : Hue::Compute;
}

std::int64_t barHeightOf(double figure, const MeasureLook& look)
{
    constexpr double largest = 1e18 / 8;
    return std::llround(std::clamp(figure * look.factor, 0.0, largest));
}

QString describeImbalance(const TableRow& row, const Table& ranks, const RankMeasure& measure, const MeasureLook& look,
                          const ChartData& chart)
{
    const auto& of = tables::rankImbalance;
    const QString least = chart.textOf(barHeightOf(row.real(of.least), look));
    const QString most = chart.textOf(barHeightOf(row.real(of.most), look));
    if (row.real(of.imbalance) == 0)
        return measure.parts.size() > 1 ? Tr::tr("All ranks are alike.") : Tr::tr("All ranks have %1.").arg(most);
    if (measure.parts.size() > 1)
        return Tr::tr("Ranks differ most in %1: rank %2 has %3, and rank %4 has %5.")
            .arg(inSentence(ranks.columns()[*ranks.find(row.text(of.part))].title), row.shown(of.mostRank), most,
                 row.shown(of.leastRank), least);
    return measure.isLowWorse ? Tr::tr("Rank %1 has the least, %2, which is %3 below the mean.")
                                    .arg(row.shown(of.leastRank), least, row.shown(of.worstPercent))
                              : Tr::tr("Rank %1 has the most, %2, which is %3 above the mean.")
                                    .arg(row.shown(of.mostRank), most, row.shown(of.worstPercent));
}

} // namespace

RankFigures::RankFigures(const Table& ranks, const std::vector<std::uint32_t>& rows, const RankMeasure& measure,
                         const MeasureLook& look, const std::optional<TableRow>& imbalance)
    : sentence(look.meaning)
{
    chart.quantity = look.quantity;
    chart.unit = 1 / look.factor;
    Fields described{columns::rankId};
    for (const Field& part : measure.parts) {
        // A column's title may name a unit that the bars do not have.
        chart.series.push_back({measure.parts.size() == 1 ? look.title : Column(part).title, hueOfRankPart(part)});
        described.push_back(part);
    }
    for (const std::uint32_t row : rows) {
        chart.bars.push_back({ranks[row].shown(columns::rankId), {}, linesOf(ranks[row], described)});
        for (const Field& part : measure.parts)
            chart.bars.back().values.push_back(barHeightOf(ranks[row].real(part), look));
    }
    if (!imbalance)
        return;
    const std::int64_t mean = barHeightOf(imbalance->real(tables::rankImbalance.mean), look);
    chart.reference = {mean, Tr::tr("Mean %1").arg(chart.textOf(mean))};
    sentence = sentencesOf({describeImbalance(*imbalance, ranks, measure, look, chart), look.meaning});
}

} // namespace oplens
