#pragma once

#include "core/import/formats/traceevent/envelope.h"
#include "core/model/run.h"

namespace oplens::traceevent {

/// Takes what a file says about its run, once its events are in `rank`.
void describeRank(Rank& rank, const Envelope& envelope);

/// Reads the trace files of one rank: usually one, or one for each profiling cycle.
Result<Rank> loadTraceRank(const QStringList& files, const LoadOptions& options, Task& task);

} // namespace oplens::traceevent
