#include "ui/kit/charts/chartdata.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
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

ChartData rankingChart(const Table& table, std::span<const std::uint32_t> rows, const QString& measure,
                       std::size_t most)
{
    const std::size_t column = table.find(measure).value();
    const auto valueOf = [&](std::uint32_t row) { return table.at(row, column).integer().value_or(0); };
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.quantity = table.columns()[column].quantity;
    const bool hasClasses = table.find(u"kernel_class").has_value();
    if (hasClasses)
        chart.series = {{Tr::tr("Compute"), Hue::Compute},
                        {Tr::tr("Communication"), Hue::Communication},
                        {Tr::tr("Memory"), Hue::Memory},
                        {Tr::tr("Mixed"), Hue::Other}};
    else
        chart.series = {{table.columns()[column].title, measure == "device_ns" ? Hue::Compute : Hue::Host}};

    QStringList described{measure, "count"};
    described.removeDuplicates();
    rows = rows.first(std::min(most, rows.size()));
    std::vector<std::string_view> names(rows.size());
    std::ranges::transform(rows, names.begin(), [&table](std::uint32_t row) { return table.at(row, u"name").text(); });
    const std::vector<std::string> shortNames = distinctShortNames(names);
    for (const std::uint32_t row : rows) {
        if (valueOf(row) <= 0)
            break;
        ChartData::Bar& bar = chart.bars.emplace_back();
        const std::string_view recorded = table.at(row, u"name").text();
        bar.name = toQString(recorded);
        const bool isSignature = recorded.starts_with("_Z") || recorded.starts_with("Cijk_")
                              || recorded.starts_with("void ")
                              || (hasClasses && recorded.find("::") != std::string_view::npos);
        const std::string_view familiar = table.at(row, u"familiar_name").text();
        bar.label = toQString(isSignature        ? std::string_view(shortNames[chart.bars.size() - 1])
                              : familiar.empty() ? recorded
                                                 : familiar);
        for (const ChartData::Series& series : chart.series)
            bar.values.push_back(
                !hasClasses || series.hue == hueNamed(toQString(table.at(row, u"class").text())) ? valueOf(row) : 0);
        bar.toolTip = isSignature ? toQString(kernelFunction(recorded)) : bar.name;
        for (const QString& name : described) {
            if (const auto shown = table.find(name))
                bar.toolTip += QString("\n%1: %2")
                                   .arg(table.columns()[*shown].title,
                                        displayText(table.at(row, *shown), table.columns()[*shown].quantity));
        }
    }
    return chart;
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
