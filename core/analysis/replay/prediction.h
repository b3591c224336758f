#pragma once

#include "core/analysis/replay/portion.h"

#include <set>

namespace oplens::replay {

/// A stretch of the critical path.
struct Piece {
    Interval time; ///< On the clock of the rank whose step it is.
    int rank = 0; ///< Where it ran.
    const Item* item = nullptr;
    SliceId slice = noSlice;
};

/// What the critical path spends on one name.
struct Limit {
    const Item* item = nullptr;
    int rank = 0; ///< Where it spends most of that.
    Nanos critical = 0;
    Nanos inGaps = 0; ///< On the way to the steps' begins, where those gaps count.
    Nanos total = 0; ///< On that rank, on the path or not. It is never less than the other two together.
};

/// What `Limit::total` covers. Finding it takes a pass over the whole rank.
enum class Totals : std::uint8_t { None, Steps, Recording };

/// A job as it would run after some changes. It takes a rank by its id, and the rank must be one of the graph's. Items
/// live as long as the graph.
class Prediction {
public:
    Prediction(std::shared_ptr<const Graph> graph, std::span<const Change> changes);

    std::vector<PacedStep> recordedSteps(int rank) const;
    /// Those of the account, with the new begin, done and gap.
    std::vector<PacedStep> steps(int rank) const;
    /// The chain that decides when the step at this place is done. Its pieces are in order, and fill the step's pace.
    std::vector<Piece> path(int rank, std::size_t step) const;
    /// The paths of the steps at these rising places by name, most first.
    std::vector<Limit> limits(int rank, std::span<const std::size_t> places, Totals totals) const;

private:
    void replayWithBacklog(float factor);
    bool catchesUp(const GraphRank& rank) const;
    const GraphRank& rankOf(int id) const;
    float factorOf(PartId part) const { return m_factors.empty() ? 1 : m_factors[part]; }
    Nanos lengthOf(PartId part) const;
    Nanos arrivalAt(MomentId moment) const;
    const Link& lastLinkTo(MomentId moment) const;
    Nanos findTimeOf(MomentId moment) const;
    PacedStep stepOf(const GraphRank& rank, std::size_t place) const;
    std::vector<Piece> chainTo(MomentId moment, Nanos since) const;
    std::vector<Nanos> totalsOf(const GraphRank& rank, const std::set<std::int64_t>& steps) const;

    std::shared_ptr<const Graph> m_graph;
    std::vector<float> m_factors; ///< By part. Empty if nothing changes.
    std::vector<Nanos> m_times; ///< By moment.
};

} // namespace oplens::replay
