#pragma once

#include "core/analysis/cluster/collectivekinds.h"
#include "core/base/task.h"
#include "core/model/trace.h"

#include <string>

namespace oplens::cluster {

/// What a collective's own event, and the host calls that launched it, say about it.
struct CollectiveFacts {
    SliceId slice = noSlice;
    CollectiveKind kind = CollectiveKind::Unknown;
    std::optional<std::int64_t> bytes = {}; ///< Of this rank's input.
    std::optional<std::int64_t> groupSize = {};
    std::string group = {};
    std::string identity = {}; ///< Alike on all ranks of the group.
};

/// In order of their start. The first call for a trace reads its file again; the result lives as long as the trace.
Result<const std::vector<CollectiveFacts>*> collectiveFactsOf(const Trace& trace, Task& task);

} // namespace oplens::cluster
