#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens {

/// Registers `step_sums`: the figures of `operators` and `kernels` for each step, from one pass over the calls.
void registerCompareAnalysers(AnalyserFactory& factory);

} // namespace oplens
