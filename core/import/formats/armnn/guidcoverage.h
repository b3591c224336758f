#pragma once

#include "core/import/formats/armnn/messages.h"

namespace oplens::armnn {

/// Which GUIDs have been accounted for. A job draws them from one counter, so a gap is the only sign of a lost packet.
class GuidCoverage {
public:
    struct Gaps {
        std::int64_t count = 0;
        std::int64_t firstOffset = 0; ///< Of the packet after the first one.
    };

    /// Accounts for the GUIDs from `first` to `last`, because of the packet at `offset`.
    void add(Guid first, Guid last, std::int64_t offset)
    {
        if (!m_runs.empty() && m_runs.back().last + 1 == first) [[likely]]
            m_runs.back().last = last;
        else
            addRun({first, last, offset});
        m_highest = std::max(m_highest, last);
    }

    Guid highest() const { return m_highest; }
    /// Those that end before `bound`.
    Gaps gapsBefore(Guid bound);

private:
    struct Run {
        Guid first;
        Guid last;
        std::int64_t offset;
    };

    void addRun(const Run& run);
    void merge();

    std::vector<Run> m_runs;
    Guid m_highest = 0;
    Gaps m_forgotten; ///< Before the first run.
};

} // namespace oplens::armnn
