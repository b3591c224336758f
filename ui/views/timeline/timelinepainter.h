#pragma once

#include "ui/views/timeline/lanepainter.h"
#include "ui/views/timeline/timelineframe.h"

namespace oplens {

/// Paints a whole frame. It needs no widget. The scene must be fitted to the frame's viewport.
class TimelinePainter {
public:
    void paint(QPainter& painter, const Scene& scene, const TimelineFrame& frame);
    /// After the scene's ranks, the font or the theme changed.
    void forgetCaches() { m_lanes.forgetTexts(); }

private:
    void paintRows(QPainter& painter, const TimelineAreas& areas, const std::vector<Row>& rows, const QRect& area);
    void paintMinimap(QPainter& painter, const TimelineAreas& areas);

    LanePainter m_lanes;
};

} // namespace oplens
