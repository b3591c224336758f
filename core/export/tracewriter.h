#pragma once

#include "core/export/excerpt.h"
#include "core/export/textsink.h"

namespace oplens {

/// Streams one rank as Trace Event JSON, with its arguments, flows, counters and track names.
Status writeTrace(QIODevice& device, const Excerpt& excerpt, Packing packing, Task& task);

/// Empty if a trace holds all of the rank's times.
Phrase leftOutOfTrace(const Rank& rank);

} // namespace oplens
