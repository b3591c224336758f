#pragma once

#include "core/timeline/devicetracks.h"
#include "core/timeline/timelineindex.h"

namespace oplens {

/// A rank's tracks as a timeline lists them: grouped, named for what they hold, and the devices first.
struct Outline {
    struct Item {
        QString key; ///< Made of recorded names, so that it means the same when the profile is opened again.
        QString title;
        std::span<const Lane> lanes = {};
        const TimelineIndex::Band* band = nullptr; ///< Null for those that are worked out.
        const CounterSeries* series = nullptr;
        const Projection* projection = nullptr;
        const DeviceTracks* device = nullptr; ///< Of a stream, a queue or a projection.
        std::size_t group = 0;
        bool explainsGaps = false; ///< It shows what the main thread does, or one that runs the backward pass.
        bool startsFolded = false;
        bool startsHidden = false; ///< It is the profiler's bookkeeping, repeats another track, or is all but empty.

        bool is(TimelineIndex::Band::Kind kind) const { return band && band->kind == kind; }
        bool hasSlices() const { return band && !series && !is(TimelineIndex::Band::Instants); }
        bool isStream() const { return band && device; }
    };
    struct Group {
        QString key;
        QString title;
        const DeviceTracks* device = nullptr; ///< Whose busy time its heading shows.
        bool hasWork = false;
        std::vector<std::size_t> items = {};
    };

    std::vector<Item> items; ///< First the index's bands, at the same places.
    std::vector<Group> groups;
    std::optional<std::size_t> mainThread; ///< The item that marks the steps, or else the host's busiest.

    Outline() = default;
    Outline(const Rank& rank, std::span<const DeviceTracks> devices);
};

} // namespace oplens
