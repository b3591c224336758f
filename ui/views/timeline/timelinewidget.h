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
    /// Zooms only as far as needed to make it out.
    void bringIntoView(Interval time);

    void select(std::optional<Pick> pick);
    void selectArea(const Area& area);
    /// These select it and bring it into view.
    void reveal(const Pick& wanted);
    void revealArea(const Area& area);
    void revealTrack(int rank, std::size_t item);
    /// To its first group, which is its device if it has one.
    void scrollToRank(int rank);
    void setArrows(std::vector<std::pair<SliceId, SliceId>> arrows);
    void setScope(std::optional<Interval> time);

    /// Null if there is none, or if it is out of the list.
    const Row* currentRow() const { return m_scene.rowOf(m_frame.currentRow); }
    /// It scrolls into view.
    void setCurrentRow(const Row& row);

    /// Of the area or the slice.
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
    void sceneChanged();
    /// The user has unfolded or folded something.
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
        enum Kind { Select, Pan, ZoomTo, Minimap };

        Kind kind = Select;
        QPoint from;
        Viewport viewport;
        int scroll = 0;
        QString row = {};
        bool hasMoved = false;
    };

    TimelinePicture picture() const { return {m_scene, m_frame}; }
    void layOut();
    /// As little as it takes.
    void scrollTo(const QRect& rect);
    double anchorX() const;
    void keepSelectionInSight();
    void dragArea(QPoint position, Interval time);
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
