#pragma once

#include "core/model/trace.h"

namespace oplens {

/// The stretches in which the profiler was on. Nothing is known of the time between them. Get it with
/// `trace.derived<Cycles>()`.
class Cycles {
public:
    explicit Cycles(const Trace& trace);

    /// From the first to the last event of each, in order.
    const std::vector<Interval>& all() const { return m_cycles; }
    /// The place in all() of the last one that has begun at `time`, or else of the first.
    std::size_t indexAt(Nanos time) const;
    /// The recorded parts of a range. It may reach beyond the first and the last event.
    std::vector<Interval> partsOf(Interval range) const;

private:
    std::vector<Interval> m_cycles;
};

} // namespace oplens
