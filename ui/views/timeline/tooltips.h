#pragma once

#include "ui/views/timeline/timelineframe.h"

namespace oplens {

/// What there is to say about a place in the rows. Empty if nothing is there.
QString describePlace(const TimelineAreas& areas, QPoint position);

} // namespace oplens
