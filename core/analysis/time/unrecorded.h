#pragma once

#include "core/analysis/time/deviceload.h"
#include "core/model/rank.h"

namespace oplens {

/// The times in which a device must have run something that the trace lacks: the host waits for it, or launched work
/// does not start, while nothing recorded runs. `load` is of all the rank's devices.
CauseMap findUnrecordedWork(const Rank& rank, const DeviceLoad& load, const std::vector<Interval>& windows);

} // namespace oplens
