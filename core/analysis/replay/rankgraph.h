#pragma once

#include "core/analysis/replay/draft.h"

namespace oplens::replay {

/// One rank's unfinished graph, and the links that are left for the meetings with other ranks.
struct RankGraph {
    Graph graph;
    std::vector<Arrival> arrivals;

    /// Quickly says why a rank has none, if it has none.
    static Status check(const Rank& rank, const Settings& settings);
    static Result<RankGraph> of(const Context& context, const Attendances& attendances);
};

} // namespace oplens::replay
