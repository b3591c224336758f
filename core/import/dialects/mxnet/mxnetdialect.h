#pragma once

#include "core/import/formats/traceevent/fileslices.h"
#include "core/model/rank.h"

namespace oplens::traceevent {

/// MXNet puts each operator in a process that is named after its device: "cpu/0", "gpu/1". Any other file is left as it
/// is.
void applyMxNetDialect(const FileSlices& slices, Rank& rank);

} // namespace oplens::traceevent
