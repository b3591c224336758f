#pragma once

#include "core/model/trace.h"

namespace oplens {

/// Ties each piece of device work to the host. Get it with `trace.derived<Launches>()`.
class Launches {
public:
    struct Work {
        SliceId slice = noSlice;
        SliceId launch = noSlice; ///< None for work that was queued before the capture.
        SliceId owner = noSlice; ///< The innermost operator around the launch, or the slice if it is an operator.
        SliceId site = noSlice; ///< It tells the module and the source: the launch, or the call that a graph replays.
        Nanos issued = 0; ///< The start of the launch, else of the work. It decides the work's step.
    };

    explicit Launches(const Trace& trace);

    /// All device work, by rising slice id.
    const std::vector<Work>& work() const { return m_work; }

    /// `slice` must be device work.
    const Work& of(SliceId slice) const { return *std::ranges::lower_bound(m_work, slice, {}, &Work::slice); }

private:
    std::vector<Work> m_work;
};

} // namespace oplens
