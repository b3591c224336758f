#pragma once

#include "core/import/formats/traceevent/fileslices.h"
#include "core/model/rank.h"

namespace oplens::traceevent {

/// PyTorch's profiler from before Kineto writes no categories, and names its processes "CPU functions" and
/// "CUDA functions". Any other file is left as it is.
void applyAutogradDialect(const FileSlices& slices, std::uint64_t idBase, Rank& rank);

/// Before 1.10, PyTorch had no range of the engine around each node of the backward pass, so only the nodes' names
/// tell. Later a forward function may be named like one, so a trace with such ranges is left as it is.
void markBareBackwardNodes(Catalogue& catalogue);

} // namespace oplens::traceevent
