#pragma once

#include "core/import/formats/perfetto/fields.h"
#include "core/import/formats/perfetto/framing.h"
#include "core/import/formats/traceevent/parserules.h"

#include <span>

namespace oplens::perfetto {

using ArgumentRule = traceevent::ParseRules::Key;

/// What the dialects need an argument of this name for. Null for most.
const ArgumentRule* ruleOfArgument(std::string_view name);

enum class EventType : std::uint8_t { None, Begin, End, Instant, Counter, Unsupported };

/// An argument that a rule asks for, or whose name is interned, so that only its sequence can tell.
struct Annotation {
    std::string_view message;
    std::uint64_t nameId = 0;
    const ArgumentRule* rule = nullptr;
};

/// The fields that nearly every packet has. Its batch holds the others.
struct Packet {
    explicit Packet(const Frame& framed)
        : frame(framed)
    {
    }

    Frame frame;
    std::uint64_t timestamp = 0;
    SequenceId sequence = 0;
    std::uint32_t clock = 0; ///< 0 if it names none.
    bool hasTimestamp = false;
    bool clearsState = false;
    bool needsState = false;
    bool followsLoss = false;

    // Its track event.
    std::uint64_t track = 0;
    std::uint64_t nameId = 0;
    std::uint64_t categoryId = 0;
    std::string_view name = {};
    std::string_view category = {}; ///< The first one.
    EventType type = EventType::None;
    bool hasTrack = false;
    bool hasCategory = false;
    bool hasArguments = false;

    // Its stretches of the batch's lists.
    std::uint32_t firstPart = 0;
    std::uint32_t firstEventPart = 0;
    std::uint32_t endOfParts = 0;
    std::uint32_t firstAnnotation = 0;
    std::uint32_t endOfAnnotations = 0;
};

/// Decodes packets as far as that needs no sequence's state, so that any thread can. It points into their bytes.
class PacketBatch {
public:
    /// Replaces the packets. One that does not parse is marked as damaged.
    void decode(std::span<const Frame> frames);

    const std::vector<Packet>& packets() const { return m_packets; }
    /// The messages in a packet, apart from its track event.
    std::span<const ProtoField> parts(const Packet& packet) const
    {
        return {m_parts.data() + packet.firstPart, m_parts.data() + packet.firstEventPart};
    }
    std::span<const ProtoField> eventParts(const Packet& packet) const
    {
        return {m_parts.data() + packet.firstEventPart, m_parts.data() + packet.endOfParts};
    }
    std::span<const Annotation> annotations(const Packet& packet) const
    {
        return {m_annotations.data() + packet.firstAnnotation, m_annotations.data() + packet.endOfAnnotations};
    }

private:
    bool decodePacket(Packet& packet);
    bool decodeEvent(std::string_view message, Packet& packet);
    bool decodeAnnotation(std::string_view message);
    bool addPart(const ProtoField& field, const Packet& packet);
    const ArgumentRule* recentRuleOf(std::string_view name);

    /// A name that can have a rule is short, so its two ends and its size tell it.
    struct RuledName {
        std::uint64_t first = 0;
        std::uint64_t last = 0;
        std::size_t size = 0;
        const ArgumentRule* rule = nullptr;
    };

    std::array<RuledName, 256> m_recentNames;
    std::vector<Packet> m_packets;
    std::vector<ProtoField> m_parts;
    std::vector<Annotation> m_annotations;
};

} // namespace oplens::perfetto
