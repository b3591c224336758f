#include "core/import/formats/traceevent/eventsink.h"

#include "core/base/sort.h"
#include "core/base/text.h"
#include "core/import/formats/traceevent/rankmarks.h"

namespace oplens::traceevent {
namespace {

bool isUsableTime(Nanos time)
{
    return time >= -TraceBuilder::latestTime && time <= TraceBuilder::latestTime;
}

Phrase defaultName(std::string_view id, const Phrase& numbered)
{
    const Phrase name = id.empty() || parseInteger(id) ? numbered.arg(toQString(id)) : Phrase(toQString(id));
    return {name.trimmed(), name.english().trimmed()};
}

/// Of a row that has one. Its place is its row less the earlier rows without one, of which most such files have few.
std::int64_t& endOffsetOf(Segment& segment, SegmentRow row)
{
    const std::span ends = segment.endOffsets;
    const std::size_t first = row - std::min<std::size_t>(row, segment.size() - ends.size());
    const auto possible = ends.first(std::min<std::size_t>(row + 1, ends.size())).subspan(first);
    return std::ranges::lower_bound(possible, row, {}, [](const auto& end) { return end.first; })->second;
}

} // namespace

EventSink::EventSink(TraceBuilder& builder, Rank& rank, QString path, int fileIndex)
    : m_builder(builder)
    , m_file{FileSlices(builder), rank, std::move(path), static_cast<std::uint64_t>(fileIndex) << 48}
{
}

void EventSink::add(Lexicon& lexicon, std::int64_t offset)
{
    m_lexicon = &lexicon;
    lexicon.entries.resize(lexicon.parser.keyCount());
    m_file.marks.insert(lexicon.parser.mark());
    for (const RawEvent& event : lexicon.parser.events())
        add(event, offset + event.offset);
}

void EventSink::add(const RawEvent& event, std::int64_t offset)
{
    if (event.phase == 'M')
        return addMetadata(event, offset);
    if (event.phase == '\0') // Some producers end with {} to avoid a last comma.
        return event.time == RawEvent::noTime ? void() : warn(WarningKind::SkippedEvent, offset);
    if (!isUsableTime(event.time))
        return warn(WarningKind::InvalidTime, offset);

    ++m_file.eventCount;
    m_lastTime = std::max(m_lastTime, event.time);
    if (event.time != 0)
        m_firstTime = std::min(m_firstTime, event.time);
    if (event.argumentCount > 0 && isTaken(event, offset))
        return;
    switch (event.phase) {
    case 'X':
        return event.argumentCount == 0 ? addComplete<false>(event, offset) : addComplete<true>(event, offset);
    case 's':
    case 't':
    case 'f':
        return addFlowPoint(event);
    case 'B':
        return addBegin(event, offset);
    case 'E':
        return m_nested.end(trackOf(event), event.time, offset);
    case 'b':
    case 'e':
        return addAsyncEdge(event, offset);
    case 'i':
    case 'I':
    case 'R':
    case 'n':
        return m_builder.openEnd().instants.push_back(
            {event.time, offset, labelIdOf(event), event.phase == 'n' ? asyncTrackOf(event) : trackOf(event)});
    case 'C':
        return addCounters(event);
    default:
        return warn(WarningKind::UnsupportedEvent, offset);
    }
}

EventSink::Timed EventSink::timedOf(const RawEvent& event, std::int64_t offset)
{
    Timed timed{.slice = {event.time, event.duration, labelIdOf(event), trackOf(event), signatureOf(event), offset},
                .isUnfinished = event.isUnfinished};
    // That of an unknown kind of event shows that it may be device work.
    if (const SliceKind kind = labelOf(event).kind;
        event.hasId && event.phase != 'b'
        && (kind == SliceKind::ApiCall || isDeviceWork(kind) || kind == SliceKind::Other
            || (kind == SliceKind::Operator && m_exported.isInUse())))
        std::tie(timed.correlation, timed.hasCorrelation) = std::pair(m_file.idBase + event.id, true);
    return timed;
}

template <bool hasArguments>
[[gnu::flatten]] void EventSink::addComplete(const RawEvent& event, std::int64_t offset)
{
    if (event.duration < 0 || event.duration > TraceBuilder::longestDuration)
        return warn(WarningKind::InvalidTime, offset);
    m_lastTime = std::max(m_lastTime, event.time + event.duration);
    Timed timed = timedOf(event, offset);
    if constexpr (hasArguments)
        readArguments(event, timed);
    if (event.time == 0) // Only the other events can tell whether this is the origin or a lost time.
        m_atZero.push_back(timed);
    else
        store(timed);
}

ArguedEvent EventSink::arguedOf(const RawEvent& event, TraceBuilder::Slice& slice)
{
    const Label& label = labelOf(event);
    return {catalogue().strings[label.name], catalogue().strings[label.category], m_lexicon->parser.arguments(event),
            slice};
}

[[gnu::noinline]] void EventSink::readArguments(const RawEvent& event, Timed& timed)
{
    ArguedEvent argued = arguedOf(event, timed.slice);
    if (std::ranges::any_of(m_dialects, [&](const auto& dialect) { return dialect->readSlice(argued, m_file); })
        && argued.correlation)
        std::tie(timed.correlation, timed.hasCorrelation) = std::pair(m_file.idBase + *argued.correlation, true);
}

SliceId EventSink::store(const Timed& timed)
{
    const SliceId slice = m_builder.addSlice(timed.slice);
    const SegmentRow row = rowOf(slice);
    Segment& segment = m_builder.openEnd();
    if (timed.hasCorrelation)
        segment.correlations.push_back({timed.correlation, row});
    if (timed.isUnfinished)
        segment.unfinished.push_back(row);
    if (timed.endOffset != 0)
        segment.endOffsets.emplace_back(row, timed.endOffset);
    return slice;
}

void EventSink::addBegin(const RawEvent& event, std::int64_t offset)
{
    Timed timed = timedOf(event, offset);
    timed.slice.duration = NestedRanges::open;
    timed.endOffset = -1;
    m_nested.begin(timed.slice.track, event.time, store(timed));
}

void EventSink::pairNested()
{
    std::vector<std::vector<std::int64_t>> strayEnds(m_nested.trackCount());
    parallelFor(strayEnds.size(), [&](std::size_t track) {
        m_nested.pair(track, m_builder, [&](std::int64_t offset, SliceId slice) {
            if (slice == noSlice)
                return strayEnds[track].push_back(offset);
            endOffsetOf(*m_builder.segments()[segmentOf(slice)], rowOf(slice)) = offset;
        });
    });
    for (const std::vector<std::int64_t>& ofTrack : strayEnds) {
        for (const std::int64_t offset : ofTrack)
            warn(WarningKind::UnmatchedEnd, offset);
    }
    for (const auto& segment : m_builder.segmentsOfFile()) {
        if (segment->endOffsets.empty())
            continue;
        const auto offsetOf = [&segment](SegmentRow row) { return segment->firstOffset + segment->offset[row]; };
        for (const auto& [row, endOffset] : segment->endOffsets) {
            if (endOffset < 0) {
                warn(WarningKind::UnclosedBegin, offsetOf(row));
                segment->duration[row] = m_lastTime - segment->start[row];
            }
        }
        std::erase_if(segment->endOffsets, [](const auto& end) { return end.second < 0; });
        NestedRanges::removeUnusable(*segment, [&](SegmentRow row) { warn(WarningKind::InvalidTime, offsetOf(row)); });
    }
}

void EventSink::addAsyncEdge(const RawEvent& event, std::int64_t offset)
{
    const Label label = labelOf(event);
    AsyncEdge edge{.group = {label.category, event.id}, .time = event.time, .offset = offset, .name = label.name};
    if (event.phase == 'b') {
        edge.begins = static_cast<std::uint32_t>(m_begun.size());
        TraceBuilder::Slice& slice = m_begun.emplace_back(timedOf(event, offset)).slice;
        const auto [category, name, unused] = m_lexicon->parser.keyParts(event.label);
        slice.label = m_builder.label(name, category, {SliceKind::Async});
        slice.track = asyncTrackOf(event);
    }
    m_asyncEdges.push_back(edge);
}

/// An end closes the latest open range of its name. If there is none, it closes the latest of any name, unless that has
/// an end of its own to come.
void EventSink::pairGroup(std::span<const AsyncEdge> edges)
{
    struct Named {
        std::vector<const AsyncEdge*> open;
        std::size_t endsToCome = 0;
    };
    std::map<StringId, Named> byName;
    for (const AsyncEdge& edge : edges)
        byName[edge.name].endsToCome += edge.isEnd() ? 1 : 0;
    std::vector<const AsyncEdge*> begun;
    for (const AsyncEdge& edge : edges) {
        Named* named = &byName[edge.name];
        if (!edge.isEnd()) {
            named->open.push_back(begun.emplace_back(&edge));
            continue;
        }
        --named->endsToCome;
        while (!begun.empty() && m_begun[begun.back()->begins].endOffset != 0)
            begun.pop_back();
        if (named->open.empty() && !begun.empty()) {
            Named& latest = byName[begun.back()->name];
            named = edge.name == 0 || latest.endsToCome < latest.open.size() ? &latest : named;
        }
        if (named->open.empty()) {
            warn(WarningKind::UnmatchedEnd, edge.offset);
            continue;
        }
        Timed& range = m_begun[named->open.back()->begins];
        range.slice.duration = edge.time - range.slice.start;
        range.endOffset = edge.offset;
        named->open.pop_back();
    }
}

void EventSink::pairAsync()
{
    sortNearlySorted(m_asyncEdges, [](const AsyncEdge& a, const AsyncEdge& b) {
        return std::tie(a.group, a.time) < std::tie(b.group, b.time);
    });
    for (auto first = m_asyncEdges.begin(); first != m_asyncEdges.end();) {
        const auto isOther = [group = first->group](const AsyncEdge& edge) { return edge.group != group; };
        const auto end = std::find_if(first, m_asyncEdges.end(), isOther);
        pairGroup({std::exchange(first, end), end});
    }
    m_asyncEdges = std::vector<AsyncEdge>();
    for (; !m_begun.empty(); m_begun.pop_front()) {
        Timed& begun = m_begun.front();
        if (begun.endOffset == 0) {
            warn(WarningKind::UnclosedBegin, begun.slice.offset);
            begun.slice.duration = m_lastTime - begun.slice.start;
        }
        if (begun.slice.duration > TraceBuilder::longestDuration)
            warn(WarningKind::InvalidTime, begun.slice.offset);
        else
            store(begun);
    }
}

void EventSink::addFlowPoint(const RawEvent& event)
{
    const FlowPoint::Part end = event.bindsToEnclosing ? FlowPoint::EndInEnclosing : FlowPoint::EndInNext;
    const FlowPoint::Part part = event.phase == 's' ? FlowPoint::Start : event.phase == 't' ? FlowPoint::Middle : end;
    m_builder.openEnd().flowPoints.push_back(
        {event.time, m_file.idBase + event.id, trackOf(event), labelOf(event).category, part});
}

void EventSink::addCounters(const RawEvent& event)
{
    const auto [category, name, id] = m_lexicon->parser.keyParts(event.label);
    for (const auto& [series, text] : m_lexicon->parser.arguments(event)) {
        const auto value = parseReal(text);
        if (!value)
            continue;
        std::string title(name);
        for (const std::string_view part : {id, series == name ? std::string_view() : series}) {
            if (!part.empty())
                (title += ' ') += part;
        }
        m_builder.openEnd().counterSamples.push_back(
            {event.time, *value, m_builder.counter(processOf(event), title, false)});
    }
}

bool EventSink::isTaken(const RawEvent& event, std::int64_t offset)
{
    TraceBuilder::Slice place{event.time, 0, labelIdOf(event), trackOf(event), 0, offset};
    const ArguedEvent argued = arguedOf(event, place);
    return std::ranges::any_of(m_dialects, [&](const auto& dialect) { return dialect->takeEvent(argued, m_file); });
}

void EventSink::addMetadata(const RawEvent& event, std::int64_t offset)
{
    Catalogue& catalogue = m_builder.catalogue();
    const std::string_view subject = m_lexicon->parser.keyParts(event.label)[1];
    const EventArguments arguments = m_lexicon->parser.arguments(event);
    if (subject.starts_with("oplens_")) {
        if (!m_exported.read(subject, arguments, m_builder, m_file.rank))
            warn(WarningKind::SkippedEvent, offset);
        return;
    }
    Track& track = catalogue.tracks[trackOf(event)];
    const QString name = toQString(arguments.text("name")).trimmed();
    if (subject == "process_name")
        m_file.namesAndLabels[track.process].first = name;
    else if (subject == "process_labels")
        m_file.namesAndLabels[track.process].second = toQString(arguments.text("labels")).trimmed();
    else if (subject == "process_sort_index")
        catalogue.processes[track.process].sortIndex = arguments.integer("sort_index");
    else if (subject == "thread_name" && !name.isEmpty())
        track.name = name;
    else if (subject == "thread_sort_index")
        track.sortIndex = arguments.integer("sort_index");
    for (const auto& dialect : m_dialects)
        dialect->readMetadata(subject, arguments, track);
}

void EventSink::finish()
{
    constexpr Nanos day = 86'400'000'000'000;
    const bool isZeroLost = m_firstTime > day && m_firstTime <= m_lastTime;
    for (const Timed& timed : m_atZero) {
        if (isZeroLost)
            warn(WarningKind::ZeroTimestamp, timed.slice.offset);
        else
            store(timed);
    }
    pairNested();
    pairAsync();
    nameProcesses();
    if (m_exported.isInUse())
        return;
    for (const auto& dialect : m_dialects)
        dialect->finishFile(m_file);
}

void EventSink::nameProcesses()
{
    Catalogue& catalogue = m_builder.catalogue();
    for (const auto& [process, texts] : m_file.namesAndLabels) {
        const auto& [name, labels] = texts;
        QString& title = catalogue.processes[process].name;
        if (!name.isEmpty() && !labels.isEmpty() && name != labels)
            title = QString("%1 (%2)").arg(labels, name);
        else if (!name.isEmpty() || !labels.isEmpty())
            title = name.isEmpty() ? labels : name;
    }
    for (const auto& [track, keys] : m_file.trackKeys) { // A name must not hide the rank that a script put into the id.
        QString& title = catalogue.processes[catalogue.tracks[track].process].name;
        if (const QString label = rankLabelIn(toQString(keys.first)); !title.contains(label))
            title.prepend(label + ' ');
    }
}

std::int64_t EventSink::memoryBytes() const
{
    return m_builder.memoryBytes() + m_nested.memoryBytes()
         + static_cast<std::int64_t>(m_atZero.capacity() * sizeof(Timed) + m_begun.size() * sizeof(Timed)
                                     + m_asyncEdges.size() * sizeof(AsyncEdge));
}

[[gnu::noinline]] SignatureId EventSink::newSignature(const RawEvent& event)
{
    if (event.signature == 0)
        return 0;
    const auto [shapes, dataTypes, values] = m_lexicon->parser.keyParts(event.signature);
    if (const auto* declared = m_exported.find(shapes))
        return declared->signature;
    StringPool& strings = m_builder.catalogue().strings;
    return m_builder.signature({strings.intern(shapes), strings.intern(dataTypes), strings.intern(values)});
}

[[gnu::noinline]] LabelId EventSink::newLabel(const RawEvent& event)
{
    const auto [category, name, meaningId] = m_lexicon->parser.keyParts(event.label);
    if (const auto* declared = m_exported.find(meaningId))
        return m_builder.label(name, category, declared->meaning);
    const NewLabel label{name, category, meaningId == RawEvent::shortenedMark, event.phase == 'X' && event.hasId};
    for (const auto& dialect : m_dialects) {
        if (const auto meaning = dialect->meaningOf(label, m_file.rank))
            return m_builder.label(name, category, *meaning);
    }
    return m_builder.label(name, category, {});
}

[[gnu::noinline]] TrackId EventSink::newTrack(const RawEvent& event)
{
    auto [process, thread, unused] = m_lexicon->parser.keyParts(event.track);
    for (const auto& dialect : m_dialects)
        thread = dialect->threadOf(thread);
    const TrackId track = m_builder.track(
        m_builder.process(process, process.empty() ? Tr::tr("Global") : defaultName(process, Tr::tr("Process %1"))),
        thread, defaultName(thread, Tr::tr("Thread %1")));
    m_file.trackKeys[track] = {std::string(process), std::string(thread)};
    return track;
}

TrackId EventSink::asyncTrackOf(const RawEvent& event)
{
    const std::string category(m_builder.catalogue().strings[labelOf(event).category]);
    return m_builder.track(processOf(event), "\xff" + category,
                           category.empty() ? Tr::tr("Async") : Tr::tr("Async %1").arg(toQString(category)));
}

} // namespace oplens::traceevent
