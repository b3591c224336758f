#pragma once

#include "core/import/formats/mindspore/rankfiles.h"
#include "core/model/run.h"
#include "core/model/tracebuilder.h"

namespace oplens::mindspore {

/// Adds every recorded call to `builder`. The raw files are complete and exact, so they come first; the timeline
/// file, which MindSpore cuts to a size limit, stands in where there are none. The step table must be read already.
Status readEvents(const RankFiles& files, TraceBuilder& builder, Rank& rank, const LoadOptions& options, Task& task);

// Single sources among those.
Status readDisplayTimeline(const RankFiles& files, TraceBuilder& builder, Rank& rank, const LoadOptions& options,
                           Task& task);
Status readHostCalls(const RankFiles& files, TraceBuilder& builder, Rank& rank, const LoadOptions& options, Task& task);

} // namespace oplens::mindspore
