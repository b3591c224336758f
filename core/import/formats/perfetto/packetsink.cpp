#include "core/import/formats/perfetto/packetsink.h"

#include "core/base/decompress.h"
#include "core/import/formats/limits.h"

namespace oplens::perfetto {
namespace {

/// Returning an optional for each event would stall the processor.
constexpr Nanos noTime = std::numeric_limits<Nanos>::min();

/// Whether the packet has an event of this sequence, and its flags change nothing.
bool onlyContinues(const Sequence* sequence, const Packet& packet)
{
    return sequence && sequence->id == packet.sequence && (sequence->isValid || !packet.needsState)
        && !packet.clearsState && !packet.followsLoss && packet.type != EventType::None;
}

bool isOfGpu(const ProtoField& part)
{
    return part.number == PacketField::RenderStage || part.number == PacketField::GpuCounters;
}

Sequence::Defaults defaultsOf(std::string_view message)
{
    const std::string_view ofEvents = fieldOf(message, PacketField::Event).bytes;
    Sequence::Defaults defaults{static_cast<std::uint32_t>(fieldOf(message, PacketField::Clock).integer),
                                fieldOf(ofEvents, EventField::Track).integer};
    forEachField(ofEvents, [&defaults](const ProtoField& field) { defaults.ridingTracks.read(field); });
    return defaults;
}

bool hasLostChunks(std::string_view statistics)
{
    constexpr std::uint32_t overwritten = 3;
    constexpr std::uint32_t discarded = 18;
    bool hasLost = false;
    forEachField(statistics, [&hasLost](const ProtoField& buffer) {
        hasLost |= buffer.number == 1
                && (fieldOf(buffer.bytes, overwritten).integer > 0 || fieldOf(buffer.bytes, discarded).integer > 0);
    });
    return hasLost;
}

/// Whether nothing is missed by passing over this part of a packet, once its state and content are taken.
bool isHousekeeping(std::uint32_t part)
{
    // The numbers are the configuration, a marker, the system, the service's events, extensions and the trace's id.
    constexpr auto parts =
        std::to_array<std::uint32_t>({PacketField::Snapshot, PacketField::Interned, PacketField::Defaults,
                                      PacketField::Deflated, PacketField::Zstd, 33, 36, 45, 69, 72, 89});
    return std::ranges::find(parts, part) != parts.end();
}

} // namespace

PacketSink::PacketSink(const StoredBytes& file, Declarations& declarations, PacketArguments& arguments,
                       TraceBuilder& builder, Rank& rank, const LoadOptions& options, Task& task)
    : m_file(file)
    , m_declarations(declarations)
    , m_arguments(arguments)
    , m_builder(builder)
    , m_warnings(rank.warnings)
    , m_options(options)
    , m_task(task)
    , m_events(builder, rank, file.name(), declarations.descriptors, arguments.interned(),
               [this](WarningKind kind, std::int64_t offset, std::int64_t count) { warn(kind, offset, count); })
{
}

void PacketSink::warn(WarningKind kind, std::int64_t offset, std::int64_t count)
{
    m_warnings.add(kind, m_file.name(), m_arguments.positionInFile(offset), count);
}

Status PacketSink::add(const PacketBatch& batch, double shareRead)
{
    m_shareRead = shareRead;
    return add(batch, Container());
}

Status PacketSink::add(const PacketBatch& batch, const Container& container)
{
    for (const Packet& packet : batch.packets()) {
        const std::int64_t offset = packet.frame.offset + m_shift;
        if (packet.frame.state != Frame::Whole) [[unlikely]] {
            const bool endsFile = packet.frame.state == Frame::Cut && !container.wrapper;
            warn(endsFile ? WarningKind::TruncatedFile : WarningKind::SkippedEvent, offset);
            continue;
        }
        const std::span<const ProtoField> parts = batch.parts(packet);
        if (onlyContinues(m_latest, packet) && parts.empty()) [[likely]]
            addEvent(packet, batch, *m_latest, timeOf(packet, *m_latest, true), offset);
        else if (Sequence* sequence = updateSequence(packet, parts, offset))
            addContent(packet, batch, *sequence, offset);
        if (const auto packed = std::ranges::find_if(parts, holdsPackets); packed != parts.end())
            OPLENS_TRY(addWrapped(packet, packed->bytes, container));
    }
    return checkLimits();
}

Status PacketSink::addWrapped(const Packet& wrapper, std::string_view packed, const Container& container)
{
    constexpr int deepest = 4;
    const std::int64_t offset = wrapper.frame.offset + m_shift;
    const auto content = container.depth < deepest ? unpackPackets(packed) : std::nullopt;
    m_unpackedBytes += content ? std::ssize(*content) : 0;
    OPLENS_TRY(checkGrowth(m_file.name(), m_file.size(), m_unpackedBytes));
    if (!content || content->size() > largestPacket) {
        warn(content ? WarningKind::OversizedEvent : WarningKind::SkippedEvent, offset);
        return checkLimits();
    }

    m_shift = offset + 1;
    m_arguments.addPlace(m_shift, {offset, 0});
    PacketSplitter splitter;
    PacketBatch batch;
    std::vector<Frame> frames;
    for (std::size_t used = 0; used < content->size(); frames.clear()) {
        used += splitter.split(std::string_view(*content).substr(used), static_cast<std::int64_t>(used), true,
                               m_options.chunkBytes, frames);
        batch.decode(frames);
        OPLENS_TRY(add(batch, {offset, container.depth + 1}));
    }
    const std::int64_t end = m_shift + std::ssize(*content);
    m_arguments.addPlace(end, {container.wrapper, wrapper.frame.offset});
    m_shift = end - wrapper.frame.offset;
    return {};
}

Sequence* PacketSink::updateSequence(const Packet& packet, std::span<const ProtoField> parts, std::int64_t offset)
{
    bool isFirst = false;
    if (!m_latest || m_latest->id != packet.sequence) {
        auto known = m_sequences.find(packet.sequence);
        isFirst = known == m_sequences.end();
        m_latest = &(isFirst ? m_sequences.emplace(packet.sequence, Sequence{packet.sequence}).first : known)->second;
    }
    Sequence& sequence = *m_latest;
    if (packet.followsLoss && !isFirst) {
        warn(WarningKind::LostPackets, offset);
        sequence.isValid = false;
    }
    if (packet.clearsState) {
        m_arguments.interned().clear(sequence.id, offset, sequence.generation);
        sequence.defaults = {};
        sequence.sums.clear();
        sequence.isValid = true;
    }
    bool isSound = true;
    for (const ProtoField& part : parts) {
        if (part.number == PacketField::Defaults)
            sequence.defaults = defaultsOf(part.bytes);
        else if (part.number == PacketField::Interned)
            isSound &= m_arguments.interned().add(part.bytes, sequence.id, offset, sequence.generation);
        else if (part.number == PacketField::Snapshot)
            isSound &= m_declarations.clocks.addSnapshot(part.bytes, sequence.clocks);
    }
    if (isSound && (sequence.isValid || !packet.needsState)) [[likely]]
        return &sequence;
    warn(WarningKind::SkippedEvent, offset);
    return nullptr;
}

[[gnu::always_inline]] inline Nanos PacketSink::timeOf(const Packet& packet, Sequence& sequence, bool isNeeded)
{
    if (!packet.hasTimestamp)
        return noTime;
    const std::uint32_t named = packet.clock != 0 ? packet.clock : sequence.defaults.clock;
    const std::uint32_t clock = named != 0 ? named : bootClock;
    Nanos time = noTime;
    if (isNeeded && sequence.clocks.isPlain(clock) && m_declarations.clocks.isPrimary(clock)) [[likely]] {
        time = packet.timestamp <= TraceBuilder::latestTime ? static_cast<Nanos>(packet.timestamp) : noTime;
    } else { // Any timestamp advances an incremental clock.
        const auto reading = sequence.clocks.read(clock, packet.timestamp);
        time = reading && isNeeded ? m_declarations.clocks.traceTime(*reading).value_or(noTime) : noTime;
    }
    m_lastTime = std::max(m_lastTime, time);
    return time;
}

void PacketSink::addContent(const Packet& packet, const PacketBatch& batch, Sequence& sequence, std::int64_t offset)
{
    const Nanos time =
        timeOf(packet, sequence, packet.type != EventType::None || std::ranges::any_of(batch.parts(packet), isOfGpu));
    const auto withTime = [&](auto add) {
        if (time == noTime)
            return warn(WarningKind::InvalidTime, offset);
        add(EventSink::Timed{packet, sequence, time, offset});
    };
    for (const ProtoField& part : batch.parts(packet)) {
        if (part.number == PacketField::Descriptor) {
            if (!m_declarations.descriptors.add(part.bytes, machineOf(sequence.id)))
                warn(WarningKind::SkippedEvent, offset);
        } else if (part.number == PacketField::RenderStage) {
            withTime([&](const EventSink::Timed& timed) { m_events.addRenderStage(timed, part.bytes); });
        } else if (part.number == PacketField::GpuCounters && fieldOf(part.bytes, 2).number == 0) { // Only names.
            m_events.addGpuCounters({packet, sequence, 0, offset}, part.bytes);
        } else if (part.number == PacketField::GpuCounters) {
            withTime([&](const EventSink::Timed& timed) { m_events.addGpuCounters(timed, part.bytes); });
        } else if (part.number == PacketField::Statistics) {
            if (hasLostChunks(part.bytes) && !std::exchange(m_hasFullBuffer, true))
                warn(WarningKind::LostPackets, offset);
        } else if (!isHousekeeping(part.number)) {
            warn(WarningKind::UnsupportedEvent, offset);
        }
    }
    if (packet.type != EventType::None)
        addEvent(packet, batch, sequence, time, offset);
}

inline void PacketSink::addEvent(const Packet& packet, const PacketBatch& batch, Sequence& sequence, Nanos time,
                                 std::int64_t offset)
{
    if (packet.type == EventType::Unsupported || time == noTime) [[unlikely]]
        return warn(packet.type == EventType::Unsupported ? WarningKind::UnsupportedEvent : WarningKind::InvalidTime,
                    offset);
    m_events.addTrackEvent({packet, sequence, time, offset}, batch);
}

Status PacketSink::checkLimits() const
{
    const QString& path = m_file.name();
    OPLENS_TRY(m_task.check());
    OPLENS_TRY(checkTrackCount(path, m_builder.catalogue()));
    if (m_builder.isFull())
        return tooMany(path, noSlice, Tr::tr("slices"));
    const std::int64_t used = m_events.memoryBytes() + m_arguments.memoryBytes() + m_declarations.clocks.memoryBytes()
                            + m_declarations.descriptors.memoryBytes()
                            + static_cast<std::int64_t>(m_sequences.size() * 2 * sizeof(Sequence));
    return checkMemory(path, used, m_shareRead, m_options.memoryBudget);
}

} // namespace oplens::perfetto
