#include "ui/views/cluster/rankfigures.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

#include <cmath>

namespace oplens {
namespace {

using RankBar = ChartData::Bar;

auto extremesOfPart(const ChartData& chart, std::size_t part)
{
    return std::ranges::minmax_element(chart.bars, {}, [part](const RankBar& bar) { return bar.values[part]; });
}

std::int64_t spreadOfPart(const ChartData& chart, std::size_t part)
{
    const auto [least, most] = extremesOfPart(chart, part);
    return most->values[part] - least->values[part];
}

/// In a job whose ranks wait for each other the totals are alike, and only the parts tell them apart.
QString describePart(const ChartData& chart, std::size_t widest)
{
    if (spreadOfPart(chart, widest) == 0)
        return Tr::tr("All ranks are alike.");
    const auto [least, most] = extremesOfPart(chart, widest);
    return Tr::tr("Ranks differ most in %1: rank %2 has %3, and rank %4 has %5.")
        .arg(inSentence(chart.series[widest].title), most->label, chart.textOf(most->values[widest]), least->label,
             chart.textOf(least->values[widest]));
}

QString worstRankOf(const ChartData& chart, bool isLowWorse)
{
    const auto [least, most] = std::ranges::minmax_element(chart.bars, {}, &RankBar::total);
    const auto mean = static_cast<double>(chart.reference->value);
    if (least->total() == most->total() || mean <= 0)
        return Tr::tr("All ranks have %1.").arg(chart.textOf(most->total()));
    const RankBar& worst = isLowWorse ? *least : *most;
    return (isLowWorse ? Tr::tr("Rank %1 has the least, %2, which is %3 below the mean.")
                       : Tr::tr("Rank %1 has the most, %2, which is %3 above the mean."))
        .arg(worst.label, chart.textOf(worst.total()),
             formatPercent(100 * std::abs(static_cast<double>(worst.total()) - mean) / mean));
}

} // namespace

bool RankMeasure::appliesTo(const Table& ranks) const
{
    const auto hasIt = [&ranks](const Part& part) { return hasFigures(ranks, part.column); };
    return std::ranges::any_of(parts, hasIt)
        && std::ranges::all_of(parts, [&](const Part& part) { return !part.isNeeded || hasIt(part); });
}

RankFigures::RankFigures(const Table& ranks, const std::vector<std::uint32_t>& rows, const RankMeasure& measure)
{
    constexpr double largest = 1e18 / 8;
    chart.quantity = measure.quantity;
    chart.unit = 1 / measure.factor;
    QStringList described{"rank_id"};
    for (const RankMeasure::Part& part : measure.parts) {
        // A column's title may name a unit that the bars do not have.
        chart.series.push_back(
            {measure.parts.size() == 1 ? measure.title : ranks.columns()[*ranks.find(part.column)].title, part.hue});
        described << part.column;
    }
    double sum = 0;
    for (const std::uint32_t row : rows) {
        const Cells rank(ranks, row);
        RankBar& bar = chart.bars.emplace_back(RankBar{rank.shown(u"rank_id"), {}, rank.lines(described)});
        for (const RankMeasure::Part& part : measure.parts)
            bar.values.push_back(std::llround(std::clamp(rank.real(part.column) * measure.factor, 0.0, largest)));
        sum += static_cast<double>(bar.total());
    }
    if (rows.size() < 2) {
        sentence = measure.meaning;
        return;
    }
    const std::int64_t mean = std::llround(sum / static_cast<double>(rows.size()));
    chart.reference = {mean, Tr::tr("Mean %1").arg(chart.textOf(mean))};
    std::size_t widest = 0;
    for (std::size_t part = 1; part < chart.series.size(); ++part)
        widest = spreadOfPart(chart, part) > spreadOfPart(chart, widest) ? part : widest;
    imbalance = static_cast<double>(spreadOfPart(chart, widest)) / static_cast<double>(std::max<std::int64_t>(mean, 1));
    sentence =
        sentencesOf({chart.series.size() > 1 ? describePart(chart, widest) : worstRankOf(chart, measure.isLowWorse),
                     measure.meaning});
}

} // namespace oplens
