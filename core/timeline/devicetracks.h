#pragma once

#include "core/analysis/time/account.h"
#include "core/timeline/busycurve.h"
#include "core/timeline/counterseries.h"
#include "core/timeline/lane.h"

namespace oplens {

/// Modules, annotations or phases, each lying over the device work that it launched.
struct Projection {
    enum Aspect : std::uint8_t { Phases, Annotations, Modules };

    Aspect aspect = Phases;
    std::vector<Lane> lanes = {}; ///< By depth. A bar's item is its first work, and its label a place in the next two.
    std::vector<std::string> names = {};
    std::vector<std::string> paths = {};
};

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
