#pragma once

#include "core/base/intervals.h"
#include "core/model/table.h"
#include "ui/kit/theme/theme.h"

#include "ui/kit/widgets/exportable.h"

namespace oplens {

/// Values along time, or along any other whole number. Plain data, so that a worker can prepare it.
struct CurveData {
    struct Point {
        std::int64_t x = 0;
        double y = 0;
    };
    struct Series {
        QString title;
        Hue hue = Hue::Compute;
        std::vector<Point> points; ///< By rising x. Each holds until the next.
    };
    struct Mark {
        std::int64_t x = 0;
        QString label;
    };

    Quantity xQuantity = Quantity::Timestamp;
    std::int64_t origin = 0; ///< Timestamps are shown from here.
    Quantity yQuantity = Quantity::Real; ///< Or Bytes or Duration.
    QString unit; ///< Of a real number.
    std::vector<Series> series;
    std::vector<Mark> marks;
    /// Heads a tooltip in place of x. It must own what it uses.
    std::function<QString(std::int64_t x)> describe = {};
};

/// The one widget for curves. Each pixel column shows the range of its values, so no peak is lost. A drag,
/// Ctrl with the wheel, or W and S zoom, A and D pan, and Escape shows all again.
class CurveWidget : public Canvas {
    Q_OBJECT

public:
    explicit CurveWidget(const QString& accessibleName);

    void setData(CurveData data);
    const CurveData& data() const { return m_data; }
    /// Draws a cursor there.
    void setChosen(std::optional<std::int64_t> x);
    /// Shades that part of the curve.
    void setHighlight(std::optional<Interval> span);

    /// Empty while all is shown.
    std::optional<Interval> zoom() const { return m_zoom; }

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int /*width*/) const override { return isEmpty() ? 0 : usualHeight; }
    QList<LegendEntry> legend() const override;

signals:
    /// A point of the first series, by a click or the arrow keys.
    void chosen(qint64 x);
    /// By a double click or Enter.
    void activated(qint64 x);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Axes;

    bool isEmpty() const { return m_data.series.empty() || m_data.series.front().points.empty(); }
    Interval wholeSpan() const;
    void zoomTo(Interval span);
    void zoomAbout(std::int64_t x, double factor);
    bool navigate(int key);
    void choose(std::int64_t x);
    QString toolTipAt(std::int64_t x) const;

    CurveData m_data;
    std::optional<std::int64_t> m_chosen;
    std::optional<Interval> m_highlight;
    std::optional<Interval> m_zoom;
    std::optional<QLineF> m_drag;
};

} // namespace oplens
