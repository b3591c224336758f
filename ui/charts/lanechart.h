#pragma once

#include "core/model/table.h"

#include <QWidget>

namespace oplens {

/// One step's phases and collectives over time, from the `lanes` table of `step_trace`.
class LaneChart : public QWidget {
    Q_OBJECT

public:
    LaneChart();
    void setTable(TablePtr lanes);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRectF barOf(std::size_t row) const;
    QString titleOf(std::size_t row) const;
    int laneHeight() const { return fontMetrics().height() + 3; }

    TablePtr m_table;
    QStringList m_lanes;
    std::int64_t m_begin = 0;
    std::int64_t m_end = 1;
};

} // namespace oplens
