#include "ui/views/query/resultchart.h"

#include <cmath>

namespace oplens {
namespace {

bool namesResultRows(Quantity quantity)
{
    return isText(quantity) || quantity == Quantity::Id || quantity == Quantity::Timestamp;
}

/// The first column names the rows if it can, as in `SELECT step, ...`.
std::optional<std::size_t> labelColumnOf(const Table& result, std::size_t measure)
{
    const std::vector<Column>& columns = result.columns();
    const auto naming = std::ranges::find_if(columns, namesResultRows, &Column::quantity);
    if (naming != columns.end())
        return naming - columns.begin();
    return measure == 0 ? std::nullopt : std::optional<std::size_t>(0);
}

} // namespace

std::vector<std::size_t> chartableColumnsOf(const Table& result)
{
    std::vector<std::size_t> measures;
    for (std::size_t column = 0; column < result.columns().size(); ++column) {
        const Quantity quantity = result.columns()[column].quantity;
        if (!namesResultRows(quantity) && quantity != Quantity::Flag)
            measures.push_back(column);
    }
    if (measures.size() == result.columns().size()) // The first then names the rows, as in a histogram.
        std::ranges::rotate(measures, measures.begin() + 1);
    else
        std::ranges::stable_partition(
            measures, [&](std::size_t column) { return result.columns()[column].quantity == Quantity::Duration; });
    return measures;
}

ChartData resultChart(const Table& result, std::span<const std::uint32_t> rows, std::size_t measure,
                      std::int64_t origin)
{
    constexpr std::size_t mostRanked = 24;
    constexpr std::size_t mostInSeries = 5000;
    const auto label = labelColumnOf(result, measure);
    const auto amountOf = [&](std::uint32_t row) { return result.at(row, measure).real().value_or(0); };
    const auto firstRows = [rows](std::size_t most) { return rows.first(std::min(most, rows.size())); };
    // Only a ranking can show negative bars.
    const bool isRanking = (label && isText(result.columns()[*label].quantity))
                        || std::ranges::any_of(firstRows(mostInSeries), [&](auto row) { return amountOf(row) < 0; });
    const auto shown = firstRows(isRanking ? mostRanked : mostInSeries);

    ChartData chart;
    chart.orientation = isRanking ? Qt::Horizontal : Qt::Vertical;
    chart.quantity = result.columns()[measure].quantity;
    chart.series = {{result.columns()[measure].name, Hue::Compute}};
    chart.leftOut = rows.size() - shown.size();
    double largest = 0;
    for (const std::uint32_t row : shown)
        largest = std::max(largest, std::abs(amountOf(row)));
    if (constexpr double largestOnAxis = 1e15; largest > largestOnAxis && !isReal(chart.quantity))
        chart.quantity = Quantity::Real;
    if (isReal(chart.quantity) && std::isnormal(largest / 1e7)) // Bars are whole numbers, so six digits are kept.
        chart.unit = std::pow(10, std::floor(std::log10(largest)) - 6);
    for (const std::uint32_t row : shown) {
        const QString name = label ? result.shown(row, *label, origin) : QString::number(chart.bars.size() + 1);
        chart.bars.push_back(
            {name.simplified(), {std::llround(amountOf(row) / chart.unit)}, name + '\n' + result.shown(row, measure)});
    }
    return chart;
}

} // namespace oplens
