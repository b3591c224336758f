#include "core/readers/traceevent/eventparser.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/readers/traceevent/chunkreader.h"
#include "core/readers/traceevent/recentkeys.h"

#include <simdjson.h>

#include <cstring>

namespace oplens::traceevent {
namespace {

namespace ondemand = simdjson::ondemand;

static_assert(Chunk::padding > simdjson::SIMDJSON_PADDING);

constexpr int microsecondDigits = 3;

/// Compares a key where it lies. The closing quote is part of `quoted`, so that no length is needed.
inline bool isKey(const char* key, std::string_view quoted)
{
    return std::memcmp(key, quoted.data(), quoted.size()) == 0;
}

inline std::uint64_t numberOrHash(std::string_view id)
{
    const auto number = parseScaled(id, 0);
    return number ? static_cast<std::uint64_t>(*number) : std::hash<std::string_view>()(id);
}

} // namespace

class EventParser::Reader {
public:
    explicit Reader(EventParser& owner)
        : m_owner(owner)
        , m_keys(owner.m_keys)
    {
    }

    bool parse(std::string_view json)
    {
        m_hasEscapes = json.find('\\') != std::string_view::npos;
        ondemand::document document;
        ondemand::array array;
        m_failed = m_parser.iterate(json, json.size() + simdjson::SIMDJSON_PADDING).get(document)
                || document.get_array().get(array);
        if (m_failed)
            return false;
        for (auto element : array) {
            ondemand::value value;
            if (element.get(value))
                return false;
            RawEvent& event = m_owner.m_events.emplace_back();
            event.offset = static_cast<std::uint32_t>(value.raw_json_token().data() - json.data());
            if (ondemand::object object; value.get_object().get(object) || !readEvent(object, event))
                return false;
        }
        return document.current_location().error() == simdjson::OUT_OF_BOUNDS; // Nothing may follow the array.
    }

private:
    struct Texts {
        std::string_view name, category, process, thread, id, scope, correlation, shapes, dataTypes, values;
    };

    /// Calls `visit(key, value)` for each member. `key` points behind the opening quote.
    template <typename Visitor>
    void forEachMember(ondemand::object& object, Visitor visit)
    {
        for (auto member : object) {
            ondemand::field field;
            m_failed = std::move(member).get(field) != simdjson::SUCCESS;
            if (!m_failed)
                visit(field.key().raw(), field.value());
            if (m_failed)
                return;
        }
    }

    /// A string's content, or any other value as it is written.
    std::string_view text(ondemand::value& value)
    {
        const std::string_view token = trimmedRight(value.raw_json_token());
        if (!token.starts_with('"'))
            return token.starts_with('[') || token.starts_with('{') ? nestedText(value) : token;
        std::string_view content = token.substr(1, token.size() - 2);
        if (m_hasEscapes && content.find('\\') != std::string_view::npos)
            m_failed = value.get_string().get(content) != simdjson::SUCCESS;
        return content;
    }

    std::string_view nestedText(ondemand::value& value)
    {
        std::string_view json;
        m_failed = simdjson::to_json_string(value).get(json) != simdjson::SUCCESS;
        return trimmedRight(json);
    }

    Nanos time(ondemand::value& value)
    {
        return parseScaled(trimmed(text(value)), microsecondDigits).value_or(RawEvent::noTime);
    }

    [[gnu::flatten]] bool readEvent(ondemand::object& object, RawEvent& event)
    {
        Texts texts;
        forEachMember(object, [&](const char* key, ondemand::value& value) {
            if (isKey(key, "ph\"")) {
                const std::string_view phase = text(value);
                event.phase = phase.size() == 1 ? phase[0] : '?';
            } else if (isKey(key, "cat\"")) {
                texts.category = text(value);
            } else if (isKey(key, "name\"")) {
                texts.name = text(value);
            } else if (isKey(key, "pid\"")) {
                texts.process = text(value);
            } else if (isKey(key, "tid\"")) {
                texts.thread = text(value);
            } else if (isKey(key, "ts\"")) {
                event.time = time(value);
            } else if (isKey(key, "dur\"")) {
                event.duration = time(value);
            } else if (isKey(key, "args\"")) {
                readKnownArguments(value, event, texts);
            } else if (isKey(key, "id\"") || isKey(key, "id2\"")) {
                texts.id = text(value);
            } else if (isKey(key, "bp\"")) {
                event.bindsToEnclosing = text(value) == "e";
            } else if (isKey(key, "scope\"")) {
                texts.scope = text(value);
            }
        });
        if (!m_failed && (event.phase == 'M' || event.phase == 'C' || texts.name == "[memory]"))
            readAllArguments(object, event);

        const std::string_view id = event.phase == 'X' || event.phase == 'B' ? texts.correlation : texts.id;
        event.hasId = !id.empty();
        if (event.hasId)
            event.id = numberOrHash(id) + (texts.scope.empty() ? 0 : std::hash<std::string_view>()(texts.scope));
        event.label = m_keys.idOf({texts.category, texts.name, event.phase == 'C' ? texts.id : std::string_view()});
        event.track = m_keys.idOf({texts.process, texts.thread, {}});
        if (!texts.shapes.empty())
            event.signature = m_keys.idOf({texts.shapes, texts.dataTypes, texts.values});
        return !m_failed;
    }

    void readKnownArguments(ondemand::value& arguments, RawEvent& event, Texts& texts)
    {
        ondemand::object object;
        if (arguments.get_object().get(object))
            return;
        forEachMember(object, [&](const char* key, ondemand::value& value) {
            if (isKey(key, "correlation\""))
                texts.correlation = text(value);
            else if (isKey(key, "Input Dims\"") || isKey(key, "Input dims\""))
                texts.shapes = text(value);
            else if (isKey(key, "Input type\""))
                texts.dataTypes = text(value);
            else if (isKey(key, "Concrete Inputs\""))
                texts.values = text(value);
            else if (isKey(key, "finished\""))
                event.isUnfinished = text(value) == "false";
            else if (isKey(key, "fullname\""))
                m_owner.m_sawMindSporeArguments = true;
        });
    }

    /// A second pass, since the arguments may come before the phase that makes them matter.
    [[gnu::noinline]] void readAllArguments(ondemand::object& object, RawEvent& event)
    {
        auto& all = m_owner.m_arguments;
        event.firstArgument = static_cast<std::uint32_t>(all.size());
        m_failed = object.reset().error() != simdjson::SUCCESS;
        forEachMember(object, [&](const char* outerKey, ondemand::value& outer) {
            if (ondemand::object arguments; isKey(outerKey, "args\"") && !outer.get_object().get(arguments)) {
                forEachMember(arguments, [&](const char* key, ondemand::value& value) {
                    const std::string_view quoted = trimmedRight(std::string_view(key, value.raw_json_token().data()));
                    all.push_back({quoted.substr(0, quoted.rfind('"')), text(value)});
                });
            }
        });
        event.argumentCount = static_cast<std::uint32_t>(all.size()) - event.firstArgument;
    }

    EventParser& m_owner;
    ondemand::parser m_parser;
    RecentKeys m_keys;
    bool m_hasEscapes = false;
    bool m_failed = false;
};

EventParser::EventParser()
    : m_reader(std::make_unique<Reader>(*this))
{
}

EventParser::~EventParser() = default;

bool EventParser::parse(std::string_view json)
{
    m_events.clear();
    m_arguments.clear();
    return m_reader->parse(json);
}

std::array<std::string_view, 3> EventParser::keyParts(StringId key) const
{
    const auto parts = split(m_keys[key], RecentKeys::separator);
    return {parts[0], parts[1], parts[2]};
}

std::string EventParser::instructionSet()
{
    return simdjson::get_active_implementation()->name();
}

} // namespace oplens::traceevent
