#pragma once

#include "ui/kit/widgets/exportable.h"

namespace oplens {

/// One step's phases and collectives over time, from the `lanes` table of `step_trace`.
class LaneChart : public Canvas {
    Q_OBJECT

public:
    LaneChart();
    void setTable(TablePtr lanes);

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int /*width*/) const override { return static_cast<int>(m_lanes.size()) * laneHeight(); }
    QList<LegendEntry> legend() const override;

protected:
    bool event(QEvent* event) override;

private:
    QRectF barOf(std::size_t row, int chartWidth) const;
    bool isCollective(std::size_t row) const { return m_table->at(row, u"lane").text().starts_with("stream"); }
    QColor colorOfRow(std::size_t row) const;
    QString nameOf(std::size_t row) const;
    QString titleOf(std::size_t row) const;
    int laneHeight() const { return fontMetrics().height() + 3; }

    TablePtr m_table;
    QStringList m_lanes;
    std::int64_t m_begin = 0;
    std::int64_t m_end = 1;
};

} // namespace oplens
