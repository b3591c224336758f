#pragma once

#include "core/model/hierarchy.h"
#include "core/timeline/counterseries.h"
#include "core/timeline/lane.h"

namespace oplens {

/// Everything that a timeline draws of one trace. Get it with `trace.derived<TimelineIndex>()`.
class TimelineIndex {
public:
    /// One row of the timeline: a track's slices, its Python frames, its instants, a counter, or the ranges that were
    /// recorded on a stream beside its work.
    struct Band {
        enum Kind { Slices, Frames, Instants, Counter, Ranges };

        Kind kind = Slices;
        std::uint32_t process = 0;
        std::uint32_t source = 0; ///< The track, or the counter.
        /// A slice lies below its parent, and slices that overlap get lanes of their own.
        std::vector<Lane> lanes = {};
        std::optional<CounterSeries> series = {};
    };
    struct Place {
        std::size_t band = 0;
        std::size_t lane = 0;
        std::size_t bar = 0;
    };
    struct InstantSource {
        const Instant* instant = nullptr;
        const Segment* segment = nullptr;
    };

    explicit TimelineIndex(const Trace& trace);

    /// By process and then by track, in the order that the producer asks for.
    const std::vector<Band>& bands() const { return m_bands; }
    /// Of everything drawn.
    std::optional<Interval> span() const { return m_span; }

    /// The kind of band in which that layer of a track lies.
    Band::Kind kindOf(TrackId track, Layer layer) const;
    Place placeOfSlice(SliceId slice) const;
    Place placeOfInstant(std::uint32_t item) const;
    /// For the `item` of a bar in a band of instants.
    InstantSource instant(std::uint32_t item) const { return m_instants[item]; }

private:
    void addSliceBands();
    void addInstantBands();
    void addCounterBands();
    void sortBands();
    Place placeOf(TrackId track, Band::Kind kind, std::uint32_t item, Nanos start) const;
    void packLayer(TrackId track, Layer layer, std::vector<Lane>& lanes) const;

    const Trace& m_trace;
    const Hierarchy& m_hierarchy;
    std::vector<Band> m_bands;
    std::vector<InstantSource> m_instants;
    std::map<std::pair<TrackId, Band::Kind>, std::size_t> m_bandsOfTracks;
    std::optional<Interval> m_span;
};

} // namespace oplens
