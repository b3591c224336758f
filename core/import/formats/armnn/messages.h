#pragma once

#include "core/import/formats/armnn/directories.h"
#include "core/import/formats/armnn/wire.h"

namespace oplens::armnn {

using Guid = std::uint64_t;

struct LabelMessage {
    Guid guid;
    std::string_view text;
};

struct EntityMessage {
    Guid guid;
};

struct EventClassMessage {
    Guid guid;
    Guid name;
};

struct LinkMessage {
    std::uint32_t kind; ///< Its attribute says the same and more.
    Guid guid;
    Guid head;
    Guid tail;
    Guid attribute;
};

struct EventMessage {
    std::uint64_t time;
    std::uint64_t thread;
    Guid guid;
};

/// Where and why reading stopped before the end of a packet.
struct MessageFault {
    enum Kind { UnknownId, Cut };

    Kind kind;
    std::size_t position;
};

/// Calls `visit` with each message in the body of a timeline packet.
template <typename Visitor>
std::optional<MessageFault> forEachMessage(std::string_view body, TimelineLayout layout, Visitor visit)
{
    Fields fields(body);
    const auto guid = [&] { return fields.takeSized(layout.guidBytes); };
    const auto visitIfWhole = [&](const auto& message) {
        if (!fields.hasOverrun())
            visit(message);
    };
    while (!fields.isAtEnd()) {
        const std::size_t position = fields.position();
        switch (fields.take<std::uint32_t>()) {
        case 0:
            visitIfWhole(LabelMessage{guid(), fields.takeText()});
            break;
        case 1:
            visitIfWhole(EntityMessage{guid()});
            break;
        case 2:
            visitIfWhole(EventClassMessage{guid(), guid()});
            break;
        case 3:
            visitIfWhole(LinkMessage{fields.take<std::uint32_t>(), guid(), guid(), guid(), guid()});
            break;
        case 4:
            visitIfWhole(EventMessage{fields.take<std::uint64_t>(), fields.takeSized(layout.threadBytes), guid()});
            break;
        default:
            return MessageFault{MessageFault::UnknownId, position}; // Messages have no length to skip by.
        }
        if (fields.hasOverrun())
            return MessageFault{MessageFault::Cut, position};
    }
    return std::nullopt;
}

} // namespace oplens::armnn
