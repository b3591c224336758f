#pragma once

#include "core/model/trace.h"

#include <span>
#include <unordered_map>

namespace oplens {

/// Collects events into segments, from one thread at a time, and seals them into a Trace.
class TraceBuilder {
public:
    /// Times and durations past these bounds could overflow a sum. They are 126 years and 52 days.
    static constexpr Nanos latestTime = 4'000'000'000'000'000'000;
    static constexpr Nanos longestDuration = Nanos(1) << 52;

    struct Slice {
        Nanos start = 0;
        Nanos duration = 0;
        LabelId label = 0;
        TrackId track = 0;
        SignatureId signature = 0;
        std::int64_t offset = 0;
    };

    /// The vocabulary must outlive the trace.
    explicit TraceBuilder(const Vocabulary& vocabulary = Vocabulary::none);

    Catalogue& catalogue() { return *m_catalogue; }
    LabelId label(std::string_view name, std::string_view category, SliceMeaning meaning);
    SignatureId signature(const Signature& signature);
    /// Finds or adds an entry by its key. A new entry is named `name`.
    std::uint32_t process(std::string_view key, const Phrase& name);
    TrackId track(std::uint32_t process, std::string_view key, const Phrase& name);
    std::uint32_t counter(std::uint32_t process, std::string_view name, bool isBytes);
    /// The English of a name that the reader made up. The catalogue keeps its translation.
    const QString& englishOf(const Phrase& name);

    /// Starts the events of another file, whose arguments come from `source`.
    void beginFile(std::shared_ptr<const ArgumentSource> source);
    /// Adds `baseTime` to everything since beginFile(). Producers may write it after the events.
    void endFile(Nanos baseTime);

    SliceId addSlice(const Slice& slice)
    {
        const std::int64_t offset = slice.offset - m_open->firstOffset;
        if (m_open->size() == Segment::capacity || offset != static_cast<std::uint32_t>(offset))
            openSegment(slice.offset >> 30 << 30); // Rounded down, since offsets need not rise.
        m_open->start.push_back(slice.start);
        m_open->duration.push_back(slice.duration);
        m_open->label.push_back(slice.label);
        m_open->track.push_back(slice.track);
        m_open->signature.push_back(slice.signature);
        m_open->offset.push_back(static_cast<std::uint32_t>(slice.offset - m_open->firstOffset));
        return sliceId(m_segments.size() - 1, m_open->size() - 1);
    }

    /// Where instants, flow points, counter samples and memory events go.
    Segment& openEnd() { return *m_open; }
    /// For a reader that can tell what slices mean only once it has read all of its files.
    std::span<const std::shared_ptr<Segment>> segments() { return m_segments; }
    /// Those since beginFile().
    std::span<const std::shared_ptr<Segment>> segmentsOfFile()
    {
        return std::span(m_segments).subspan(m_firstSegmentOfFile);
    }

    /// An estimate of the finished trace's size, with the indexes that every analysis needs.
    std::int64_t memoryBytes() const;
    /// Whether slice ids are about to run out.
    bool isFull() const { return m_segments.size() + 2 >= segmentOf(noSlice); }

    /// For a trace that goes on growing. What is added from now on goes into a new segment. Returns how many are
    /// closed.
    std::size_t closeSegment();
    /// Forgets the first `count` closed segments. That changes the ids of the other slices.
    void dropSegments(std::size_t count);
    /// The trace so far. It shares the closed segments, and copies only the open one and the catalogue.
    std::shared_ptr<const Trace> snapshot() const;

    /// `resolution` is for a producer that rounds starts but not durations. Otherwise the times tell.
    std::shared_ptr<const Trace> finish(Nanos resolution = 1);

private:
    void openSegment(std::int64_t firstOffset);

    std::shared_ptr<Catalogue> m_catalogue = std::make_shared<Catalogue>();
    std::vector<std::shared_ptr<Segment>> m_segments;
    Segment* m_open = nullptr;
    std::size_t m_firstSegmentOfFile = 0;
    std::int64_t m_closedBytes = 0;

    using Key = std::array<std::uint32_t, 4>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const { return qHashBits(key.data(), sizeof(Key)); }
    };
    using Ids = std::unordered_map<Key, std::uint32_t, KeyHash>;
    /// As it was asked for. A reader may change the label itself later.
    struct FirstLabel {
        LabelId id = 0;
        StringId category = 0;
        std::optional<SliceKind> kind; ///< Empty if the name has no label.
    };
    std::vector<FirstLabel> m_firstLabels; ///< By name. Most have only one, and a map of a million is slow to fill.
    Ids m_furtherLabels;
    Ids m_signatures;
    Ids m_processes;
    Ids m_tracks;
    Ids m_counters;
};

} // namespace oplens
