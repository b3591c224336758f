#pragma once

#include "core/base/arithmetic.h"
#include "core/base/intervals.h"
#include "core/base/statistics.h"

namespace oplens {

/// Tells the pauses between steps that are a loop's own code from waits for a request. Code takes about as long each
/// time, and requests come when they come.
class Pauses {
public:
    Pauses(std::vector<Nanos> pauses, Nanos usualStep)
        : m_longest(usualStep / 10)
    {
        constexpr Nanos longestInSteps = 50; // A loop that pauses for longer sleeps.
        const Nanos usual = percentile(pauses, 50).value_or(0);
        for (Nanos& pause : pauses)
            pause = std::abs(pause - usual);
        if (percentile(pauses, 75) <= usual / 4 && usual / longestInSteps <= usualStep)
            m_longest = std::max(m_longest, saturatingSum(usual, usual));
    }

    bool isWait(Nanos pause) const { return pause > m_longest; }

private:
    Nanos m_longest;
};

} // namespace oplens
