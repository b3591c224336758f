#pragma once

#include "ui/views/timeline/timelineframe.h"

class QPainter;

namespace oplens {

/// Paints what lies over the rows: the scope, marks, the critical path and the selection.
void paintOverlays(QPainter& painter, const TimelineAreas& areas);

QColor translucent(QColor color, float alpha);
/// The columns of `area` that a time covers, and at least one.
QRect spanning(const Viewport& viewport, Interval time, const QRect& area);

} // namespace oplens
