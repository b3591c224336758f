#pragma once

#include "core/analysis/engine/analyserfactory.h"
#include "ui/kit/charts/chartdata.h"

namespace oplens {

/// The rows with the most in `measure`, as horizontal bars.
ChartData rankingChart(const Table& table, std::span<const std::uint32_t> rows, const Field& measure, std::size_t most);

/// A table of operators, kernels or slices in order of one measure, with what the views say about it.
struct Ranking {
    TablePtr table;
    Field measure;
    QString measureTitle;
    std::vector<std::uint32_t> rows; ///< Largest first.
    ChartData chart;
    QString sentence;
    std::optional<double> topPercent;
    std::int64_t leadingCount = 0; ///< The fewest rows that hold most of the measure.
    double leadingPercent = 0;
    /// Of the device time, where the table has some that no operator launched.
    double unattributedPercent = 0;

    /// Without a `wanted` measure, it takes device time where there is some, and else self time.
    explicit Ranking(TablePtr source, const std::optional<Field>& wanted = {});
};

} // namespace oplens
