#pragma once

#include "core/import/formats/traceevent/envelope.h"
#include "core/model/run.h"
#include "core/model/tracebuilder.h"

namespace oplens::traceevent {

/// Adds one file's events to `builder`, and its warnings, framework and device to `rank`. `origin` is added to every
/// time, besides the file's own base time.
///
/// Threads take turns to cut a chunk, and parse it on their own. Whichever finishes the oldest chunk adds all that are
/// ready, in file order. A chunk that starts between events and parses as an array also ends between events, so the
/// guessed cuts are proved one after another. Any other chunk goes to the CarefulReader.
Result<Envelope> readTraceFile(const StoredBytes& file, int fileIndex, Nanos origin, TraceBuilder& builder, Rank& rank,
                               const LoadOptions& options, Task& task);

} // namespace oplens::traceevent
