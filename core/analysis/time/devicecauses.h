#pragma once

#include "core/analysis/time/account.h"
#include "core/analysis/time/slicecauses.h"

namespace oplens {

/// Gives each recorded moment one cause: what one of the rank's devices ran, or why none ran anything.
CauseMap explainDeviceTime(const Context& context, const TimeAccount& account, SliceCauses& meanings,
                           const HostActivity& host);

} // namespace oplens
