#pragma once

#include "core/model/slice.h"

#include <span>

namespace oplens {

struct Bar {
    Nanos start = 0;
    Nanos end = 0;
    std::uint32_t item = 0; ///< A slice's id, or the place of an instant or a step.
    LabelId label = 0;

    bool operator==(const Bar&) const = default;
};

/// Bars that are sorted and disjoint, with coarser copies for drawing at a distance.
///
/// A level cuts time into buckets of 2^shift ns, and keeps the longest bar that starts in each. A frame takes the
/// coarsest level whose buckets fit in a pixel, so it costs one search and then a few consecutive bars a pixel,
/// however many the lane has. Buckets are fixed in time, so nothing flickers while panning. A level is kept only if it
/// halves the one before it, so together they take less than half the memory of the bars.
class Lane {
public:
    Lane() = default;
    explicit Lane(std::vector<Bar> bars);
    /// From bars in any order that may overlap. The one that began first keeps the time, and one left without any goes.
    static Lane ofOverlapping(std::vector<Bar> bars);

    std::span<const Bar> bars() const { return m_bars; }

    /// The bars that stand for `window` when a pixel spans `pixel` ns.
    std::span<const Bar> visible(Interval window, Nanos pixel) const;
    /// The bucket size that visible() uses for this `pixel`, as a power of two. Empty if it uses every bar.
    std::optional<int> shiftFor(Nanos pixel) const;

    /// Every bar that touches `window`, ends included.
    std::span<const Bar> touching(Interval window) const { return touchingIn(m_bars, window); }
    /// Where the bar of this item, which starts at `start`, is in bars().
    std::optional<std::size_t> find(std::uint32_t item, Nanos start) const;

private:
    struct Level {
        int shift = 0;
        std::vector<Bar> bars;
    };

    static std::span<const Bar> touchingIn(std::span<const Bar> bars, Interval window);
    const Level* levelFor(Nanos pixel) const;

    std::vector<Bar> m_bars;
    std::vector<Level> m_levels; ///< Finest first.
};

} // namespace oplens
