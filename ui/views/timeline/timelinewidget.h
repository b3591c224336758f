#pragma once

#include "ui/views/timeline/timelinepicture.h"

#include <QAbstractScrollArea>
#include <QElapsedTimer>

namespace oplens {

/// The timeline's canvas: it holds the zoom and the selection, and turns the mouse and touchpad into changes of them.
class TimelineWidget : public QAbstractScrollArea, public Picture {
    Q_OBJECT

public:
    TimelineWidget();

    const Scene& scene() const { return m_scene; }
    /// Changes the scene, and lays it out again.
    void edit(const std::function<void(Scene&)>& change);
    /// Puts in ranks that are loaded, or later snapshots of them. The selection stays for as long as its slice does.
    void takeRanks(const std::map<int, Scene::Entry>& loaded);
    const TimelineFrame& frame() const { return m_frame; }
    TimelineAreas areas() const { return {m_scene, m_frame}; }

    Interval visibleTime() const { return m_frame.viewport.window; }
    void setVisibleTime(Interval time);
    /// About the pointer if it is over the lanes, and else about the selection or the middle.
    void zoomBy(double factor);
    void panBy(double shareOfWidth);
    void undoZoom();

    void select(std::optional<Pick> pick);
    /// Selects it and brings it into view, zooming only as far as needed to make it out.
    void reveal(const Pick& pick);
    void revealBand(int rank, std::size_t band);
    void setArrows(std::vector<std::pair<SliceId, SliceId>> arrows);
    void setMeasured(std::optional<Interval> time);
    void setScope(std::optional<Interval> time);

    /// The measured range, or else the selection's.
    std::optional<Interval> selectedTime() const;
    /// The time under the pointer, or else in the middle.
    Nanos pointerTime() const { return m_frame.viewport.timeAt(anchorX()); }
    std::optional<std::size_t> markAt(QPoint position) const;
    void toggleFold(const Row& row);

    void paintPicture(QPainter& painter, QSize size) const override { picture().paint(painter, size); }
    int pictureHeight(int /*width*/) const override { return picture().height(); }
    QList<LegendEntry> legend() const override { return picture().legend(); }

signals:
    void selectionChanged();
    void arrangementChanged();
    void stepClicked(int rank, qint64 step);
    void markActivated(std::size_t mark);
    void menuRequested(QPoint position);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Drag {
        enum Kind { Measure, Pan, ZoomTo, Minimap };

        Kind kind = Measure;
        QPoint from;
        Viewport viewport;
        int scroll = 0;
        bool hasMoved = false;
    };
    struct Hit {
        const Row* row = nullptr;
        Bar bar;
        std::size_t barsInPixel = 1;
    };

    TimelinePicture picture() const { return {m_scene, m_frame}; }
    void layOut();
    void scrollTo(const QRect& rect);
    double anchorX() const;
    std::optional<Hit> hitAt(QPoint position) const;
    QString toolTipAt(QPoint position) const;
    void click(QPoint position);

    Scene m_scene;
    TimelineFrame m_frame;
    TimelinePainter m_painter;
    bool m_showsAll = true; ///< Then it goes on doing so as ranks arrive.
    std::optional<Drag> m_drag;
    std::optional<QPoint> m_pointer;
    std::vector<Interval> m_earlierZooms;
    QElapsedTimer m_sinceZoom;
};

} // namespace oplens
