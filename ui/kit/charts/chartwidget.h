#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/widgets/exportable.h"

#include <QGraphicsView>

class QChart;

namespace oplens {

/// The one widget for bar charts. Qt Charts draws the bars, unless they are crowded. Labels are painted here, because
/// Qt Charts reads them as markup and drops those that repeat.
class ChartWidget : public QGraphicsView, public Picture {
    Q_OBJECT

public:
    using Range = std::pair<int, int>; ///< The first and the last bar.

    explicit ChartWidget(const QString& accessibleName);

    void setData(ChartData data);
    const ChartData& data() const { return m_data; }
    /// Veils the other bars.
    void setSelection(std::optional<Range> bars);

    /// The strip that belongs to a bar, in the viewport.
    QRectF bandOf(int bar) const;

    /// Empty unless a ranking shows only its first rows.
    QString cutNote() const;

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override;
    QList<LegendEntry> legend() const override;

signals:
    /// By a click, a drag or the arrow keys.
    void chosen(int first, int last);
    /// After `chosen`, if that came from the mouse.
    void clicked(int bar);
    /// By a double click or Enter.
    void activated(int bar);

protected:
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// Bars that share a place because there are more than fit. The tallest stands for them.
    struct Slot {
        int first;
        int last;
        int shown;
    };

    bool isVertical() const { return m_data.orientation == Qt::Vertical; }
    void rebuild() { layOut(viewport()->rect()); }
    void layOut(const QRect& area);
    void chooseSlots();
    bool isCrowded() const;
    void addSeries();
    void paintCrowdedColumns(QPainter& painter) const;
    QRectF slotBand(std::size_t slot) const;
    const Slot* slotAt(QPointF position) const;
    double positionOf(std::int64_t value) const;
    double layOutLegend(QPainter* painter) const;
    void paintColumnLabels(QPainter& painter) const;
    void paintRowLabels(QPainter& painter) const;

    QChart* m_chart = nullptr;
    ChartData m_data;
    std::vector<Slot> m_slots;
    QRectF m_plot;
    std::int64_t m_axisBegin = 0;
    std::int64_t m_axisEnd = 1;
    std::int64_t m_axisStep = 1;
    std::optional<Range> m_selection;
    std::optional<Range> m_anchor;
    bool m_isDragging = false;
};

} // namespace oplens
