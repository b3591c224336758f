#pragma once

#include "ui/kit/widgets/exportable.h"
#include "ui/views/timeline/timelinepainter.h"

namespace oplens {

/// The timeline as it is exported: the same time and tracks as on screen, without the minimap and unloaded ranks.
class TimelinePicture {
public:
    TimelinePicture(Scene scene, TimelineFrame frame);

    /// Of all tracks with all their lanes.
    int height() const;
    QList<Picture::LegendEntry> legend() const;
    /// Where that is too low, deep lanes are left out before any track is, and a line says so.
    void paint(QPainter& painter, QSize size);

private:
    Scene m_scene;
    TimelineFrame m_frame;
    int m_unloadedRanks = 0;
};

} // namespace oplens
