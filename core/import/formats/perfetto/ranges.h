#pragma once

#include "core/import/formats/nestedranges.h"
#include "core/model/warnings.h"

namespace oplens::perfetto {

/// Pairs begins with ends, and joins flows. Both must wait for the end of the file, since events come in any order.
class Ranges {
public:
    using Warn = std::function<void(WarningKind kind, std::int64_t offset, std::int64_t count)>;

    explicit Ranges(TraceBuilder& builder)
        : m_builder(builder)
    {
    }

    /// `track` is the index of a recorded track.
    void begin(std::uint32_t track, Nanos time, SliceId slice) { m_nested.begin(track, time, slice); }
    /// It takes the flow points from `firstFlowPoint` on.
    void end(std::uint32_t track, Nanos time, std::int64_t offset, bool hasArguments, std::size_t firstFlowPoint);
    /// Those that end their flow are EndInEnclosing, and all others Middle.
    std::vector<FlowPoint>& flowPoints() { return m_flowPoints; }

    /// A slice that never ends becomes an instant. That changes the ids of other slices.
    void finish(const Warn& warn);
    std::int64_t memoryBytes() const;

private:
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
    };

    Leftovers pair(std::size_t track);
    void attachRichEnds();
    void joinFlows();

    TraceBuilder& m_builder;
    NestedRanges m_nested; ///< An end's tag is its offset, or the complement of its place in m_ends.
    std::vector<RichEnd> m_ends;
    std::vector<FlowPoint> m_flowPoints;
};

} // namespace oplens::perfetto
