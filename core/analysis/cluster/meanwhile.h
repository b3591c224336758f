#pragma once

#include "core/analysis/cluster/jobrecords.h"
#include "core/analysis/cluster/waits.h"

namespace oplens::cluster {

/// Something that took a rank longer than it took its peers.
struct Excess {
    std::string name = {};
    std::string kind = {};
    Nanos time = 0;
    Nanos peerTime = 0; ///< The median of the peers in each step, summed.
    std::optional<std::int64_t> step = {}; ///< Of the longest stretch.
    Interval longest = {};

    Nanos amount() const { return time - peerTime; }
};

/// What the rank at `place` was doing while others waited, largest first: its activities less those of a few ranks that
/// it kept waiting. Empty if it has no events, or kept nobody waiting. It may load those ranks again.
Result<std::vector<Excess>> excessesOf(const JobContext& job, const JobRecords& records, const Waits& waits,
                                       std::size_t place);

} // namespace oplens::cluster
