#pragma once

#include "core/analysis/time/deviceload.h"

namespace oplens {

/// How busy a device is in each pixel, at a cost that follows the pixels. It points into the load.
class BusyCurve {
public:
    /// Of a pixel's time, by Activity. Where two overlap, the time goes to the earlier, as in the account.
    using Shares = std::array<float, 3>;

    explicit BusyCurve(const DeviceLoad& load);

    /// Where a pixel holds hundreds of runs, its edges move by up to a sixteenth of it.
    std::vector<Shares> sample(Interval window, int pixels) const;

private:
    using Times = std::array<Nanos, 3>;
    static constexpr std::size_t runsInBlock = 16;

    static void add(Times& times, const Stretch& run, Nanos until);

    std::span<const Stretch> m_runs;
    std::vector<Nanos> m_blockBegins;
    std::vector<Times> m_beforeBlocks;
};

} // namespace oplens
