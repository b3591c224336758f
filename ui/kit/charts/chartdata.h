#pragma once

#include "core/model/table.h"
#include "ui/kit/theme/theme.h"

#include <functional>

namespace oplens {

/// Bars, stacked by series. Plain data, so that a worker can prepare it.
struct ChartData {
    enum class Mark { None, WarmUp, Outlier, Partial, Profiled };

    struct Series {
        QString title;
        Hue hue = Hue::Compute;
    };
    struct Bar {
        QString label;
        std::vector<std::int64_t> values; ///< One for each series. Those of a horizontal bar may all be negative.
        QString toolTip = {};
        Mark mark = Mark::None;
        QString name = {}; ///< In a ranking: as it was recorded, while the label is for reading.

        std::int64_t total() const;
    };
    struct Reference {
        std::int64_t value = 0;
        QString label;
    };

    Qt::Orientation orientation = Qt::Vertical;
    Quantity quantity = Quantity::Duration;
    std::vector<Series> series;
    std::vector<Bar> bars;
    std::optional<Reference> reference; ///< A line across the bars, such as a median.
    std::size_t leftOut = 0; ///< Rows of a ranking that come after its bars. The chart says so.
    double unit = 1; ///< For a quantity of real numbers: how much of it one of the bars' whole numbers is.
    /// Stands in for the bars' tooltips, where they are too many to write out beforehand.
    std::function<QString(const ChartData& chart, std::size_t bar)> describeBar = {};

    QString textOf(std::int64_t value) const;
};

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
std::int64_t roundStep(std::int64_t least);

/// A column of whole numbers, from a table with a row for each bar.
void addSeries(ChartData& chart, const Table& table, const Field& field, Hue hue);

/// How often each duration occurs. Bins grow geometrically where the values span more than a decade.
ChartData histogramChart(const std::vector<std::int64_t>& durations);

} // namespace oplens
