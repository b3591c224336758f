#pragma once

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/exportable.h"

namespace oplens {

/// Plain data, so that a worker can prepare it.
struct RooflineData {
    struct Point {
        std::uint32_t row = 0;
        double intensity = 0; ///< Above 0, as is the rate.
        double flopsPerSecond = 0;
        double weight = 0; ///< Its time, over that of the longest.
        Hue hue = Hue::Compute;
    };
    struct Roof {
        QString precision;
        double flopsPerSecond = 0;
    };

    TablePtr table;
    std::vector<Point> points; ///< The longest first.
    std::vector<Roof> roofs; ///< Of the precisions that are used, the lowest first.
    double bytesPerSecond = 0;
    bool omitsShortest = false;

    static RooflineData of(const TablePtr& operators, const Table& roofs);
};

/// Achieved FLOP/s against arithmetic intensity, both on logarithmic axes, under the device's roofs.
class RooflineChart : public Canvas {
    Q_OBJECT

public:
    RooflineChart();

    void setData(RooflineData data);
    const RooflineData& data() const { return m_data; }
    void setChosenRow(std::optional<std::uint32_t> row);
    QPointF centreOf(const RooflineData::Point& point) const;

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override
    {
        return m_data.points.empty() ? 0 : std::max(usualHeight, width * 2 / 5);
    }

signals:
    /// By a click or the arrow keys.
    void chosen(std::uint32_t row);
    /// By a double click or Enter.
    void activated(std::uint32_t row);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::uint32_t> rowAt(QPointF position) const;
    void choose(std::optional<std::uint32_t> row);

    RooflineData m_data;
    std::optional<std::uint32_t> m_chosen;
};

} // namespace oplens
