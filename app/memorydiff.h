#pragma once

#include "app/commands.h"
#include "core/analysis/compare/memorycomparison.h"

namespace oplens {

/// The `diff` command on memory. `allowedPercent` is how much the peak may rise.
Status runMemoryDiff(Services& services, const compare::Side& base, const compare::Side& changed,
                     std::optional<double> allowedPercent, const TableOptions& options);

} // namespace oplens
