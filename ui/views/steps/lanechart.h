#pragma once

#include "core/analysis/tables/steps.h"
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
    QRectF barOf(const TableRow& row, int chartWidth) const;
    int laneHeight() const { return fontMetrics().height() + 3; }

    TablePtr m_table = std::make_shared<Table>(tables::stepLanes);
    QStringList m_lanes;
    qint64 m_begin = 0;
    qint64 m_end = 1;
};

} // namespace oplens
