#pragma once

#include "core/model/segment.h"

namespace oplens {

/// A counter's samples in order of time, with a pyramid of minima and maxima for drawing at a distance.
class CounterSeries {
public:
    struct Range {
        double least = 0;
        double most = 0;
        bool operator==(const Range&) const = default;
    };

    /// There must be at least one sample.
    explicit CounterSeries(std::vector<CounterSample> samples);

    /// The values that hold at some time in `window`. Empty before the first sample.
    std::optional<Range> rangeIn(Interval window) const;
    Range range() const { return m_levels.back().front(); }

private:
    std::vector<Nanos> m_times;
    std::vector<std::vector<Range>> m_levels; ///< Level k has one entry for every 2^k samples.
};

} // namespace oplens
