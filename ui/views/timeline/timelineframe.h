#pragma once

#include "ui/views/timeline/scene.h"

#include <QFontMetrics>

namespace oplens {

/// Where things are on a timeline of some size, and what the user has selected there.
struct TimelineFrame {
    QSize size;
    Viewport viewport;
    int scroll = 0;
    std::optional<Pick> pick;
    std::vector<std::pair<SliceId, SliceId>> arrows; ///< In the picked rank.
    std::optional<Area> area; ///< Never together with a pick.
    QString currentRow; ///< The key of the one that keys act on.
    std::optional<Interval> scope;
    bool hasMinimap = true;

    /// Divides the width between the titles and the lanes.
    void fitViewport(const QFontMetrics& metrics);
};

/// The areas of a frame, from the top, and what lies where in them.
struct TimelineAreas {
    struct Hit {
        const Row* row = nullptr;
        Bar bar; ///< By the clock of the row's rank.
        std::size_t barsInPixel = 1;
    };

    const Scene& scene;
    const TimelineFrame& frame;
    QRect minimap;
    QRect ruler;
    QRect marks; ///< Empty without marks.
    QRect pinned;
    QRect rows;

    TimelineAreas(const Scene& ofScene, const TimelineFrame& ofFrame);

    QRect rectOf(const Row& row) const;
    const Row* rowAt(QPoint position) const;
    /// Those between two rows, both included, with the pinned ones first. Null stands for the top.
    std::vector<const Row*> rowsBetween(const Row* one, const Row* other) const;
    /// What is right under the pointer, or else a thin bar near it.
    std::optional<Hit> hitAt(QPoint position) const;
    /// The slice or instant that a bar stands for, if there is one.
    std::optional<Pick> pickOf(const Hit& hit) const;
    /// The area that any other bar stands for.
    Area areaOf(const Hit& hit) const;

    /// A time of the axis in one of a row's lanes, or in the nearest that is drawn.
    QRectF boxIn(const Row& row, int lane, Interval time) const;
    /// In its track, or else in its rank's row. Empty if neither is shown.
    std::optional<QRectF> barOf(const Pick& pick) const;
    /// Only in its rank's row.
    std::optional<QRectF> barInRank(const Pick& pick) const;

    /// The viewport by a rank's own clock.
    Viewport viewportOf(int rank) const;
    /// Maps the whole run onto the minimap.
    Viewport overview() const;
};

} // namespace oplens
