#pragma once

#include "core/model/run.h"

namespace oplens::graphs {

/// When and where the graph node that some work ran was made.
struct NodeCreation {
    SliceId work = noSlice;
    Nanos time = 0;
    TrackId track = 0;
};

/// By rising slice. A profiler that can record these is never paired by order, even if it has none.
inline const Attachment<std::optional<std::vector<NodeCreation>>> nodeCreations;

/// Gives the work of a rank's graph launches the operators of their capture. `path` is the rank's first file.
Status joinReplays(Rank& rank, const QString& path, const LoadOptions& options, Task& task);

} // namespace oplens::graphs
