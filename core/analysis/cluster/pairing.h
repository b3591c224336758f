#pragma once

#include "core/analysis/cluster/collectivekinds.h"
#include "core/model/slice.h"

namespace oplens::cluster {

constexpr std::int64_t noStep = std::numeric_limits<std::int64_t>::min();
constexpr std::uint32_t unpaired = std::numeric_limits<std::uint32_t>::max();

/// One rank's part in a collective. It is small, since a large job has millions.
struct CollectiveCall {
    Interval time; ///< On its own rank's clock.
    std::int64_t step = noStep;
    std::int64_t bytes = -1; ///< Negative if it is unknown.
    std::uint64_t identity = 0; ///< A hash, or 0 if the producer gives none.
    std::uint32_t group = 0;
    SliceId slice = noSlice;
    std::uint32_t collective = unpaired; ///< What pairCollectives() finds.
    CollectiveKind kind = CollectiveKind::Unknown;
    CollectiveKind recordedKind = CollectiveKind::Unknown; ///< By its own name alone, which every rank has.
    bool isGroupRecorded = true; ///< Otherwise `group` may stand for several.
};

/// In order of their start.
using RankCalls = std::vector<CollectiveCall>;

/// Gives the calls that are one collective the same number, and returns how many numbers there are. Ranks may differ in
/// their clocks, and any may lack calls. Messages stay unpaired.
std::uint32_t pairCollectives(std::vector<RankCalls>& ranks);

/// How far each rank's clock is ahead of that of the first with calls, going by the ends of paired collectives. Empty
/// for a rank that no chain of collectives links to that one.
std::vector<std::optional<Nanos>> clockOffsets(const std::vector<RankCalls>& ranks, std::uint32_t collectiveCount);

} // namespace oplens::cluster
