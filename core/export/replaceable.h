#pragma once

#include "core/model/run.h"

namespace oplens {

/// Fails if writing `output` would replace a file of `run`, or any file that a profiler wrote: for this run or another,
/// and whether or not Oplens reads such files.
Status checkReplaceable(const QString& output, const Run& run = {});

} // namespace oplens
