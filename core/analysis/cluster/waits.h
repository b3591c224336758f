#pragma once

#include "core/analysis/cluster/pairing.h"
#include "core/model/scope.h"

#include <map>

namespace oplens::cluster {

/// The rank that comes last waits for nobody, so its call is the shortest, and is all transfer. Whatever another call
/// takes longer is waiting. No two clocks are ever compared.
struct PairedCollective {
    std::size_t lastRank = 0; ///< A place among the ranks.
    const CollectiveCall* last = nullptr; ///< Null if it is out of scope.
    std::size_t blamedRank = 0; ///< The last, unless that was itself held up by one that came about as late.
    std::int64_t blamedStep = noStep;
    std::int64_t rankCount = 0;
    Nanos longestWait = 0;
    Nanos typicalWait = 0; ///< The median of the other ranks.
};

/// Collectives may overlap, so each of these counts a rank's time only once.
struct WaitSums {
    Nanos caused = 0; ///< Summed over the ranks that waited.
    Nanos waited = 0;
    Nanos communicated = 0;
    Nanos delay = 0; ///< How much later than the typical rank it came.
    std::int64_t collectives = 0;
    std::int64_t lastCount = 0;
    Interval worstDelay; ///< It ends when the rank joins the collective.
    Interval worstWait;

    Nanos transfer() const { return std::max<Nanos>(communicated - waited, 0); }
    void add(const WaitSums& more);
};

struct Waits {
    std::vector<PairedCollective> collectives; ///< By number. They point into the calls.
    std::vector<std::map<std::int64_t, WaitSums>> byRankAndStep;
    std::int64_t unpairedCalls = 0;

    /// `ranks` are paired. A collective is in scope if its last rank's call is.
    Waits(const std::vector<RankCalls>& ranks, std::uint32_t collectiveCount, const Scope& scope);

    WaitSums ofRank(std::size_t place) const;
};

} // namespace oplens::cluster
