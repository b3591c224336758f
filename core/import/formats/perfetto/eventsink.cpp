#include "core/import/formats/perfetto/eventsink.h"

#include "core/base/sort.h"

#include <cmath>

namespace oplens::perfetto {
namespace {

/// For a launch or a render stage event that records no correlation. It lies beyond those that are recorded.
std::uint64_t correlationOfStage(std::uint64_t stage)
{
    return stage | std::uint64_t(1) << 62;
}

bool isCounterField(const ProtoField& field)
{
    return field.number == EventField::RidingIntegers || field.number == EventField::RidingReals;
}

} // namespace

EventSink::EventSink(TraceBuilder& builder, Rank& rank, const QString& path, Descriptors& descriptors,
                     const InternedData& interned, Ranges::Warn warn)
    : m_builder(builder)
    , m_interned(interned)
    , m_warn(std::move(warn))
    , m_tracks(builder, descriptors)
    , m_meanings(builder, rank, path)
    , m_ranges(builder)
{
}

void EventSink::addTrackEvent(const Timed& timed, const PacketBatch& batch)
{
    const Packet& packet = timed.packet;
    const std::span<const ProtoField> parts = batch.eventParts(packet);
    const std::uint64_t uuid = packet.hasTrack ? packet.track : timed.sequence.defaults.track;
    if (packet.type == EventType::Counter || (!parts.empty() && std::ranges::any_of(parts, isCounterField)))
        addCounters(timed, uuid, parts);
    if (packet.type == EventType::End) {
        const std::size_t firstFlowPoint = m_ranges.flowPoints().size();
        if (!parts.empty()) // Its slice will tell the track and the category.
            addFlowPoints(parts, timed.time, 0, 0);
        m_ranges.end(m_tracks.find(uuid).index, timed.time, timed.offset, packet.hasArguments, firstFlowPoint);
    } else if (packet.type != EventType::Counter) {
        addNamed(timed, batch, m_tracks.find(uuid));
    }
}

void EventSink::addNamed(const Timed& timed, const PacketBatch& batch, TrackTable::Recorded& track)
{
    const Packet& packet = timed.packet;
    const std::span<const ProtoField> parts = batch.eventParts(packet);
    NamedEvent event(packet, m_interned, timed.sequence.generation);
    event.name = packet.name.empty() ? event.tables.text(Interned::EventNames, packet.nameId) : packet.name;
    event.category =
        packet.categoryId != 0 ? event.tables.text(Interned::Categories, packet.categoryId) : packet.category;
    m_meanings.takeAnnotations(batch.annotations(packet), event);
    bool hasMoreCategories = false;
    for (const ProtoField& part : parts) {
        hasMoreCategories |= part.number == EventField::Category || part.number == EventField::CategoryId;
        if (part.number == EventField::Launched)
            addLaunch(part.bytes, event);
    }
    if (hasMoreCategories)
        event.category = joinCategories(event, parts);

    ++m_eventCount;
    const LabelId labelId = m_meanings.labelOf(event);
    const Label label = m_builder.catalogue().labels[labelId];
    const bool isOnDevice = isDeviceWork(label.kind) || label.kind == SliceKind::DeviceRange;
    TraceBuilder::Slice slice{timed.time, NestedRanges::open, labelId, m_tracks.trackOf(track, isOnDevice),
                              0,          timed.offset};
    if (packet.type == EventType::Instant)
        m_meanings.addInstant(event, slice);
    else if (const SliceId id = m_meanings.addSlice(event, slice); id != noSlice)
        m_ranges.begin(track.index, timed.time, id);
    addFlowPoints(parts, timed.time, slice.track, label.category);
}

std::string_view EventSink::joinCategories(const NamedEvent& event, std::span<const ProtoField> parts)
{
    constexpr std::size_t longest = 4096;
    m_category = event.category;
    const auto add = [this](std::string_view category) {
        if (!category.empty() && m_category.size() < longest)
            (m_category += m_category.empty() ? "" : ",") += category;
    };
    for (const ProtoField& part : parts) {
        if (part.number == EventField::Category)
            add(part.bytes);
        else if (part.number == EventField::CategoryId)
            forEachInteger(part, [&](std::uint64_t id) { add(event.tables.text(Interned::Categories, id)); });
    }
    return m_category;
}

void EventSink::addLaunch(std::string_view launched, NamedEvent& event)
{
    const auto add = [&](std::uint64_t stage) {
        event.correlation = event.correlation.value_or(correlationOfStage(stage));
        m_launches.emplace_back(stage, *event.correlation);
    };
    forEachField(launched, [&add](const ProtoField& field) {
        if (field.number == 1)
            forEachInteger(field, add);
    });
}

[[gnu::flatten]] void EventSink::addFlowPoints(std::span<const ProtoField> parts, Nanos time, TrackId track,
                                               StringId category)
{
    for (const ProtoField& part : parts) {
        const bool ends = part.number == EventField::EndingFlows || part.number == EventField::OldEndingFlows;
        const auto add = [&](std::uint64_t id) {
            withRoom(m_ranges.flowPoints()).emplace_back() = {time, id, track, category,
                                                              ends ? FlowPoint::EndInEnclosing : FlowPoint::Middle};
        };
        if (part.number == EventField::Flows || part.number == EventField::EndingFlows)
            forEachFixed64(part, add);
        else if (part.number == EventField::OldFlows || part.number == EventField::OldEndingFlows)
            forEachInteger(part, add);
    }
}

void EventSink::addCounters(const Timed& timed, std::uint64_t ownTrack, std::span<const ProtoField> parts)
{
    Sequence::RidingTracks named;
    for (const ProtoField& part : parts)
        named.read(part);
    const Sequence::RidingTracks& usual = timed.sequence.defaults.ridingTracks;
    std::span<const std::uint64_t> ofIntegers = named.ofIntegers.empty() ? usual.ofIntegers : named.ofIntegers;
    std::span<const std::uint64_t> ofReals = named.ofReals.empty() ? usual.ofReals : named.ofReals;
    const auto addRiding = [&](std::span<const std::uint64_t>& tracks, double value) {
        if (tracks.empty())
            return m_warn(WarningKind::SkippedEvent, timed.offset, 1);
        addSample(timed, tracks.front(), value);
        tracks = tracks.subspan(1);
    };
    double own = 0; // A writer may leave out a zero.
    for (const ProtoField& part : parts) {
        if (part.number == EventField::Integer)
            own = static_cast<double>(part.signedInteger());
        else if (part.number == EventField::Real)
            own = part.real();
        else if (part.number == EventField::RidingIntegers)
            forEachInteger(part, [&](auto bits) { addRiding(ofIntegers, double(static_cast<std::int64_t>(bits))); });
        else if (part.number == EventField::RidingReals)
            forEachFixed64(part, [&](std::uint64_t bits) { addRiding(ofReals, std::bit_cast<double>(bits)); });
    }
    if (timed.packet.type == EventType::Counter)
        addSample(timed, ownTrack, own);
}

void EventSink::addSample(const Timed& timed, std::uint64_t uuid, double value)
{
    TrackTable::Recorded& track = m_tracks.find(uuid);
    value *= static_cast<double>(track.descriptor->multiplier);
    if (track.descriptor->isIncremental && std::isfinite(value))
        value = timed.sequence.sums[uuid] += value;
    addSample(timed, {timed.time, value, m_tracks.counterOf(track)});
}

void EventSink::addSample(const Timed& timed, CounterSample sample)
{
    if (!std::isfinite(sample.value))
        return m_warn(WarningKind::SkippedEvent, timed.offset, 1);
    ++m_eventCount;
    m_builder.openEnd().counterSamples.push_back(sample);
}

void EventSink::addRenderStage(const Timed& timed, std::string_view message)
{
    std::array<std::uint64_t, StageField::NameId + 1> numbers{};
    NamedEvent event(timed.packet, m_interned, timed.sequence.generation);
    const auto fault = forEachField(message, [&](const ProtoField& field) {
        if (field.number == StageField::Name) {
            event.name = field.bytes;
        } else if (field.number == StageField::Argument) {
            if (const ArgumentRule* rule = ruleOfArgument(fieldOf(field.bytes, 1).bytes))
                m_meanings.takeArgument(*rule, fieldOf(field.bytes, 2).bytes, event);
        } else if (field.number < numbers.size()) {
            numbers[field.number] = field.integer;
        }
    });
    if (fault || numbers[StageField::Duration] > TraceBuilder::longestDuration)
        return m_warn(fault ? WarningKind::SkippedEvent : WarningKind::InvalidTime, timed.offset, 1);

    const std::string_view stage = event.tables.text(Interned::QueuesAndStages, numbers[StageField::StageId]);
    if (const std::string_view name = event.tables.text(Interned::EventNames, numbers[StageField::NameId]);
        !name.empty() || event.name.empty())
        event.name = name.empty() ? stage : name;
    event.category = m_category.assign("gpu:").append(stage);
    const std::string_view context = event.tables.find(Interned::Contexts, numbers[StageField::ContextId]).message;
    const std::uint64_t queue = numbers[StageField::QueueId];
    const TrackId track = m_tracks.queueOf({machineOf(timed.sequence.id), fieldOf(context, 2).signedInteger()},
                                           static_cast<std::int32_t>(numbers[StageField::Gpu]), queue,
                                           event.tables.text(Interned::QueuesAndStages, queue));
    TraceBuilder::Slice slice{
        timed.time,  static_cast<Nanos>(numbers[StageField::Duration]), m_meanings.labelOf(event), track, 0,
        timed.offset};

    ++m_eventCount;
    event.correlation = event.correlation.value_or(correlationOfStage(numbers[StageField::Id]));
    if (m_meanings.addSlice(event, slice) != noSlice && event.correlation) {
        Segment& segment = m_builder.openEnd();
        m_stages.push_back({numbers[StageField::Id], &segment, segment.correlations.size() - 1});
    }
}

void EventSink::nameGpuCounters(std::string_view descriptor)
{
    forEachField(descriptor, [this](const ProtoField& counter) {
        if (counter.number == 1)
            m_gpuCounterNames[fieldOf(counter.bytes, 1).integer] = fieldOf(counter.bytes, 2).bytes;
    });
}

void EventSink::addGpuCounters(const Timed& timed, std::string_view message)
{
    const InternedData::Tables tables{m_interned, timed.sequence.generation};
    const InternedData::Entry& interned = tables.find(Interned::GpuCounters, fieldOf(message, 4).integer);
    nameGpuCounters(interned.text);
    nameGpuCounters(fieldOf(message, 1).bytes);
    const ProtoField own = fieldOf(message, 3);
    const std::int64_t gpu = (own.number != 0 ? own : fieldOf(interned.message, 3)).signedInteger();
    forEachField(message, [&](const ProtoField& sample) {
        if (sample.number != 2)
            return;
        const std::uint64_t id = fieldOf(sample.bytes, 1).integer;
        std::string& name = m_gpuCounterNames[id];
        if (name.empty())
            name = m_builder.englishOf(Tr::tr("Counter %1").arg(id)).toStdString();
        const ProtoField real = fieldOf(sample.bytes, 3);
        const double value = real.number != 0 ? real.real() : double(fieldOf(sample.bytes, 2).signedInteger());
        addSample(timed, {timed.time, value, m_tracks.gpuCounterOf(machineOf(timed.sequence.id), gpu, name)});
    });
}

void EventSink::linkStages()
{
    sortNearlySorted(m_launches, std::less());
    for (const auto& [stage, segment, index] : m_stages) {
        const auto launch = std::ranges::lower_bound(m_launches, std::pair(stage, std::uint64_t(0)));
        if (launch == m_launches.end() || launch->first != stage)
            continue;
        // Where ids repeat, the correlation that the work records itself tells which launch it is.
        if (std::uint64_t& value = segment->correlations[index].value;
            launch->second != value && !std::binary_search(launch, m_launches.end(), std::pair(stage, value)))
            value = launch->second;
    }
}

void EventSink::finish()
{
    linkStages();
    m_ranges.finish(m_warn);
    m_meanings.finish();
}

std::int64_t EventSink::memoryBytes() const
{
    return m_builder.memoryBytes() + m_tracks.memoryBytes() + m_meanings.memoryBytes() + m_ranges.memoryBytes()
         + static_cast<std::int64_t>((m_launches.size() + m_stages.size()) * sizeof(StageLink));
}

} // namespace oplens::perfetto
