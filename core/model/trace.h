#pragma once

#include "core/model/derivedindexes.h"
#include "core/model/vocabulary.h"

#include "core/base/parallel.h"
#include "core/base/task.h"

#include <span>

namespace oplens {

struct Replays;

struct Counter {
    std::uint32_t process = 0;
    QString name;
    bool isBytes = false;
    QString unit = {};
    QString description = {};
    bool isIncrease = false; ///< Each sample is the increase since the one before.
    QString device = {}; ///< Whose memory it counts.
};

/// What the ids in a trace's segments stand for.
struct Catalogue {
    StringPool strings;
    std::vector<Label> labels;
    std::vector<Signature> signatures{Signature()}; ///< Id 0 means that none was recorded.
    std::vector<Process> processes;
    std::vector<Track> tracks;
    std::vector<Counter> counters;
    const Vocabulary* vocabulary = &Vocabulary::none;
    /// The names that a reader made up, such as "Thread 7", are English. This has them in the user's language.
    std::map<QString, QString> translations;

    Phrase worded(const QString& name) const
    {
        const auto known = translations.find(name);
        return {known == translations.end() ? name : known->second, name};
    }
};

/// An immutable snapshot of one rank's timed events. Times include the file's base time.
class Trace {
public:
    using Segments = std::vector<std::shared_ptr<const Segment>>;

    /// `resolution` is the unit that the producer rounded its times to.
    Trace(std::shared_ptr<const Catalogue> catalogue, Segments segments, Nanos resolution);
    /// `recorded` with the `calls` that its graph launches replay. The catalogue is its own, with more.
    Trace(const Trace& recorded, std::shared_ptr<const Catalogue> catalogue, const Segments& calls,
          std::shared_ptr<const Replays> replays);

    const Catalogue& catalogue() const { return *m_catalogue; }
    /// What was recorded.
    const Segments& segments() const { return m_segments; }
    /// Those, and then the calls that graphs replay.
    const Segments& allSegments() const { return m_allSegments; }
    const Replays& replays() const { return *m_replays; }
    bool isReplayed(SliceId slice) const { return slice != noSlice && segmentOf(slice) >= m_segments.size(); }
    /// The launch of a replayed call. Any other slice is its own answer.
    SliceId recordedAs(SliceId slice) const;
    const Vocabulary& vocabulary() const { return *m_catalogue->vocabulary; }
    std::string_view text(StringId id) const { return m_catalogue->strings[id]; }
    Nanos resolution() const { return m_resolution; }

    std::int64_t sliceCount() const { return m_sliceCount; }
    bool has(SliceKind kind) const { return (m_kinds >> static_cast<unsigned>(kind) & 1U) != 0; }
    bool hasOperators() const { return has(SliceKind::Operator) || has(SliceKind::DeviceOperator); }
    bool hasDeviceWork() const;
    bool contains(SliceId slice) const;

    /// From the first start to the last end, without the profiler's own span.
    std::optional<Interval> span() const { return m_span; }
    /// The end of the profiler's own span, if it recorded one.
    std::optional<Nanos> profilerEnd() const { return m_profilerEnd; }

    Nanos start(SliceId slice) const { return segment(slice).start[rowOf(slice)]; }
    Nanos duration(SliceId slice) const { return segment(slice).duration[rowOf(slice)]; }
    Nanos end(SliceId slice) const { return start(slice) + duration(slice); }
    Interval interval(SliceId slice) const { return {start(slice), end(slice)}; }
    TrackId track(SliceId slice) const { return segment(slice).track[rowOf(slice)]; }
    SignatureId signature(SliceId slice) const { return segment(slice).signature[rowOf(slice)]; }
    LabelId labelId(SliceId slice) const { return segment(slice).label[rowOf(slice)]; }
    const Label& label(SliceId slice) const { return m_catalogue->labels[labelId(slice)]; }
    std::string_view name(SliceId slice) const { return text(label(slice).name); }
    bool isNamed(SliceId slice, Term term) const { return vocabulary().is(term, name(slice)); }

    /// The slice here that is `slice` of an earlier snapshot of the same rank, unless it has been dropped since.
    std::optional<SliceId> sameSlice(const Trace& earlier, SliceId slice) const;

    /// For each track, its process and thread: "GPU 0 (python3) / stream 7".
    std::vector<std::string> trackPaths() const;

    /// Reads the recording again, so it belongs on a worker thread.
    Result<std::vector<Argument>> arguments(SliceId slice) const;
    /// Those of each slice, read in one pass.
    Result<std::vector<std::vector<Argument>>> arguments(std::span<const SliceId> slices, Task& task) const;

    /// Calls `visit(SliceId)` for every recorded slice, in recorded order.
    template <typename Visitor>
    void forEachSlice(Visitor&& visit) const
    {
        forEachIn(m_segments, visit);
    }

    /// The same, and then for each replayed call. It is for what counts operators.
    template <typename Visitor>
    void forEachSliceAndReplay(Visitor&& visit) const
    {
        forEachIn(m_allSegments, visit);
    }

    /// An index constructed from this trace. The first caller builds it, and others wait for that.
    template <typename Index>
    const Index& derived() const
    {
        return m_derived.of<Index>(*this);
    }

private:
    const Segment& segment(SliceId slice) const { return *m_allSegments[segmentOf(slice)]; }

    template <typename Visitor>
    static void forEachIn(const Segments& segments, Visitor& visit)
    {
        for (std::size_t index = 0; index < segments.size(); ++index) {
            for (std::uint32_t row = 0, rows = segments[index]->size(); row < rows; ++row)
                visit(sliceId(index, row));
        }
    }

    std::shared_ptr<const Catalogue> m_catalogue;
    Segments m_segments;
    Segments m_allSegments;
    std::shared_ptr<const Replays> m_replays;
    Nanos m_resolution;
    std::int64_t m_sliceCount = 0;
    unsigned m_kinds = 0;
    std::optional<Interval> m_span;
    std::optional<Nanos> m_profilerEnd;
    DerivedIndexes m_derived;
};

/// By start, then longer first, then as they were; so a parent comes before its children.
void sortByStart(const Trace& trace, std::vector<SliceId>& slices);

/// One more value for every slice of a trace.
template <typename T>
class SliceColumn {
public:
    SliceColumn(const Trace& trace, T initial)
        : m_segments(trace.allSegments().size())
    {
        parallelFor(m_segments.size(),
                    [&](std::size_t index) { m_segments[index].assign(trace.allSegments()[index]->size(), initial); });
    }

    T& operator[](SliceId slice) { return m_segments[segmentOf(slice)][rowOf(slice)]; }
    const T& operator[](SliceId slice) const { return m_segments[segmentOf(slice)][rowOf(slice)]; }

private:
    std::vector<std::vector<T>> m_segments;
};

} // namespace oplens
