#pragma once

#include "core/import/formats/perfetto/meanings.h"
#include "core/import/formats/perfetto/ranges.h"
#include "core/import/formats/perfetto/sequence.h"
#include "core/import/formats/perfetto/tracktable.h"

namespace oplens::perfetto {

/// Adds the events of one file to a trace. They must arrive in file order.
class EventSink {
public:
    /// A packet whose sequence and time are known.
    struct Timed {
        const Packet& packet;
        Sequence& sequence;
        Nanos time = 0;
        std::int64_t offset = 0;
    };

    EventSink(TraceBuilder& builder, Rank& rank, const QString& path, Descriptors& descriptors,
              const InternedData& interned, Ranges::Warn warn);

    void addTrackEvent(const Timed& timed, const PacketBatch& batch);
    void addRenderStage(const Timed& timed, std::string_view message);
    void addGpuCounters(const Timed& timed, std::string_view message);
    /// Adds what had to wait for the end of the file.
    void finish();

    std::int64_t eventCount() const { return m_eventCount; }
    std::int64_t memoryBytes() const;

private:
    /// The correlation of a render stage event, which its launch may yet replace.
    struct StageLink {
        std::uint64_t stage = 0;
        Segment* segment = nullptr;
        std::size_t index = 0;
    };

    void addNamed(const Timed& timed, const PacketBatch& batch, TrackTable::Recorded& track);
    std::string_view joinCategories(const NamedEvent& event, std::span<const ProtoField> parts);
    void addLaunch(std::string_view launched, NamedEvent& event);
    void addFlowPoints(std::span<const ProtoField> parts, Nanos time, TrackId track, StringId category);
    void addCounters(const Timed& timed, std::uint64_t ownTrack, std::span<const ProtoField> parts);
    void addSample(const Timed& timed, std::uint64_t uuid, double value);
    void addSample(const Timed& timed, CounterSample sample);
    void nameGpuCounters(std::string_view descriptor);
    void linkStages();

    TraceBuilder& m_builder;
    const InternedData& m_interned;
    Ranges::Warn m_warn;
    TrackTable m_tracks;
    Meanings m_meanings;
    Ranges m_ranges;
    std::int64_t m_eventCount = 0;
    std::string m_category;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> m_launches; ///< A stage's id, and its launch's correlation.
    std::vector<StageLink> m_stages;
    std::map<std::uint64_t, std::string> m_gpuCounterNames;
};

} // namespace oplens::perfetto
