#pragma once

#include "core/analysis/analysers/hangs/diagnosis.h"

namespace oplens::hangs {

/// Ranks that stand at the same place, in the same role.
struct Standing {
    RankList ranks;
    CallRef call; ///< The first rank's: the one that the diagnosis names, or else its last.
    bool isOneCall = true; ///< Otherwise they ended the same line in different groups.
    std::map<std::size_t, RankList> awaited = {}; ///< By standing.
    std::vector<std::size_t> waiters = {};
    std::optional<int> distance = {}; ///< From a culprit, if it has a part in any wait.
};

/// A job with all that follows from it. It is worked out once for a profile.
class Inquest {
public:
    explicit Inquest(const std::map<int, std::shared_ptr<const FlightRecord>>& records);
    Q_DISABLE_COPY_MOVE(Inquest)

    const RecordedJob job;
    const Diagnosis diagnosis;

    /// Culprits first, and then by their distance.
    const std::vector<Standing>& standings() const { return m_standings; }
    std::size_t standingOf(int rank) const { return m_standingOfRank[static_cast<std::size_t>(rank)]; }
    /// The other side of a mismatch, those that wait for a culprit, or those that others wait for.
    std::optional<std::size_t> counterpartOf(std::size_t standing) const;

private:
    void groupRanks();
    void link();
    void measureDistances();

    std::vector<Standing> m_standings;
    std::vector<std::size_t> m_standingOfRank;
};

} // namespace oplens::hangs
