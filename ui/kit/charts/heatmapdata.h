#pragma once

#include "core/model/table.h"

#include <QColor>
#include <QStringList>

#include <functional>

namespace oplens {

struct HeatCell {
    int row = 0;
    int column = 0;

    bool operator==(const HeatCell&) const = default;
};

/// A value for each row and column. Plain data, so that a worker can prepare it.
struct HeatMapData {
    static constexpr double none = std::numeric_limits<double>::quiet_NaN();

    QString rowTitle; ///< Stands before a row's label in tooltips, as "Rank" does.
    QString columnTitle;
    QString valueTitle;
    QStringList rows;
    QStringList columns;
    std::vector<double> values; ///< Row by row.
    Quantity quantity = Quantity::Duration;
    /// The worse end gets the strong colour, and the worst of several cells stands for them where they share pixels.
    bool isLowWorse = false;
    /// The scale takes in these values too, so that small differences need not look large.
    std::vector<double> scaleIncludes;
    std::vector<HeatCell> marked; ///< Drawn with a warning sign.
    std::function<QString(HeatCell)> details; ///< More lines for a tooltip. It must own what it uses.

    /// Once rows and columns are named: gives every cell `none`.
    void clearValues() { values.assign(static_cast<std::size_t>(rows.size() * columns.size()), none); }
    double& at(HeatCell cell) { return values[static_cast<std::size_t>(cell.row * columns.size() + cell.column)]; }
    double at(HeatCell cell) const { return values[static_cast<std::size_t>(cell.row * columns.size() + cell.column)]; }

    QString textOf(double value) const;
    QString describe(HeatCell cell) const;
    /// Among the cells from `first` to `last`. It is `first` if none has a value.
    HeatCell worstIn(HeatCell first, HeatCell last) const;
};

/// From values to colours whose lightness alone gives their order, so that they suit any colour vision.
class HeatScale {
public:
    HeatScale() = default;
    explicit HeatScale(const HeatMapData& data);

    double low() const { return m_low; }
    double high() const { return m_high; }
    /// In the theme in use.
    QColor colorOf(double value) const;

private:
    double m_low = 0;
    double m_high = 0;
    bool m_isLowWorse = false;
};

} // namespace oplens
