#pragma once

#include "core/analysis/mindinsight/imbalance.h"
#include "ui/kit/charts/chartdata.h"

namespace oplens {

/// How a RankMeasure is shown.
struct MeasureLook {
    QString id;
    QString title;
    QString meaning; ///< A sentence on how to read the bars.
    Quantity quantity = Quantity::Duration; ///< Of the bars.
    double factor = 1e6; ///< From a column's unit to that of the bars.
};

/// Some rows of a table with a `rank_id`, side by side.
struct RankFigures {
    ChartData chart;
    QString sentence;

    /// `imbalance` is their row of `tables::rankImbalance`. A single rank has none.
    RankFigures(const Table& ranks, const std::vector<std::uint32_t>& rows, const RankMeasure& measure,
                const MeasureLook& look, const std::optional<TableRow>& imbalance);
};

} // namespace oplens
