#pragma once

#include "core/timeline/ranktimeline.h"

namespace oplens {

/// The table `arrivals`, arranged for a timeline of all ranks.
class PairedCalls {
public:
    struct Call {
        std::int64_t collective = 0;
        int rank = 0;
        SliceId slice = noSlice;
        Interval time; ///< By its rank's clock.
        Nanos wait = 0;
        bool isLast = false;
    };

    static Result<std::shared_ptr<const PairedCalls>> of(const TimelineSource& source, Task& task);
    explicit PairedCalls(const Table& arrivals);

    /// All ranks' calls in the collective that this slice is a part of. Empty if it is in none with others.
    std::span<const Call> partnersOf(int rank, SliceId slice) const;
    /// The first part of each of its calls, in which it waits for the last rank. Null if it has no calls.
    const Lane* waitsOf(int rank) const { return m_waits.contains(rank) ? &m_waits.at(rank) : nullptr; }
    /// How far its clock is ahead of the first rank's.
    Nanos clockOffsetOf(int rank) const { return m_clockOffsets.contains(rank) ? m_clockOffsets.at(rank) : 0; }

private:
    std::vector<Call> m_calls; ///< By collective.
    std::vector<std::uint32_t> m_bySlice; ///< Places in those, by rank and slice.
    std::map<int, Lane> m_waits;
    std::map<int, Nanos> m_clockOffsets;
};

/// One rank's critical path, with the track on which each piece lies.
struct PathOverlay {
    struct Piece {
        int rank = 0;
        SliceId slice = noSlice;
        std::string_view name;
        std::string_view kind;
        std::optional<TimelineIndex::Place> place = {}; ///< Empty without a slice, or if its rank is not loaded.
    };

    int rank = 0;
    TablePtr table; ///< It holds the pieces' texts.
    std::vector<Piece> pieces = {};
    Lane lane = {}; ///< By the clock of `rank`. A bar's item is its place in `pieces`.

    static Result<std::shared_ptr<const PathOverlay>>
    of(int rank, const std::map<int, std::shared_ptr<const RankTimeline>>& loaded, Task& task);
};

} // namespace oplens
