#include "core/import/formats/perfetto/packetbatch.h"

#include "core/import/dialects/dialects.h"

namespace oplens::perfetto {
namespace {

/// A field of two bytes takes many more once it is decoded.
constexpr std::size_t mostFieldsInPacket = 1 << 20;

template <typename Entry>
std::uint32_t countOf(const std::vector<Entry>& entries)
{
    return static_cast<std::uint32_t>(entries.size());
}

/// The rules match a name as it lies in JSON, with its closing quote.
using QuotedName = std::array<char, 16>;

template <typename Word>
std::pair<std::uint64_t, std::uint64_t> endsOf(std::string_view name)
{
    std::pair<Word, Word> ends;
    std::memcpy(&ends.first, name.data(), sizeof(Word));
    std::memcpy(&ends.second, name.data() + name.size() - sizeof(Word), sizeof(Word));
    return ends;
}

} // namespace

const ArgumentRule* ruleOfArgument(std::string_view name)
{
    static const traceevent::ParseRules& rules = traceevent::Dialects::known().parseRules();
    QuotedName quoted{};
    if (name.size() >= quoted.size())
        return nullptr;
    quoted[name.copy(quoted.data(), name.size())] = '"';
    return rules.find(quoted.data());
}

// Flattened, so that the readers of the nested messages live in registers.
[[gnu::flatten]] void PacketBatch::decode(std::span<const Frame> frames)
{
    m_packets.clear();
    m_parts.clear();
    m_annotations.clear();
    for (const Frame& frame : frames) {
        Packet& packet = m_packets.emplace_back(frame);
        if (!decodePacket(packet))
            packet.frame.state = Frame::Damaged;
    }
}

inline bool PacketBatch::addPart(const ProtoField& field, const Packet& packet)
{
    if (m_parts.size() - packet.firstPart >= mostFieldsInPacket)
        return false;
    m_parts.emplace_back().number = field.number; // A whole copy would stall.
    m_parts.back().integer = field.integer;
    m_parts.back().bytes = {field.bytes.data(), field.bytes.size()};
    return true;
}

inline bool PacketBatch::decodePacket(Packet& packet)
{
    std::string_view event;
    std::uint64_t machine = 0;
    bool isSound = true;
    packet.firstPart = countOf(m_parts);
    packet.firstAnnotation = countOf(m_annotations);
    const auto fault = forEachField(packet.frame.content, [&](const ProtoField& field) {
        if (field.hasBytes()) {
            if (field.number == PacketField::Event)
                event = field.bytes;
            else
                isSound &= addPart(field, packet);
        } else if (field.number == PacketField::Timestamp) {
            packet.timestamp = field.integer;
            packet.hasTimestamp = true;
        } else if (field.number == PacketField::Sequence) {
            packet.sequence = field.integer;
        } else if (field.number == PacketField::Flags) {
            packet.clearsState |= (field.integer & 1) != 0;
            packet.needsState = (field.integer & 2) != 0;
        } else if (field.number == PacketField::Clock) {
            packet.clock = static_cast<std::uint32_t>(field.integer);
        } else if (field.number == PacketField::Cleared) {
            packet.clearsState |= field.integer != 0;
        } else if (field.number == PacketField::FollowsLoss) {
            packet.followsLoss = field.integer != 0;
        } else if (field.number == PacketField::Machine) {
            machine = field.integer;
        }
    });
    packet.sequence = sequenceId(machine, packet.sequence);
    packet.firstEventPart = countOf(m_parts);
    isSound = isSound && !fault && (event.data() == nullptr || decodeEvent(event, packet));
    packet.endOfParts = countOf(m_parts);
    packet.endOfAnnotations = countOf(m_annotations);
    return isSound;
}

inline bool PacketBatch::decodeEvent(std::string_view message, Packet& packet)
{
    bool isSound = true;
    packet.type = EventType::Unsupported;
    const auto fault = forEachField(message, [&](const ProtoField& field) {
        if (field.number == EventField::Annotation) {
            packet.hasArguments = true;
            isSound = isSound && m_annotations.size() - packet.firstAnnotation < mostFieldsInPacket
                   && decodeAnnotation(field.bytes);
        } else if (field.number == EventField::Type) {
            const bool isKnown = field.integer > 0 && field.integer < static_cast<unsigned>(EventType::Unsupported);
            packet.type = isKnown ? static_cast<EventType>(field.integer) : EventType::Unsupported;
        } else if (field.number == EventField::Track) {
            packet.track = field.integer;
            packet.hasTrack = true;
        } else if (field.number == EventField::NameId) {
            packet.nameId = field.integer;
        } else if (field.number == EventField::Name) {
            packet.name = field.bytes;
        } else if (!packet.hasCategory
                   && field.number == (field.hasBytes() ? EventField::Category : EventField::CategoryId)) {
            packet.categoryId = field.integer;
            packet.category = field.bytes;
            packet.hasCategory = true;
        } else {
            packet.hasCategory |= field.number == EventField::CategoryId; // Packed, so later ones must follow these.
            isSound &= addPart(field, packet);
        }
    });
    return isSound && !fault;
}

inline const ArgumentRule* PacketBatch::recentRuleOf(std::string_view name)
{
    if (name.size() < sizeof(std::uint32_t) || name.size() >= sizeof(QuotedName))
        return ruleOfArgument(name);
    const auto [first, last] =
        name.size() < sizeof(std::uint64_t) ? endsOf<std::uint32_t>(name) : endsOf<std::uint64_t>(name);
    RuledName& recent = m_recentNames[((first + 3 * last) * 0x9e3779b97f4a7c15 >> 48) % m_recentNames.size()];
    if (recent.first != first || recent.last != last || recent.size != name.size()) [[unlikely]]
        recent = {first, last, name.size(), ruleOfArgument(name)};
    return recent.rule;
}

inline bool PacketBatch::decodeAnnotation(std::string_view message)
{
    // The usual form begins with a small id for a name. Its value is read only if that name turns out to matter.
    constexpr char nameIdTag = AnnotationField::NameId << 3;
    if (message.size() >= 2 && message[0] == nameIdTag && static_cast<unsigned char>(message[1]) < 0x80) {
        m_annotations.push_back({message, static_cast<unsigned char>(message[1])});
        return true;
    }
    Annotation annotation{message};
    const auto fault = forEachField(message, [&](const ProtoField& field) {
        if (field.number == AnnotationField::NameId)
            annotation.nameId = field.integer;
        else if (field.number == AnnotationField::Name)
            annotation.rule = recentRuleOf(field.bytes);
    });
    if (annotation.nameId != 0 || annotation.rule)
        m_annotations.push_back(annotation);
    return !fault;
}

} // namespace oplens::perfetto
