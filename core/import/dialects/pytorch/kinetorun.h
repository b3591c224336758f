#pragma once

#include "core/import/formats/traceevent/envelope.h"
#include "core/model/rank.h"

namespace oplens::traceevent {

/// Takes the hardware, the job and the profiler's options from the members that Kineto writes around its events.
void describeKinetoRun(Rank& rank, const Envelope& envelope);

} // namespace oplens::traceevent
