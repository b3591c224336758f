#pragma once

#include "core/import/formats/traceevent/fileslices.h"

namespace oplens::traceevent {

/// In whole microseconds, a short launch can lie just where an operator begins or ends, so that times do not tell whose
/// it is. Kineto's `External id` does, and the operator that it names gets the launch's correlation.
void settleBoundaryLaunches(const FileSlices& slices);

} // namespace oplens::traceevent
