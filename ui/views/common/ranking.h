#pragma once

#include "core/analysis/engine/analyserfactory.h"
#include "ui/kit/charts/chartdata.h"

namespace oplens {

/// The rows with the most in `measure`, as horizontal bars.
ChartData rankingChart(const Table& table, std::span<const std::uint32_t> rows, const QString& measure,
                       std::size_t most);

/// A table of operators, kernels or slices in order of one measure, with what the views say about it.
struct Ranking {
    TablePtr table;
    std::vector<std::uint32_t> rows; ///< Largest first.
    QString measure;
    ChartData chart;
    QString sentence;
    std::optional<double> topPercent;
    /// Of the device time, where the table has some that no operator launched.
    double unattributedPercent = 0;

    /// Without a `wanted` measure, it takes device time where there is some, and else self time.
    explicit Ranking(TablePtr source, const QString& wanted = {});

    QString measureTitle() const { return table->columns()[*table->find(measure)].title; }
};

} // namespace oplens
