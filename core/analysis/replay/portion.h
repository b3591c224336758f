#pragma once

#include "core/analysis/replay/graph.h"

namespace oplens::replay {

/// Some of a job's time, which a change scales. It belongs to the Replay that gave it.
class Portion {
public:
    struct Range {
        PartId first = 0;
        PartId end = 0;
        float share = 1; ///< Of each of its parts.
    };

    /// Shares of one part must come in a row, and add up to 1 at most. A negative share grows as it is removed.
    void add(PartId part, float share = 1)
    {
        if (share == 0)
            return;
        Range* last = m_ranges.empty() ? nullptr : &m_ranges.back();
        if (last && last->end == part && last->share == 1 && share == 1)
            ++last->end;
        else if (last && last->first == part)
            last->share = std::min(1.0F, last->share + share);
        else
            m_ranges.push_back({part, part + 1, share});
    }

    const std::vector<Range>& ranges() const { return m_ranges; }
    bool isEmpty() const { return m_ranges.empty(); }

private:
    std::vector<Range> m_ranges;
};

/// Multiplies the time of a portion, which must outlive the replay's call. Where portions overlap, both factors apply.
struct Change {
    static constexpr double largestFactor = 1e6;

    const Portion* portion = nullptr;
    double factor = 1;
};

} // namespace oplens::replay
