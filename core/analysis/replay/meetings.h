#pragma once

#include "core/analysis/engine/jobanalyser.h"
#include "core/analysis/replay/draft.h"

namespace oplens::replay {

/// Where the ranks of a job wait for each other.
struct Meetings {
    std::map<int, Attendances> byRank; ///< A rank that cannot be read is absent.
    std::int64_t worldSize = 0;
    std::uint32_t count = 0;

    /// The paired collectives of `stragglers`, and the messages whose two ends are both there.
    static Result<Meetings> of(const JobContext& job);
};

/// Adds a point for each meeting, which comes when its last rank has arrived.
void addMeetings(Graph& graph, const std::vector<Arrival>& arrivals, std::uint32_t count);

} // namespace oplens::replay
