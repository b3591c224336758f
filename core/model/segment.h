#pragma once

#include "core/base/result.h"
#include "core/model/slice.h"

#include <memory>

namespace oplens {

struct Argument {
    QString name;
    QString value;
};

/// Fetches the arguments of an event from where it was recorded, so that they take no memory until someone asks.
class ArgumentSource {
public:
    virtual ~ArgumentSource() = default;
    virtual Result<std::vector<Argument>> argumentsAt(std::int64_t offset) const = 0;
};

struct Instant {
    Nanos time = 0;
    std::int64_t offset = 0;
    LabelId label = 0;
    TrackId track = 0;
};

/// One end, or a middle point, of an arrow between slices. Points with the same category and id form a flow.
struct FlowPoint {
    enum Part : std::uint8_t { Start, Middle, EndInEnclosing, EndInNext };

    Nanos time = 0;
    std::uint64_t id = 0;
    TrackId track = 0;
    StringId category : 30 = 0;
    Part part : 2 = Start;
};

struct CounterSample {
    Nanos time = 0;
    double value = 0;
    std::uint32_t counter = 0;
};

/// An allocation, or a release if `bytes` is negative.
struct MemoryEvent {
    Nanos time = 0;
    std::int64_t bytes = 0;
    std::uint64_t address = 0;
    TrackId track = 0;
    std::uint32_t counter = 0; ///< The device's counter of allocated bytes.
    std::int64_t allocated = -1; ///< On the device afterwards; -1 if that was not recorded.
    std::int64_t reserved = -1;
};

/// A slice's place in its segment.
using SegmentRow = std::uint32_t;

/// Device work and the call that launched it share a correlation. So does the operator around that call, where times
/// cannot tell which it is.
struct Correlation {
    std::uint64_t value = 0;
    SegmentRow row = 0;
};

/// A stretch of events in recorded order, with slices as columns. It never changes once a Trace holds it.
struct Segment {
    static constexpr int rowBits = 16;
    static constexpr std::uint32_t capacity = 1U << rowBits;

    std::vector<Nanos> start;
    std::vector<Nanos> duration;
    std::vector<LabelId> label;
    std::vector<TrackId> track;
    std::vector<SignatureId> signature;
    std::vector<std::uint32_t> offset; ///< In `source`, from `firstOffset`.

    // Sparse columns.
    std::vector<Correlation> correlations;
    std::vector<SegmentRow> unfinished; ///< Still open when the profiler stopped.
    std::vector<std::pair<SegmentRow, std::int64_t>> endOffsets; ///< End events, which add arguments.

    std::vector<Instant> instants;
    std::vector<FlowPoint> flowPoints;
    std::vector<CounterSample> counterSamples;
    std::vector<MemoryEvent> memoryEvents;
    std::vector<MemoryEvent> failedAllocations; ///< `bytes` were asked for, and not given.

    std::shared_ptr<const ArgumentSource> source;
    std::int64_t firstOffset = 0;

    std::uint32_t size() const { return static_cast<std::uint32_t>(start.size()); }
};

/// A slice's id is its segment's place and its row, so it stays the same when segments are appended.
constexpr SliceId sliceId(std::size_t segment, SegmentRow row)
{
    return static_cast<SliceId>(segment << Segment::rowBits) | row;
}

constexpr std::size_t segmentOf(SliceId slice)
{
    return slice >> Segment::rowBits;
}

constexpr SegmentRow rowOf(SliceId slice)
{
    return slice & (Segment::capacity - 1);
}

} // namespace oplens
