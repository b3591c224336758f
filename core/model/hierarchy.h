#pragma once

#include "core/model/trace.h"

#include <span>

namespace oplens {

/// Slices nest only with others of their layer on their track. Python frames have their own layer because they
/// cross steps. The order is the one in which a timeline stacks them.
enum class Layer : std::uint8_t { Ranges, Host, Work, Frames };
constexpr std::size_t layerCount = 4;

constexpr Layer layerOf(SliceKind kind)
{
    if (kind == SliceKind::Frame)
        return Layer::Frames;
    if (kind == SliceKind::DeviceRange || kind == SliceKind::ProfilerSpan)
        return Layer::Ranges;
    return isDeviceWork(kind) || kind == SliceKind::Async ? Layer::Work : Layer::Host;
}

/// The order, parent and self time of every slice. Get it with `trace.derived<Hierarchy>()`.
class Hierarchy {
public:
    explicit Hierarchy(const Trace& trace);

    /// In the order of sortByStart(), without replayed calls.
    std::span<const SliceId> ordered(TrackId track, Layer layer) const { return m_ordered[place(track, layer)]; }

    /// Device work and asynchronous spans have no parent: they overlap without calling each other.
    SliceId parent(SliceId slice) const { return m_parent[slice]; }

    /// The innermost slice that holds `time`, or ends at it.
    SliceId innermostAt(TrackId track, Layer layer, Nanos time) const;

    /// The duration less the parts of direct children that lie inside it.
    Nanos self(SliceId slice) const { return m_self[slice]; }

    /// Whether the slice is its parent's only child and has the same name, as when one overload calls another.
    /// PyTorch counts the two as one call.
    bool repeatsParent(SliceId slice) const;

private:
    static std::size_t place(TrackId track, Layer layer)
    {
        return track * layerCount + static_cast<std::size_t>(layer);
    }

    void distribute();

    void nest(std::span<const SliceId> slices);

    const Trace& m_trace;
    std::vector<std::vector<SliceId>> m_ordered;
    SliceColumn<SliceId> m_parent;
    SliceColumn<Nanos> m_self;
    SliceColumn<std::uint8_t> m_children; ///< 0, 1, or 2 for more.
};

} // namespace oplens
