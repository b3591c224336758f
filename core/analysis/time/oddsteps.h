#pragma once

#include "core/analysis/time/pacing.h"

namespace oplens {

/// Flags the steps that are not like the others: warm-up, outliers, and one that the profiler cut short.
void flagOddSteps(const Trace& trace, const Settings& settings, std::vector<PacedStep>& steps);

} // namespace oplens
