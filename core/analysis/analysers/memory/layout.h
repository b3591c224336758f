#pragma once

#include "core/analysis/analysers/memory/history.h"

namespace oplens::snapshot {

/// Where a device's allocations lie in its segments at one moment.
struct Layout {
    struct Piece {
        std::int64_t offset = 0;
        std::int64_t size = 0;
        std::optional<AllocationId> allocation = {}; ///< Without one it is a gap.
    };
    struct Region {
        Segment segment; ///< Without its blocks.
        std::vector<Piece> pieces = {};
        std::int64_t free = 0;
        std::int64_t largestFree = 0;
    };

    std::vector<Region> regions; ///< By rising address.
    std::int64_t free = 0;
    std::int64_t largestFree = 0;
    std::int64_t largestSharedFree = 0; ///< Outside private pools.
    std::int64_t releasable = 0;
    std::int64_t privateBytes = 0;
    std::int64_t privateFree = 0;

    void add(const Segment& segment, std::vector<Piece> pieces);
};

/// Goes back through a history from its end. Only the end has recorded blocks. At any other moment the live
/// allocations are placed in the segments of that moment, so a remainder that a block keeps counts as a gap.
class LayoutCursor {
public:
    explicit LayoutCursor(const History& history);

    /// Each call must be for an earlier moment than the last, or the same.
    Layout layoutAt(Index index);

private:
    void undo(const Entry& entry);
    void remove(std::uint64_t begin, std::uint64_t end);
    void insert(Segment segment);

    const History& m_history;
    std::map<std::uint64_t, Segment> m_segments; ///< By address.
    std::size_t m_applied; ///< Of the history's segment entries.
};

} // namespace oplens::snapshot
