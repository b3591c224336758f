#include "ui/kit/charts/heatmapdata.h"

#include "core/base/tr.h"
#include "ui/kit/theme/theme.h"

#include <array>
#include <cmath>

namespace oplens {

QString HeatMapData::textOf(double value) const
{
    if (!std::isfinite(value))
        return Tr::tr("not recorded");
    return displayText(isReal(quantity) ? Value(value) : Value(std::llround(value)), quantity);
}

QString HeatMapData::describe(HeatCell cell) const
{
    const QString more = details ? details(cell) : QString();
    return QString("%1 %2 · %3 %4\n%5: %6\n%7")
        .arg(rowTitle, rows[cell.row], columnTitle, columns[cell.column], valueTitle, textOf(at(cell)), more)
        .trimmed();
}

HeatCell HeatMapData::worstIn(HeatCell first, HeatCell last) const
{
    const double sign = isLowWorse ? -1 : 1;
    HeatCell worst = first;
    double worstValue = -std::numeric_limits<double>::infinity();
    for (int row = first.row; row <= last.row; ++row) {
        const double* line = values.data() + row * columns.size();
        for (int column = first.column; column <= last.column; ++column) {
            if (sign * line[column] > worstValue) {
                worstValue = sign * line[column];
                worst = {row, column};
            }
        }
    }
    return worst;
}

HeatScale::HeatScale(const HeatMapData& data)
    : m_isLowWorse(data.isLowWorse)
{
    bool isFirst = true;
    for (const auto* values : {&data.values, &data.scaleIncludes}) {
        for (const double value : *values) {
            if (!std::isfinite(value))
                continue;
            m_low = isFirst || value < m_low ? value : m_low;
            m_high = isFirst || value > m_high ? value : m_high;
            isFirst = false;
        }
    }
}

QColor HeatScale::colorOf(double value) const
{
    // Each starts near its theme's surface, and ends as far from it as it can.
    static constexpr std::array<QRgb, 5> onLight{0xe3f1dd, 0x9ad5c0, 0x45a9cc, 0x1f66ab, 0x142a66};
    static constexpr std::array<QRgb, 5> onDark{0x24395e, 0x1f66ab, 0x3fa5c6, 0x9ad5b0, 0xf7f0a8};
    if (!std::isfinite(value))
        return theme().window;
    const auto& stops = theme().surface.lightness() < 128 ? onDark : onLight;
    const double share = m_high > m_low ? (m_isLowWorse ? m_high - value : value - m_low) / (m_high - m_low) : 0.25;
    const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return blend(stops[stop + 1], stops[stop], place - static_cast<double>(stop));
}

} // namespace oplens
