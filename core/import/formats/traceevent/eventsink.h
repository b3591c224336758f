#pragma once

#include "core/import/dialects/dialects.h"
#include "core/import/dialects/exported/exporteddialect.h"
#include "core/import/formats/nestedranges.h"

#include <deque>

namespace oplens::traceevent {

/// An EventParser, with what its keys stand for in the trace.
struct Lexicon {
    static constexpr std::uint32_t unresolved = std::numeric_limits<std::uint32_t>::max();
    struct Entry {
        LabelId label = unresolved;
        TrackId track = unresolved;
        SignatureId signature = unresolved;
    };

    EventParser parser{Dialects::known().parseRules()};
    std::vector<Entry> entries;
};

/// Adds one file's events to a trace, with the meaning that the dialects give them. Events must arrive in file order.
class EventSink {
public:
    /// `fileIndex` keeps the ids of several files of one rank apart.
    EventSink(TraceBuilder& builder, Rank& rank, QString path, int fileIndex);

    /// Takes the events that `lexicon` has just parsed, from a text at `offset` in the file.
    void add(Lexicon& lexicon, std::int64_t offset);
    void warn(WarningKind kind, std::int64_t offset) const { m_file.warn(kind, offset); }

    /// Adds what had to wait for the end of the file.
    void finish();

    const Catalogue& catalogue() const { return m_builder.catalogue(); }
    std::int64_t eventCount() const { return m_file.eventCount; }
    std::int64_t memoryBytes() const;
    Nanos lastTime() const { return m_lastTime; }

private:
    /// A slice with its sparse columns.
    struct Timed {
        TraceBuilder::Slice slice;
        std::uint64_t correlation = 0;
        std::int64_t endOffset = 0; ///< Of its end event, if it has one. It is negative while that is to come.
        bool hasCorrelation = false;
        bool isUnfinished = false;
    };
    /// The beginning or end of an asynchronous span. Those need not nest, so they pair by name within their group.
    struct AsyncEdge {
        static constexpr std::uint32_t nothing = std::numeric_limits<std::uint32_t>::max();

        std::pair<StringId, std::uint64_t> group; ///< Category and id.
        Nanos time = 0;
        std::int64_t offset = 0;
        std::uint32_t begins = nothing; ///< Its place in m_begun.
        StringId name = 0;

        bool isEnd() const { return begins == nothing; }
    };

    void add(const RawEvent& event, std::int64_t offset);
    template <bool hasArguments>
    void addComplete(const RawEvent& event, std::int64_t offset);
    void readArguments(const RawEvent& event, Timed& timed);
    void addBegin(const RawEvent& event, std::int64_t offset);
    void addAsyncEdge(const RawEvent& event, std::int64_t offset);
    void addFlowPoint(const RawEvent& event);
    void addCounters(const RawEvent& event);
    bool isTaken(const RawEvent& event, std::int64_t offset);
    void addMetadata(const RawEvent& event, std::int64_t offset);
    SliceId store(const Timed& timed);
    void pairNested();
    void pairAsync();
    void pairGroup(std::span<const AsyncEdge> edges);
    void nameProcesses();

    ArguedEvent arguedOf(const RawEvent& event, TraceBuilder::Slice& slice);
    Timed timedOf(const RawEvent& event, std::int64_t offset);
    const Label& labelOf(const RawEvent& event) { return m_builder.catalogue().labels[labelIdOf(event)]; }
    LabelId labelIdOf(const RawEvent& event)
    {
        return resolved(m_lexicon->entries[event.label].label, &EventSink::newLabel, event);
    }
    TrackId trackOf(const RawEvent& event)
    {
        return resolved(m_lexicon->entries[event.track].track, &EventSink::newTrack, event);
    }
    SignatureId signatureOf(const RawEvent& event)
    {
        return resolved(m_lexicon->entries[event.signature].signature, &EventSink::newSignature, event);
    }
    std::uint32_t resolved(std::uint32_t& id, std::uint32_t (EventSink::*resolve)(const RawEvent&),
                           const RawEvent& event)
    {
        if (id == Lexicon::unresolved) [[unlikely]]
            id = (this->*resolve)(event);
        return id;
    }
    LabelId newLabel(const RawEvent& event);
    TrackId newTrack(const RawEvent& event);
    SignatureId newSignature(const RawEvent& event);
    TrackId asyncTrackOf(const RawEvent& event);
    std::uint32_t processOf(const RawEvent& event) { return m_builder.catalogue().tracks[trackOf(event)].process; }

    TraceBuilder& m_builder;
    FileState m_file;
    DialectList m_dialects = makeDialects();
    ExportedDialect m_exported;
    Lexicon* m_lexicon = nullptr;
    Nanos m_firstTime = TraceBuilder::latestTime; ///< Of those that are not zero.
    Nanos m_lastTime = 0;
    std::vector<Timed> m_atZero;
    NestedRanges m_nested; ///< An end's tag is its offset.
    std::deque<Timed> m_begun; ///< Asynchronous spans.
    std::vector<AsyncEdge> m_asyncEdges;
};

} // namespace oplens::traceevent
