#pragma once

#include "core/model/run.h"

namespace oplens {

/// Warns if the run has fewer ranks than its files say that the job had, or if there are gaps among them.
void warnOfMissingRanks(Run& run);

} // namespace oplens
