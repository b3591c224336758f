#include "core/model/tracebuilder.h"

namespace oplens {
namespace {

template <typename Ids, typename Entry>
std::uint32_t findOrAdd(Ids& ids, const typename Ids::key_type& key, std::vector<Entry>& entries, Entry entry)
{
    const auto [place, isNew] = ids.try_emplace(key, static_cast<std::uint32_t>(entries.size()));
    if (isNew)
        entries.push_back(std::move(entry));
    return place->second;
}

template <typename... Vectors>
std::int64_t bytesOf(const Vectors&... vectors)
{
    return static_cast<std::int64_t>(((vectors.size() * sizeof(typename Vectors::value_type)) + ...));
}

std::int64_t segmentBytes(const Segment& s)
{
    constexpr std::int64_t indexBytesPerSlice = 24; // Hierarchy and launch links.
    return s.size() * indexBytesPerSlice
         + bytesOf(s.start, s.duration, s.label, s.track, s.signature, s.offset, s.correlations, s.endOffsets,
                   s.instants, s.flowPoints, s.counterSamples, s.memoryEvents, s.failedAllocations);
}

bool isInWholeMicroseconds(const std::shared_ptr<const Segment>& segment)
{
    const auto isWhole = [](Nanos time) { return time % 1000 == 0; };
    const auto isInPhase = [&](Nanos time) { return isWhole(time - segment->start.front()); }; // The base may not be.
    return std::ranges::all_of(segment->duration, isWhole) && std::ranges::all_of(segment->start, isInPhase);
}

std::shared_ptr<const Trace> traceOf(std::shared_ptr<const Catalogue> catalogue, Trace::Segments segments,
                                     Nanos resolution = 1)
{
    if (std::ranges::all_of(segments, isInWholeMicroseconds))
        resolution = 1000;
    return std::make_shared<const Trace>(std::move(catalogue), std::move(segments), resolution);
}

} // namespace

TraceBuilder::TraceBuilder(const Vocabulary& vocabulary)
    : m_segments{std::make_shared<Segment>()}
    , m_open(m_segments.back().get())
    , m_signatures{{Key(), 0}}
{
    m_catalogue->vocabulary = &vocabulary;
}

LabelId TraceBuilder::label(std::string_view name, std::string_view category, SliceMeaning meaning)
{
    const Label label{m_catalogue->strings.intern(name), m_catalogue->strings.intern(category), meaning.kind,
                      meaning.role};
    std::vector<Label>& labels = m_catalogue->labels;
    m_firstLabels.resize(m_catalogue->strings.size());
    FirstLabel& first = m_firstLabels[label.name];
    if (!first.kind) {
        first = {static_cast<LabelId>(labels.size()), label.category, label.kind};
        labels.push_back(label);
    }
    if (first.category == label.category && first.kind == label.kind)
        return first.id;
    return findOrAdd(m_furtherLabels, {label.name, label.category, static_cast<std::uint32_t>(label.kind)}, labels,
                     label);
}

SignatureId TraceBuilder::signature(const Signature& signature)
{
    return findOrAdd(m_signatures, {signature.shapes, signature.dataTypes, signature.values, signature.type},
                     m_catalogue->signatures, signature);
}

std::uint32_t TraceBuilder::process(std::string_view key, const Phrase& name)
{
    return findOrAdd(m_processes, {m_catalogue->strings.intern(key)}, m_catalogue->processes,
                     Process{englishOf(name), {}});
}

TrackId TraceBuilder::track(std::uint32_t process, std::string_view key, const Phrase& name)
{
    return findOrAdd(m_tracks, {process, m_catalogue->strings.intern(key)}, m_catalogue->tracks,
                     Track{process, englishOf(name), {}});
}

const QString& TraceBuilder::englishOf(const Phrase& name)
{
    if (name != name.english())
        m_catalogue->translations.try_emplace(name.english(), name);
    return name.english();
}

std::uint32_t TraceBuilder::counter(std::uint32_t process, std::string_view name, bool isBytes)
{
    const Key key{process, m_catalogue->strings.intern(name)};
    if (const auto known = m_counters.find(key); known != m_counters.end())
        return known->second;
    return findOrAdd(m_counters, key, m_catalogue->counters, Counter{process, toQString(name), isBytes});
}

void TraceBuilder::beginFile(std::shared_ptr<const ArgumentSource> source)
{
    m_firstSegmentOfFile = closeSegment();
    m_open->source = std::move(source);
}

void TraceBuilder::endFile(Nanos baseTime)
{
    if (baseTime == 0)
        return;
    parallelFor(m_segments.size() - m_firstSegmentOfFile, [&](std::size_t index) {
        Segment& segment = *m_segments[m_firstSegmentOfFile + index];
        const auto shift = [baseTime](auto& events) {
            for (auto& event : events)
                event.time += baseTime;
        };
        for (Nanos& start : segment.start)
            start += baseTime;
        shift(segment.instants);
        shift(segment.flowPoints);
        shift(segment.counterSamples);
        shift(segment.memoryEvents);
        shift(segment.failedAllocations);
    });
}

std::int64_t TraceBuilder::memoryBytes() const
{
    constexpr std::size_t bytesPerEntry = 80;
    const std::size_t entries = m_catalogue->labels.size() + m_signatures.size() + m_tracks.size() + m_counters.size();
    return m_closedBytes + segmentBytes(*m_open)
         + static_cast<std::int64_t>(m_catalogue->strings.memoryBytes() + entries * bytesPerEntry);
}

void TraceBuilder::openSegment(std::int64_t firstOffset)
{
    const Segment& last = *m_open;
    m_closedBytes += segmentBytes(last);
    m_open = m_segments.emplace_back(std::make_shared<Segment>()).get();
    m_open->source = last.source;
    m_open->firstOffset = firstOffset;

    // A segment tends to be like the one before it, and growing by doubling would copy and waste.
    const auto reserveLike = [&](auto... columns) {
        ((m_open->*columns).reserve(std::min((last.*columns).size() * 17 / 16, (last.*columns).capacity())), ...);
    };
    reserveLike(&Segment::start, &Segment::duration, &Segment::label, &Segment::track, &Segment::signature,
                &Segment::offset, &Segment::correlations, &Segment::flowPoints);
}

std::size_t TraceBuilder::closeSegment()
{
    if (segmentBytes(*m_open) > 0)
        openSegment(0);
    return m_segments.size() - 1;
}

void TraceBuilder::dropSegments(std::size_t count)
{
    for (const auto& segment : std::span(m_segments).first(count))
        m_closedBytes -= segmentBytes(*segment);
    m_segments.erase(m_segments.begin(), m_segments.begin() + static_cast<std::ptrdiff_t>(count));
    m_firstSegmentOfFile -= std::min(m_firstSegmentOfFile, count);
}

std::shared_ptr<const Trace> TraceBuilder::snapshot() const
{
    Trace::Segments segments(m_segments.begin(), m_segments.end());
    segments.back() = std::make_shared<const Segment>(*m_open);
    return traceOf(std::make_shared<const Catalogue>(*m_catalogue), std::move(segments));
}

std::shared_ptr<const Trace> TraceBuilder::finish(Nanos resolution)
{
    return traceOf(std::move(m_catalogue), {m_segments.begin(), m_segments.end()}, resolution);
}

} // namespace oplens
