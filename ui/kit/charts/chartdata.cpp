#include "ui/kit/charts/chartdata.h"

#include "core/base/tr.h"
#include "core/base/units.h"

#include <cmath>
#include <numeric>

namespace oplens {

std::int64_t ChartData::Bar::total() const
{
    return std::accumulate(values.begin(), values.end(), std::int64_t(0));
}

QString ChartData::textOf(std::int64_t value) const
{
    return displayText(isReal(quantity) ? Value(static_cast<double>(value) * unit) : Value(value), quantity);
}

std::int64_t roundStep(std::int64_t least)
{
    for (std::int64_t power = 1;; power *= 10) {
        for (const int factor : {1, 2, 5}) {
            if (power * factor >= least)
                return power * factor;
        }
    }
}

void addSeries(ChartData& chart, const Table& table, const Field& field, Hue hue)
{
    chart.series.push_back({table.columns()[table.find(field).value()].title, hue});
    for (const TableRow& row : table.rows())
        chart.bars[row.index()].values.push_back(row.integer(field));
}

ChartData histogramChart(const std::vector<std::int64_t>& durations)
{
    constexpr std::int64_t mostBins = 20;
    ChartData chart;
    chart.quantity = Quantity::Count;
    chart.series = {{Tr::tr("Calls"), Hue::Host}};
    if (durations.empty())
        return chart;

    const auto [shortest, longest] = std::ranges::minmax(durations);
    const std::int64_t bins = std::min({mostBins, longest - shortest + 1, 2 * std::ssize(durations)});
    const auto low = static_cast<double>(std::max<std::int64_t>(shortest, 1));
    const auto high = static_cast<double>(longest + 1);
    std::vector<std::int64_t> edges{shortest};
    for (std::int64_t bin = 1; bin <= bins; ++bin) {
        const double share = static_cast<double>(bin) / static_cast<double>(bins);
        const std::int64_t edge = bin == bins ? longest + 1
                                              : std::llround(high > 10 * low ? low * std::pow(high / low, share)
                                                                             : std::lerp(low, high, share));
        if (edge > edges.back())
            edges.push_back(edge);
    }
    std::vector<std::int64_t> counts(edges.size() - 1);
    for (const std::int64_t duration : durations)
        ++counts[static_cast<std::size_t>(std::ranges::upper_bound(edges, duration) - edges.begin() - 1)];
    // Three digits do not tell narrow bins apart.
    const bool needsDigits = std::ranges::adjacent_find(edges, {}, &formatDuration) != edges.end();
    const auto textOf = [&](std::size_t edge) {
        return needsDigits ? formatTime(edges[edge], edges[1] - edges[0]) : formatDuration(edges[edge]);
    };
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        chart.bars.push_back(
            {textOf(bin),
             {counts[bin]},
             Tr::tr("%1 to %2: %n call(s)", nullptr, static_cast<int>(counts[bin])).arg(textOf(bin), textOf(bin + 1))});
    }
    return chart;
}

} // namespace oplens
