#pragma once

#include "core/analysis/time/account.h"

namespace oplens {

/// How a time in which one device ran nothing divides among the causes.
struct GapCauses : std::array<Nanos, causeCount> {
    GapCauses(const TimeAccount& account, const TimeAccount::Causes& causes, Interval gap)
        : std::array<Nanos, causeCount>{}
    {
        Nanos allIdle = 0;
        for (const DeviceGap& ofAll : account.anyDevice().gapsWithin(gap)) {
            allIdle += ofAll.time.length();
            causes.map().divide(ofAll.time, [this](const Stretch& part) {
                at(static_cast<std::size_t>(part.cause)) += part.time.length();
            });
        }
        at(static_cast<std::size_t>(Cause::OtherDevice)) = gap.length() - allIdle;
    }

    Cause main() const { return static_cast<Cause>(std::max_element(begin(), end()) - begin()); }
};

} // namespace oplens
