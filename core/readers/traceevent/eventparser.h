#pragma once

#include "core/base/intervals.h"
#include "core/base/stringpool.h"

#include <array>
#include <limits>
#include <span>

namespace oplens::traceevent {

/// One event, with only the fields that the model keeps.
struct RawEvent {
    static constexpr Nanos noTime = std::numeric_limits<Nanos>::min();

    Nanos time = noTime;
    Nanos duration = noTime;
    std::uint64_t id = 0; ///< Of a flow or an asynchronous span; for a slice, its correlation.
    std::uint32_t offset = 0; ///< In the parsed text.
    // Ids in the parser's own keys().
    StringId label = 0; ///< Category and name.
    StringId track = 0; ///< Process and thread.
    StringId signature = 0; ///< Shapes, data types and values.
    // Its stretch of arguments(), which are kept only where they are the event's whole content.
    std::uint32_t firstArgument = 0;
    std::uint32_t argumentCount = 0;
    char phase = '\0';
    bool hasId = false;
    bool bindsToEnclosing = false;
    bool isUnfinished = false;
};

struct RawArgument {
    std::string_view name;
    std::string_view value;
};

/// Turns JSON into RawEvents with simdjson. Each thread has its own, and none needs a lock: texts become ids in the
/// parser's own pool, so that only a text's first use has to reach the shared one.
class EventParser {
public:
    EventParser();
    ~EventParser();

    /// Parses `json`, which must be exactly one array of objects, followed by Chunk::padding readable bytes.
    /// The results last until the next call, or until `json` changes.
    bool parse(std::string_view json);

    const std::vector<RawEvent>& events() const { return m_events; }
    std::span<const RawArgument> arguments(const RawEvent& event) const
    {
        return std::span(m_arguments).subspan(event.firstArgument, event.argumentCount);
    }

    /// The parts of a key, in the order that RawEvent gives.
    std::array<std::string_view, 3> keyParts(StringId key) const;
    std::size_t keyCount() const { return m_keys.size(); }

    /// Whether any event had an argument that only MindSpore's timeline files have.
    bool sawMindSporeArguments() const { return m_sawMindSporeArguments; }

    /// The instruction set that simdjson chose for this processor.
    static std::string instructionSet();

private:
    class Reader;

    std::unique_ptr<Reader> m_reader;
    StringPool m_keys;
    std::vector<RawEvent> m_events;
    std::vector<RawArgument> m_arguments;
    bool m_sawMindSporeArguments = false;
};

} // namespace oplens::traceevent
