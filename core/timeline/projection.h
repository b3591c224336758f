#pragma once

#include "core/analysis/time/account.h"
#include "core/timeline/lane.h"

namespace oplens {

/// Modules, annotations or phases, each lying over the device work that it launched.
struct Projection {
    enum Aspect : std::uint8_t { Phases, Annotations, Modules };

    Aspect aspect = Phases;
    std::vector<Lane> lanes = {}; ///< By depth. A bar's item is its first work, and its label a place in the next two.
    std::vector<std::string> names = {};
    std::vector<std::string> paths = {};
    double coverage = 0; ///< The share of the work's time that lies under a bar.

    /// It has no lanes if it tells nothing.
    static Projection of(Aspect aspect, const Context& context, const TimeAccount& account,
                         std::span<const Launches::Work* const> byStart);
};

} // namespace oplens
