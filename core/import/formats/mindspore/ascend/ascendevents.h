#pragma once

#include "core/import/formats/mindspore/rankfiles.h"
#include "core/model/run.h"
#include "core/model/tracebuilder.h"

namespace oplens::mindspore {

bool hasAscendEvents(const RankFiles& files);

/// Adds what msprof recorded to `builder` and `rank`, with `origin` added to its times. Each row of a table of
/// kernels is matched with its slice in the trace, or else added. Work that only the trace has counts too. A database
/// of events stands for all of those files.
Status readAscendEvents(const RankFiles& files, Nanos origin, TraceBuilder& builder, Rank& rank,
                        const LoadOptions& options, Task& task);

} // namespace oplens::mindspore
