#pragma once

#include "core/base/decimal.h"
#include "core/base/intervals.h"
#include "core/import/formats/traceevent/parserules.h"
#include "core/import/formats/traceevent/recentkeys.h"
#include "core/import/json/jsontokens.h"

#include <array>
#include <limits>
#include <span>

namespace oplens::traceevent {

/// One event, with only the fields that the model keeps.
struct RawEvent {
    static constexpr Nanos noTime = std::numeric_limits<Nanos>::min();

    /// The third part of the label of an event whose name has been shortened.
    static constexpr std::string_view shortenedMark = "shortened";

    Nanos time = noTime;
    Nanos duration = noTime;
    std::uint64_t id = 0; ///< Of a flow or an asynchronous span; for a slice, its correlation.
    std::uint32_t offset = 0; ///< In the parsed text.
    // Ids in the parser's own keys().
    StringId label = 0; ///< Category and name.
    StringId track = 0; ///< Process and thread.
    StringId signature = 0; ///< Shapes, data types and values.
    // Its stretch of arguments(), which are kept only where they are the event's whole content, or give it its meaning.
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

class EventArguments : public std::span<const RawArgument> {
public:
    /// Empty if there is none of this name.
    std::string_view text(std::string_view name) const
    {
        const auto found = std::ranges::find(*this, name, &RawArgument::name);
        return found == end() ? std::string_view() : found->value;
    }
    std::optional<std::int64_t> integer(std::string_view name) const { return parseInteger(text(name)); }
};

/// Turns JSON into RawEvents. Each thread has its own, and none needs a lock: texts become ids in the
/// parser's own pool, so that only a text's first use has to reach the shared one.
class EventParser {
public:
    explicit EventParser(const ParseRules& rules)
        : m_rules(rules)
    {
    }

    /// Parses `text`, which must be exactly one array of objects, followed by Chunk::padding spaces.
    /// The results last until the next call, or until `text` changes.
    bool parse(std::string_view text);

    const std::vector<RawEvent>& events() const { return m_events; }
    EventArguments arguments(const RawEvent& event) const
    {
        return {std::span(m_arguments).subspan(event.firstArgument, event.argumentCount)};
    }

    /// The parts of a key, in the order that RawEvent gives.
    KeyParts keyParts(StringId key) const;
    std::size_t keyCount() const { return m_keys.size(); }
    std::size_t keyBytes() const { return m_keys.memoryBytes(); }

    /// The subject of the latest ParseRules::Mark that any event had.
    std::string_view mark() const { return m_mark; }

private:
    struct KnownArguments;

    void readArguments(JsonCursor& json, KnownArguments& known);
    bool readEvent(JsonCursor& json, RawEvent& event);
    bool readAllArguments(JsonCursor json, RawEvent& event);

    const ParseRules& m_rules;
    JsonTokens m_tokens;
    StringPool m_keys;
    RecentKeys m_recentKeys{m_keys};
    std::vector<RawEvent> m_events;
    std::vector<RawArgument> m_arguments;
    std::string_view m_mark;
};

} // namespace oplens::traceevent
