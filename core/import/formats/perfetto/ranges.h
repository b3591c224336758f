#pragma once

#include "core/model/tracebuilder.h"
#include "core/model/warnings.h"

namespace oplens::perfetto {

/// Grows a long list fourfold, since each move faults in new pages and interrupts the other threads.
template <typename Entry>
std::vector<Entry>& withRoom(std::vector<Entry>& list)
{
    if (list.size() == list.capacity() && list.size() >= 1024) [[unlikely]]
        list.reserve(4 * list.size());
    return list;
}

/// Pairs begins with ends, and joins flows. Both must wait for the end of the file, since events come in any order.
///
/// A begin is a slice in the builder from the start, so that slices lie in recorded order.
class Ranges {
public:
    /// The duration that a slice has until its end is found.
    static constexpr Nanos open = -1;
    using Warn = std::function<void(WarningKind kind, std::int64_t offset, std::int64_t count)>;

    explicit Ranges(TraceBuilder& builder)
        : m_builder(builder)
    {
    }

    /// `track` is the index of a recorded track.
    void begin(std::uint32_t track, Nanos time, SliceId slice) { edgesOf(track).push_back({time, slice, Edge::Begin}); }
    /// It takes the flow points from `firstFlowPoint` on.
    void end(std::uint32_t track, Nanos time, std::int64_t offset, bool hasArguments, std::size_t firstFlowPoint);
    /// Those that end their flow are EndInEnclosing, and all others Middle.
    std::vector<FlowPoint>& flowPoints() { return m_flowPoints; }

    /// A slice that never ends becomes an instant. That changes the ids of other slices.
    void finish(const Warn& warn);
    std::int64_t memoryBytes() const;

private:
    struct Edge {
        enum Kind : std::uint8_t { Begin, End, EndWithMore };

        Nanos time;
        std::uint64_t subject : 62; ///< By kind: a slice, an offset, or a place in m_ends.
        Kind kind : 2;
    };
    /// An end with arguments or flows.
    struct RichEnd {
        std::int64_t offset = 0;
        bool hasArguments = false;
        std::size_t firstFlowPoint = 0;
        std::size_t endOfFlowPoints = 0;
        SliceId slice = noSlice;
    };
    struct Leftovers {
        std::int64_t strayEnds = 0;
        std::int64_t firstStrayEnd = 0;
        bool hasUnusableSlices = false;
    };

    std::vector<Edge>& edgesOf(std::uint32_t track)
    {
        if (track >= m_edges.size()) [[unlikely]]
            m_edges.resize(track + 1);
        ++m_edgeCount;
        return withRoom(m_edges[track]);
    }
    Leftovers pair(std::vector<Edge> edges);
    void attachRichEnds();
    void joinFlows();

    TraceBuilder& m_builder;
    std::vector<std::vector<Edge>> m_edges;
    std::size_t m_edgeCount = 0;
    std::vector<RichEnd> m_ends;
    std::vector<FlowPoint> m_flowPoints;
};

} // namespace oplens::perfetto
