#include "core/model/hierarchy.h"

#include "core/model/replays.h"

#include <numeric>

namespace oplens {

Hierarchy::Hierarchy(const Trace& trace)
    : m_trace(trace)
    , m_ordered(trace.catalogue().tracks.size() * layerCount)
    , m_parent(trace, noSlice)
    , m_self(trace, 0)
    , m_children(trace, 0)
{
    distribute();

    std::vector<std::size_t> largestFirst(m_ordered.size());
    std::iota(largestFirst.begin(), largestFirst.end(), 0);
    std::ranges::sort(largestFirst, std::greater(), [this](std::size_t list) { return m_ordered[list].size(); });
    parallelFor(largestFirst.size(), [&](std::size_t turn) {
        const std::size_t list = largestFirst[turn];
        sortByStart(m_trace, m_ordered[list]);
        if (static_cast<Layer>(list % layerCount) != Layer::Work) {
            nest(m_ordered[list]);
            return;
        }
        for (const SliceId slice : m_ordered[list])
            m_self[slice] = m_trace.duration(slice);
    });
    trace.replays().forEachCall([this](SliceId slice, SliceId parent, const Replays::Call& call) {
        m_parent[slice] = parent;
        if (call.repeatsParent)
            m_children[parent] = 1;
    });
}

SliceId Hierarchy::innermostAt(TrackId track, Layer layer, Nanos time) const
{
    const auto slices = ordered(track, layer);
    const auto after =
        std::ranges::upper_bound(slices, time, {}, [this](SliceId slice) { return m_trace.start(slice); });
    SliceId slice = after == slices.begin() ? noSlice : after[-1];
    while (slice != noSlice && m_trace.end(slice) < time)
        slice = parent(slice);
    return slice;
}

bool Hierarchy::repeatsParent(SliceId slice) const
{
    const SliceId above = m_parent[slice];
    return above != noSlice && m_children[above] == 1 && m_trace.label(above).name == m_trace.label(slice).name;
}

void Hierarchy::distribute()
{
    std::vector<Layer> layers;
    for (const Label& label : m_trace.catalogue().labels)
        layers.push_back(layerOf(label.kind));

    for (std::size_t index = 0; index < m_trace.segments().size(); ++index) {
        const Segment& segment = *m_trace.segments()[index];
        for (std::uint32_t row = 0, rows = segment.size(); row < rows; ++row)
            m_ordered[place(segment.track[row], layers[segment.label[row]])].push_back(sliceId(index, row));
    }
}

void Hierarchy::nest(std::span<const SliceId> slices)
{
    struct Open {
        Nanos end;
        Nanos* self;
        SliceId slice;
    };
    // Rounding start and duration apart can push a child's end past its parent's, by one unit at most.
    const Nanos slack = m_trace.resolution() > 1 ? m_trace.resolution() : 0;
    std::vector<Open> stack;
    for (const SliceId slice : slices) {
        const auto [start, end] = m_trace.interval(slice);
        while (!stack.empty() && (start >= stack.back().end || end > stack.back().end + slack))
            stack.pop_back();
        if (!stack.empty()) {
            const Open& above = stack.back();
            m_parent[slice] = above.slice;
            *above.self -= std::min(end, above.end) - start;
            m_children[above.slice] = m_children[above.slice] == 0 ? 1 : 2;
        }
        m_self[slice] = end - start;
        stack.push_back({end, &m_self[slice], slice});
    }
}

} // namespace oplens
