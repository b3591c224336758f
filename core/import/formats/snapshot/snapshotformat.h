#pragma once

#include "core/import/formats/format.h"

namespace oplens::snapshot {

/// PyTorch's memory snapshots. It also finds the runs of `traces`, since a snapshot beside a trace of the same job
/// opens with it.
std::unique_ptr<Format> makeFormat(std::unique_ptr<Format> traces);

} // namespace oplens::snapshot
