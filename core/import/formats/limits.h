#pragma once

#include "core/base/units.h"
#include "core/model/trace.h"

namespace oplens {

inline Status tooMany(const QString& path, std::int64_t most, const QString& things)
{
    return fail(ErrorCode::TooLarge,
                Tr::tr("%1 has more than %2 %3, which is Oplens's limit.").arg(path, formatCount(most), things));
}

/// A counter is a track of the timeline too.
inline Status checkTrackCount(const QString& path, const Catalogue& catalogue)
{
    constexpr std::int64_t mostTracks = 250'000;
    const std::int64_t count = std::ssize(catalogue.tracks) + std::ssize(catalogue.counters);
    return count <= mostTracks ? Status() : tooMany(path, mostTracks, Tr::tr("threads, streams and counters"));
}

inline Status checkRankCount(const QString& path, std::int64_t count)
{
    constexpr std::int64_t mostRanks = 100'000;
    return count <= mostRanks ? Status() : tooMany(path, mostRanks, Tr::tr("ranks"));
}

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
