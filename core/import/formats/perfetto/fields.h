#pragma once

#include "core/import/formats/xla/protofields.h"

// Field numbers from perfetto_trace.proto, for the messages that several files read.
namespace oplens::perfetto {

using xla::fieldOf;
using xla::forEachField;
using xla::forEachFixed64;
using xla::forEachInteger;
using xla::ProtoField;

struct PacketField {
    enum : std::uint32_t {
        Snapshot = 6,
        Timestamp = 8,
        Sequence = 10,
        Event = 11,
        Interned = 12,
        Flags = 13,
        Statistics = 35,
        Cleared = 41,
        FollowsLoss = 42,
        Deflated = 50,
        GpuCounters = 52,
        RenderStage = 53,
        Clock = 58,
        Defaults = 59,
        Descriptor = 60,
        Machine = 98,
        Zstd = 133,
    };
};

inline bool holdsPackets(const ProtoField& part)
{
    return part.hasBytes() && (part.number == PacketField::Deflated || part.number == PacketField::Zstd);
}

/// Of a track event. A sequence's defaults have the same numbers.
struct EventField {
    enum : std::uint32_t {
        CategoryId = 3,
        Annotation = 4,
        Type = 9,
        NameId = 10,
        Track = 11,
        RidingIntegers = 12,
        Category = 22,
        Name = 23,
        Integer = 30,
        IntegerTracks = 31,
        LocationId = 34,
        OldFlows = 36,
        OldEndingFlows = 42,
        Real = 44,
        RealTracks = 45,
        RidingReals = 46,
        Flows = 47,
        EndingFlows = 48,
        Launched = 3000,
    };
};

struct AnnotationField {
    enum : std::uint32_t {
        NameId = 1,
        Boolean = 2,
        Unsigned = 3,
        Signed = 4,
        Real = 5,
        Text = 6,
        Pointer = 7,
        Json = 9,
        Name = 10,
        Member = 11,
        Item = 12,
        TextId = 17,
    };
};

/// Of a render stage event, which is one piece of device work.
struct StageField {
    enum : std::uint32_t {
        Id = 1,
        Duration = 2,
        ContextId = 5,
        Argument = 6,
        Gpu = 11,
        QueueId = 13,
        StageId = 14,
        Name = 17,
        Awaited = 18,
        KernelId = 19,
        NameId = 20,
        Launch = 21,
    };
};

/// The tables of interned data.
enum class Interned : std::uint16_t {
    Categories = 1,
    EventNames = 2,
    ArgumentNames = 3,
    Locations = 4,
    Contexts = 23,
    QueuesAndStages = 24,
    ArgumentTexts = 29,
    GpuCounters = 47,
    Kernels = 1000,
};

/// One writer's stream, with its machine in the upper half.
using SequenceId = std::uint64_t;

constexpr SequenceId sequenceId(std::uint64_t machine, std::uint64_t sequence)
{
    return machine << 32 | static_cast<std::uint32_t>(sequence);
}

constexpr std::uint32_t machineOf(SequenceId sequence)
{
    return static_cast<std::uint32_t>(sequence >> 32);
}

} // namespace oplens::perfetto
