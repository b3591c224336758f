#pragma once

#include "ui/views/timeline/lanepainter.h"
#include "ui/views/timeline/timelineframe.h"

namespace oplens {

/// Paints one row of a timeline: its title, and what its kind shows.
class RowPainter {
public:
    RowPainter(QPainter& painter, LanePainter& lanes, const TimelineAreas& areas, const Row& row);

    /// Only what lies in `clip` is painted.
    void paint(const QRect& clip);

private:
    void paintTitle(const QRect& clip);
    /// Begins the line of the lane at this place in the row, and returns where it lies.
    QRectF begin(std::size_t place);
    /// With their names, where those fit.
    template <typename ColorOf, typename NameOf>
    void paintBars(const Lane& lane, ColorOf colorOf, NameOf nameOf);

    void paintSteps();
    void paintPath();
    void paintRank();
    void paintBusy(const DeviceTracks& device);
    void paintSeries(const Outline::Item& item);
    void paintProjection(const Projection& projection, const Lane& lane);
    void paintSlices(const Lane& lane, const Lane* matches);
    void paintInstants(const Lane& lane, const QRectF& target);

    QPainter& m_painter;
    LanePainter& m_lanes;
    const Scene& m_scene;
    const Row& m_row;
    const Scene::Entry& m_entry;
    QRect m_area;
    Viewport m_viewport; ///< By the rank's own clock.
    bool m_isCurrent;
};

/// Of a counter, or of a device's queue.
QString formatValueOf(const Outline::Item& item, const Trace& trace, double value);
/// The part of a collective in which it waits for another rank.
QRgb colorOfWaiting();

} // namespace oplens
