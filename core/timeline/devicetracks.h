#pragma once

#include "core/timeline/busycurve.h"
#include "core/timeline/counterseries.h"
#include "core/timeline/projection.h"

namespace oplens {

/// What a timeline adds to a device's streams. It points into the account.
struct DeviceTracks {
    const TimeAccount::Device* device;
    std::map<TrackId, Activity> streams; ///< With what each spends most time on.
    BusyCurve busy;
    Lane gaps; ///< Those of `idle_time`. A bar's label is its main Cause.
    std::optional<CounterSeries> queue; ///< The work that is launched and has not started. Empty without launches.
    std::vector<Projection> projections; ///< Only those that tell something.

    /// `activities` are by label.
    DeviceTracks(const Context& context, const TimeAccount& account, const TimeAccount::Device& ofDevice,
                 std::span<const Activity> activities);
};

} // namespace oplens
