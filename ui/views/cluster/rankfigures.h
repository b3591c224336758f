#pragma once

#include "ui/kit/charts/chartdata.h"

namespace oplens {

/// One way to compare ranks: columns that add up to a bar for each.
struct RankMeasure {
    struct Part {
        QString column;
        Hue hue = Hue::Compute;
        bool isNeeded = true; ///< Without figures in it, the measure does not apply.
    };

    QString id; ///< Of several measures with one id, the first that applies is used.
    QString title;
    QString meaning; ///< A sentence on how to read the bars.
    std::vector<Part> parts;
    Quantity quantity = Quantity::Duration; ///< Of the bars.
    double factor = 1e6; ///< From a column's unit to that of the bars.
    bool isLowWorse = false;

    bool appliesTo(const Table& ranks) const;
};

/// Some rows of a table with a `rank_id`, side by side.
struct RankFigures {
    ChartData chart;
    QString sentence;
    double imbalance = 0; ///< The widest gap between two ranks in one part, over the mean bar.

    RankFigures(const Table& ranks, const std::vector<std::uint32_t>& rows, const RankMeasure& measure);
};

} // namespace oplens
