#include "core/import/formats/traceevent/eventparser.h"

namespace oplens::traceevent {
namespace {

inline bool isKey(const char* key, QuotedKey wanted)
{
    return wanted.isAt(key);
}

inline std::uint64_t numberOrHash(std::string_view id)
{
    const auto number = parseScaled(id, 0);
    return number ? static_cast<std::uint64_t>(*number) : std::hash<std::string_view>()(id);
}

inline Nanos timeOf(std::string_view microseconds)
{
    if (const auto time = parseScaled(microseconds, 3)) [[likely]]
        return *time;
    return parseScaled(trimmed(microseconds), 3).value_or(RawEvent::noTime);
}

} // namespace

struct EventParser::KnownArguments {
    KeyParts signature = {};
    std::string_view correlation = {};
    std::string_view ownValues = {};
    const ParseRules::Key* ownValuesKey = nullptr; ///< They count only for the event that it names.
    bool isUnfinished = false;
    bool needsAll = false;
};

inline void EventParser::readArguments(JsonCursor& json, KnownArguments& known)
{
    json.forEachMember([&](const char* key) {
        const ParseRules::Key* rule = m_rules.find(key);
        if (!rule || rule->use == ParseRules::KeepAll) [[likely]] {
            known.needsAll |= rule != nullptr;
            return json.skip();
        }
        const std::string_view text = json.text();
        if (rule->use == ParseRules::Correlation)
            known.correlation = text;
        else if (rule->use == ParseRules::Finished)
            known.isUnfinished = text == "false";
        else if (rule->use == ParseRules::Mark)
            m_mark = text.empty() ? m_mark : rule->subject;
        else if (rule->subject.empty())
            known.signature[rule->use] = text;
        else if (!text.empty())
            std::tie(known.ownValues, known.ownValuesKey) = std::pair(text, rule);
    });
}

// Flattened, so that the cursor lives in registers.
[[gnu::flatten]] bool EventParser::parse(std::string_view text)
{
    m_events.clear();
    m_arguments.clear();
    if (!m_tokens.index(text))
        return false;
    JsonCursor json(m_tokens, text);
    if (!json.take('['))
        return false;
    do {
        if (!readEvent(json, m_events.emplace_back()))
            return false;
    } while (json.take(','));
    return json.take(']') && json.isAtEnd();
}

inline bool EventParser::readEvent(JsonCursor& json, RawEvent& event)
{
    std::string_view name;
    std::string_view category;
    std::string_view process;
    std::string_view thread;
    std::string_view id;
    std::string_view scope;
    std::string_view meaning; // Of a slice that Oplens has exported.
    std::string_view launch;
    KnownArguments known;
    std::optional<JsonCursor> arguments;
    event.offset = json.offset();
    json.forEachMember([&](const char* key) {
        if (isKey(key, "ph")) {
            const std::string_view phase = json.text();
            event.phase = phase.size() == 1 ? phase[0] : '?';
        } else if (isKey(key, "cat")) {
            category = json.text();
        } else if (isKey(key, "name")) {
            name = json.text();
        } else if (isKey(key, "pid")) {
            process = json.text();
        } else if (isKey(key, "tid")) {
            thread = json.text();
        } else if (isKey(key, "ts")) {
            event.time = timeOf(json.text());
        } else if (isKey(key, "dur")) {
            event.duration = timeOf(json.text());
        } else if (isKey(key, "args") && json.peek() == '{') {
            arguments = json;
            readArguments(json, known);
        } else if (isKey(key, "id") || isKey(key, "id2")) {
            id = json.text();
        } else if (isKey(key, "bp")) {
            event.bindsToEnclosing = json.text() == "e";
        } else if (isKey(key, "scope")) {
            scope = json.text();
        } else if (isKey(key, "oplens")) {
            meaning = json.text();
        } else if (isKey(key, "oplens_launch")) {
            launch = json.text();
        } else {
            json.skip();
        }
    });
    if (!meaning.empty()) [[unlikely]] // Its arguments are in the terms of whoever recorded it first.
        known = {.signature = {meaning}, .correlation = launch, .isUnfinished = known.isUnfinished};
    if (known.ownValuesKey && name == known.ownValuesKey->subject)
        known.signature[ParseRules::Values] = known.ownValues;
    for (const ParseRules::Shortener shorten : m_rules.shortenersOf(name)) {
        if (const std::string_view shortened = meaning.empty() ? shorten(name, category) : ""; !shortened.empty())
            std::tie(name, meaning) = std::pair(shortened, RawEvent::shortenedMark);
    }

    // A second pass, since the arguments may come before the phase that makes them matter.
    const bool needsAllArguments = arguments && (event.phase == 'M' || event.phase == 'C' || known.needsAll);
    if (json.hasFailed() || (needsAllArguments && !readAllArguments(*arguments, event)))
        return false;

    const std::string_view link = event.phase == 'X' || event.phase == 'B' ? known.correlation : id;
    event.hasId = !link.empty();
    if (event.hasId)
        event.id = numberOrHash(link) + (scope.empty() ? 0 : std::hash<std::string_view>()(scope));
    if (link.starts_with('{') && link.find("\"local\"") != std::string_view::npos) // An `id2` of one process.
        event.id += std::hash<std::string_view>()(process);
    event.label = m_recentKeys.idOf({category, name, event.phase == 'C' ? id : meaning});
    event.track = m_recentKeys.idOf({process, thread, {}});
    if (!known.signature[0].empty() || !known.signature[2].empty())
        event.signature = m_recentKeys.idOf(known.signature);
    event.isUnfinished = known.isUnfinished;
    return true;
}

[[gnu::noinline]] bool EventParser::readAllArguments(JsonCursor json, RawEvent& event)
{
    event.firstArgument = static_cast<std::uint32_t>(m_arguments.size());
    json.forEachMember([&](const char* key) {
        const std::string_view upToValue(key, json.position());
        m_arguments.push_back({upToValue.substr(0, upToValue.rfind('"')), json.text()});
    });
    event.argumentCount = static_cast<std::uint32_t>(m_arguments.size()) - event.firstArgument;
    return !json.hasFailed();
}

KeyParts EventParser::keyParts(StringId key) const
{
    const std::string_view joined = m_keys[key];
    const std::string_view first = beforeFirst(joined, RecentKeys::separator);
    return {first, beforeFirst(joined.substr(first.size() + 1), RecentKeys::separator),
            afterLast(joined, RecentKeys::separator)};
}

} // namespace oplens::traceevent
