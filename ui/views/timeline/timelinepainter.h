#pragma once

#include "ui/views/timeline/rowpainter.h"

namespace oplens {

/// Where things are on a timeline of some size, and what the user has picked there.
struct TimelineFrame {
    QSize size;
    Viewport viewport;
    int scroll = 0;
    std::optional<Pick> pick;
    std::vector<std::pair<SliceId, SliceId>> arrows; ///< In the picked rank.
    std::optional<Interval> measured;
    std::optional<Interval> scope;
    bool hasMinimap = true;

    /// Divides the width between the titles and the lanes.
    void fitViewport(const QFontMetrics& metrics);
};

/// The areas of a frame, from the top.
struct TimelineAreas {
    QRect minimap;
    QRect ruler;
    QRect marks; ///< Empty without marks.
    QRect pinned;
    QRect rows;

    TimelineAreas(const Scene& scene, const TimelineFrame& frame);

    QRect rectOf(const Row& row) const;
    const Row* rowAt(QPoint position) const;
    /// Empty if its row is folded away or hidden.
    std::optional<QRectF> barOf(const Pick& pick) const;
    /// Maps the whole run onto the minimap.
    Viewport overview() const;

private:
    const Scene& m_scene;
    const TimelineFrame& m_frame;
};

/// Paints a whole frame. It needs no widget.
class TimelinePainter {
public:
    void paint(QPainter& painter, const Scene& scene, const TimelineFrame& frame);
    /// After the scene's ranks, the font or the theme changed.
    void forgetCaches();

private:
    void paintRows(QPainter& painter, const Scene& scene, const TimelineFrame& frame, const std::vector<Row>& rows,
                   const QRect& area);
    void paintMinimap(QPainter& painter, const Scene& scene, const TimelineFrame& frame);

    RowPainter m_rows;
    QImage m_minimap;
};

} // namespace oplens
