#pragma once

#include "ui/kit/widgets/exportable.h"
#include "ui/views/memory/historyplot.h"

namespace oplens {

/// A snapshot's memory over time, stacked by category, and close up by allocation.
///
/// A drag, Ctrl with the wheel, or W and S zoom in time, and with Shift in size. A and D or a middle drag pan, and
/// Escape shows all. The arrow keys go through the entries and allocations, and F zooms to the selected one.
class HistoryChart : public Canvas {
    Q_OBJECT

public:
    HistoryChart();

    /// Keeps the zoom while the history is the same.
    void setData(HistoryData data);
    void setPrefersTime(bool prefersTime);
    void setMoment(std::optional<snapshot::Index> moment);
    void setSelected(std::optional<snapshot::AllocationId> allocation);
    void showEntries(std::optional<snapshot::IndexRange> entries);
    void zoomToSelected();

    /// What is on screen. There must be data.
    const HistoryPlot& plot() const { return plotFor(size()); }

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int /*width*/) const override { return m_data.history ? usualHeight + 60 : 0; }

signals:
    /// By a click or the arrow keys. The allocation is negative where there is none.
    void chosen(qint32 moment, qint64 allocation);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    HistoryAxis axis() const { return {*m_data.history, m_prefersTime}; }
    const HistoryPlot& plotFor(QSize size) const;
    std::optional<snapshot::AllocationId> allocationAt(QPointF position) const;
    QString toolTipAt(QPointF position) const;
    void showPlaces(Interval places);
    void showBytes(Interval bytes);
    void zoomAbout(QPointF position, double factor, bool isOfSize);
    void choose(snapshot::Index moment, std::optional<snapshot::AllocationId> allocation);
    void chooseNeighbour(int key);

    HistoryData m_data;
    bool m_prefersTime = true;
    std::optional<Interval> m_places;
    std::optional<Interval> m_bytes;
    std::optional<snapshot::Index> m_moment;
    std::optional<snapshot::AllocationId> m_selected;
    std::optional<QLineF> m_drag;
    QPointF m_grip; ///< Of a middle drag.
    mutable std::optional<HistoryPlot> m_plot;
};

} // namespace oplens
