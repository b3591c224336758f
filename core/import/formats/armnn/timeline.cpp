#include "core/import/formats/armnn/timeline.h"

namespace oplens::armnn {

/// A slice's offset is the place of its layer's arguments here. Snapshots read them while more are added.
class LayerArguments final : public ArgumentSource {
public:
    std::int64_t add(std::vector<Argument> arguments)
    {
        const std::scoped_lock lock(m_mutex);
        m_all.push_back(std::move(arguments));
        return std::ssize(m_all) - 1;
    }

    Result<std::vector<Argument>> argumentsAt(std::int64_t offset) const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_all[static_cast<std::size_t>(offset)];
    }

private:
    mutable std::mutex m_mutex;
    std::vector<std::vector<Argument>> m_all{{}}; ///< The first is for slices without any.
};

namespace {

/// Keeps a map of things that wait for a later message from growing without end when such messages are lost.
template <typename Map>
std::int64_t clearIfCrowded(Map& waiting)
{
    constexpr std::size_t most = 1 << 14;
    return waiting.size() < most ? 0 : std::ssize(std::exchange(waiting, {}));
}

} // namespace

Timeline::Timeline(QString origin, TraceBuilder& builder, std::uint32_t process)
    : m_origin(std::move(origin))
    , m_builder(builder)
    , m_process(process)
    , m_arguments(std::make_shared<LayerArguments>())
{
    builder.beginFile(m_arguments);
}

void Timeline::restart(TimelineLayout layout, std::int64_t offset)
{
    m_layout = layout;
    m_pausedAt = m_pausedAt.value_or(m_coverage.highest());
    m_restartedAt = offset;
}

Result<PacketRole> Timeline::add(const Packet& packet)
{
    m_offset = packet.offset;
    m_describesJob = false;
    m_time.reset();
    const auto fault = forEachMessage(packet.body, m_layout, [this](const auto& message) { take(message); });
    if (fault && fault->kind == MessageFault::Cut)
        return damagedPacket(m_origin, packet.offset,
                             Tr::tr("the packet is malformed: it ends within a timeline message"));
    if (fault)
        m_warnings.add(WarningKind::SkippedEvent,
                       Tr::tr("%1, byte %2: a timeline message of an unknown kind spoils the rest of its packet")
                           .arg(m_origin, QString::number(packet.offset)));
    if (const std::int64_t abandoned = clearIfCrowded(m_spans); abandoned > 0)
        warn(WarningKind::UnfinishedSpan, abandoned);
    clearIfCrowded(m_events);

    const auto kind = m_describesJob ? PacketRole::Description : m_time ? PacketRole::Timed : PacketRole::Prelude;
    return PacketRole{kind, TimelineMessages, m_time.value_or(Interval())};
}

void Timeline::take(const LabelMessage& label)
{
    using enum Word;
    static const std::map<std::string_view, Word> words{{"type", Type},
                                                        {"name", Name},
                                                        {"backendId", Backend},
                                                        {"processId", Process},
                                                        {"child", Child},
                                                        {"connection", Connection},
                                                        {"execution_of", ExecutionOf},
                                                        {"start_of_life", Start},
                                                        {"end_of_life", End},
                                                        {"network", Network},
                                                        {"layer", Layer},
                                                        {"inference", Inference},
                                                        {"workload_execution", Execution}};
    Text& known = m_labels[label.guid];
    if (known.text == label.text)
        return;
    const auto word = words.find(label.text);
    known = {word == words.end() ? None : word->second, m_strings[m_strings.intern(label.text)]};
    m_describesJob = true;
}

void Timeline::take(const EventClassMessage& eventClass)
{
    const Text name = textOf(eventClass.name);
    m_labels[eventClass.guid] = name;
    m_describesJob = true;
}

void Timeline::take(const EventMessage& event)
{
    cover(event.guid);
    if (event.time > static_cast<std::uint64_t>(TraceBuilder::latestTime))
        return warn(WarningKind::InvalidTime);
    m_events[event.guid] = event;
    extend(m_time, {static_cast<Nanos>(event.time), static_cast<Nanos>(event.time)});
}

void Timeline::take(const LinkMessage& link)
{
    cover(link.guid);
    switch (const Word attribute = textOf(link.attribute).word) {
    case Word::Type:
        return takeType(link);
    case Word::Child:
        return takeChild(link);
    case Word::Start:
    case Word::End:
        return takeEventOf(link.head, link.tail, attribute == Word::Start);
    case Word::ExecutionOf:
        spanOf(link.tail).of = link.head;
        return;
    case Word::Backend:
        m_structure.workload(link.head).backend = textOf(link.tail).text;
        return;
    case Word::Name:
        m_structure.layer(link.head).name = toQString(textOf(link.tail).text);
        break;
    case Word::Connection:
        m_structure.layer(link.tail).inputs.insert(link.head);
        break;
    case Word::Process:
        m_structure.sawLoadOf(link.head);
        break;
    default:
        return;
    }
    m_describesJob = true;
}

void Timeline::takeType(const LinkMessage& link)
{
    const Word type = textOf(link.tail).word;
    if (type == Word::Network)
        m_structure.describeNetwork(link.head, link.guid);
    else if (type == Word::Layer)
        m_structure.layer(link.head);
    else if (type == Word::Inference || type == Word::Execution)
        spanOf(link.head).type = type;
    m_describesJob |= type == Word::Network || type == Word::Layer;
}

void Timeline::takeChild(const LinkMessage& link)
{
    if (m_spans.contains(link.tail)) // An execution, whose inference is the one around it on its thread.
        return;
    if (m_structure.isLayer(link.head)) {
        m_describesJob |= !m_structure.addWorkload(link.head, link.tail);
    } else if (m_structure.isLayer(link.tail)) {
        // Building and optimising a graph uses up GUIDs that are never sent. A replay has no such gap.
        if (!m_structure.layer(link.tail).network && link.tail < link.head)
            m_coverage.add(link.tail, link.head, m_offset);
        m_structure.addLayer(link.head, link.tail);
        m_describesJob = true;
    }
}

void Timeline::takeEventOf(Guid entity, Guid event, bool isStart)
{
    const auto claimed = m_events.find(event);
    if (claimed == m_events.end())
        return;
    const EventMessage when = claimed->second;
    m_events.erase(claimed);
    if (m_structure.isNetwork(entity)) {
        if (isStart)
            m_structure.sawLoadOf(entity);
    } else if (isStart) {
        spanOf(entity).start = when;
    } else {
        addSlice(spanOf(entity), when);
        m_spans.erase(entity);
    }
}

Timeline::Span& Timeline::spanOf(Guid guid)
{
    if (const auto from = std::exchange(m_pausedAt, std::nullopt); from && *from < guid)
        m_coverage.add(*from, guid, m_offset);
    return m_spans[guid];
}

void Timeline::addSlice(const Span& span, const EventMessage& end)
{
    if (!span.start || (span.type == Word::None && !span.of))
        return warn(WarningKind::UnfinishedSpan);
    const auto start = static_cast<Nanos>(span.start->time);
    const Nanos duration = static_cast<Nanos>(end.time) - start;
    if (duration < 0 || duration > TraceBuilder::longestDuration)
        return warn(WarningKind::InvalidTime);

    const bool isInference = span.type == Word::None ? m_structure.isNetwork(*span.of) : span.type == Word::Inference;
    const Style style = isInference ? styleOfInference(span.of) : styleOfExecution(span.of);
    Thread& thread = threadOf(span.start->thread);
    thread.lastGuid = end.guid;
    thread.lastTime = start + duration;
    m_builder.addSlice({start, duration, style.label, thread.track, 0, style.arguments});
    ++m_sliceCount;
    m_inferenceCount += isInference ? 1 : 0;
}

Timeline::Style Timeline::styleOfInference(std::optional<Guid> network)
{
    const auto labelled = [this](const std::string& name) {
        return Style{m_builder.label(name, "inference", {SliceKind::Inference})};
    };
    if (!network)
        return labelled("(unknown network)");
    const auto [style, isNew] = m_styles.try_emplace({*network, {}});
    if (isNew) // Networks have no names.
        style->second = labelled("Network " + std::to_string(m_structure.numberOf(*network)));
    return style->second;
}

Timeline::Style Timeline::styleOfExecution(std::optional<Guid> workload)
{
    const auto [layer, backend] = workload ? m_structure.resolved(*workload) : Structure::Workload();
    if (!layer || m_structure.layer(*layer).name.isEmpty()) {
        warn(WarningKind::UnknownLayer);
        return {m_builder.label("(unknown layer)", backend, {SliceKind::Operator})};
    }
    const auto [style, isNew] = m_styles.try_emplace({*layer, backend});
    if (isNew)
        style->second = {m_builder.label(m_structure.layer(*layer).name.toStdString(), backend, {SliceKind::Operator}),
                         m_arguments->add(m_structure.argumentsOf(*layer, backend))};
    return style->second;
}

Timeline::Thread& Timeline::threadOf(std::uint64_t id)
{
    const auto [thread, isNew] = m_threads.try_emplace(id);
    if (isNew)
        thread->second.track = m_builder.track(m_process, std::to_string(id), Tr::tr("Thread %1").arg(id));
    return thread->second;
}

Timeline::Text Timeline::textOf(Guid label) const
{
    const auto known = m_labels.find(label);
    return known == m_labels.end() ? Text() : known->second;
}

void Timeline::cover(Guid guid)
{
    if (const bool isHash = guid >> 63 != 0; !isHash)
        m_coverage.add(guid, guid, m_offset);
}

/// Each thread sends its own packets, so a gap is a loss only once every thread that is at work has passed it.
Guid Timeline::settledGuids(bool hasEnded) const
{
    constexpr Nanos longestInference = 10'000'000'000;
    constexpr Guid guidsInPacket = 256;
    Nanos now = 0;
    Guid furthest = 0;
    for (const auto& [id, thread] : m_threads) {
        now = std::max(now, thread.lastTime);
        furthest = std::max(furthest, thread.lastGuid);
    }
    Guid settled = furthest;
    for (const auto& [id, thread] : m_threads)
        settled = now - thread.lastTime < longestInference ? std::min(settled, thread.lastGuid) : settled;
    return hasEnded ? std::max(settled, furthest - std::min(furthest, guidsInPacket)) : settled;
}

void Timeline::describe(Rank& rank, bool hasEnded)
{
    if (const auto gaps = m_coverage.gapsBefore(settledGuids(hasEnded)); gaps.count > 0)
        rank.warnings.add(WarningKind::LostPackets, m_origin, gaps.firstOffset, gaps.count);
    if (const auto replay = m_structure.replay(); replay != Structure::Replay::Sound)
        rank.warnings.add(replay == Structure::Replay::Guessed ? WarningKind::GuessedStructure
                                                               : WarningKind::ReplayedStructure,
                          m_origin, m_restartedAt, 1);
    rank.warnings.add(m_warnings);
    if (hasEnded && !m_spans.empty())
        rank.warnings.add(WarningKind::UnfinishedSpan, m_origin, m_offset, std::ssize(m_spans));

    if (m_structure.networkCount() > 0) {
        rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Networks"), QString::number(m_structure.networkCount())});
        rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Layers"), QString::number(m_structure.layerCount())});
    }
}

} // namespace oplens::armnn
