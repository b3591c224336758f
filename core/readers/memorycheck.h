#pragma once

#include "core/base/result.h"
#include "core/base/units.h"

namespace oplens {

/// Refuses a file whose model outgrows `budget`. It takes `used` bytes after `shareRead` of the file, so one that is
/// far too large is refused early.
inline Status checkMemory(const QString& path, std::int64_t used, double shareRead, std::int64_t budget)
{
    const auto projected = static_cast<std::int64_t>(static_cast<double>(used) / std::clamp(shareRead, 1e-6, 1.0));
    // The start of a file is no fair sample, so the projection needs a tenth of the budget behind it, and a margin.
    if (used <= budget && (used < budget / 10 || projected / 2 <= budget))
        return {};
    return fail(ErrorCode::TooLarge,
                Tr::tr("%1 needs about %2 of memory, but only %3 is available to it. Close other profiles or programs, "
                       "record fewer steps or without stacks, or raise the setting load.memory_mib.")
                    .arg(path, formatBytes(projected), formatBytes(budget)));
}

} // namespace oplens
