#pragma once

#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/time/causes.h"

namespace oplens {

/// Some of a device's time. The first four parts add up to it.
struct TimeBreakdown {
    Nanos compute = 0;
    Nanos communication = 0; ///< What compute does not cover.
    Nanos memory = 0; ///< The copies that neither covers.
    Nanos idle = 0;
    Nanos overlap = 0; ///< The communication that compute hides.

    Nanos span() const { return compute + communication + memory + idle; }
};

/// A time in which a device ran nothing.
struct DeviceGap {
    Interval time;
    SliceId before = noSlice; ///< The work on either side, if there is any.
    SliceId after = noSlice;
};

/// When a device was busy, and with what.
class DeviceLoad {
public:
    /// Runs of work, in any order.
    struct Work {
        std::array<std::vector<Stretch>, 3> byActivity;

        void add(Activity activity, Interval time, SliceId slice = noSlice);
    };

    explicit DeviceLoad(Work work);

    /// In order, and cut so that they do not overlap.
    std::span<const Stretch> runs() const { return m_busy.all(); }
    /// The windows must not overlap.
    TimeBreakdown within(std::span<const Interval> windows) const;
    /// Cut to the window, and in order.
    std::vector<DeviceGap> gapsWithin(Interval window, Nanos longerThan = 0) const;

private:
    CauseMap m_busy; ///< As Work, Communication or Copy.
    CauseMap m_communication; ///< Hidden or not.
};

} // namespace oplens
