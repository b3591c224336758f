#include "core/import/formats/traceevent/eventparser.h"

#include "core/import/dialects/paddle/paddledialect.h"

#include <cstring>

namespace oplens::traceevent {
namespace {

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

inline Nanos timeOf(std::string_view microseconds)
{
    if (const auto time = parseScaled(microseconds, 3)) [[likely]]
        return *time;
    return parseScaled(trimmed(microseconds), 3).value_or(RawEvent::noTime);
}

/// Most arguments are ruled out by their first letter.
constexpr auto startsKnownKey = [] {
    std::array<bool, 256> starts{};
    for (const char first : std::string_view("cICfTohsklgmB"))
        starts[static_cast<unsigned char>(first)] = true;
    return starts;
}();

} // namespace

struct KnownArguments {
    std::string_view correlation;
    std::string_view collective = {};
    KeyParts signature;
    bool isUnfinished = false;
    bool isMindSpore = false;
    bool needsAll = false; ///< ONNX Runtime's, rocprof's, or a Triton kernel with its FLOPs.
    bool mayBeXla = false;

    void read(JsonCursor& json)
    {
        json.forEachMember([&](const char* key) {
            if (!startsKnownKey[static_cast<unsigned char>(key[0])]) [[likely]]
                return json.skip();
            if (isKey(key, "correlation\"") || isKey(key, "correlation id\""))
                correlation = json.text();
            else if (isKey(key, "Input Dims\"") || isKey(key, "Input dims\""))
                signature[0] = json.text();
            else if (isKey(key, "Input type\""))
                signature[1] = json.text();
            else if (isKey(key, "Concrete Inputs\"") || isKey(key, "Task Type\""))
                signature[2] = json.text();
            else if (isKey(key, "Collective name\""))
                collective = json.text();
            else if (isKey(key, "finished\""))
                isUnfinished = json.text() == "false";
            else if (isKey(key, "fullname\""))
                isMindSpore = !json.text().empty();
            else {
                needsAll |= isKey(key, "op_name\"") || isKey(key, "kernel_flop\"") || isKey(key, "BeginNs\"");
                mayBeXla |= isKey(key, "hlo_op\"") || isKey(key, "step_num\"") || isKey(key, "correlation_id\"")
                         || isKey(key, "long_name\"") || isKey(key, "group_id\"") || isKey(key, "step_name\"")
                         || isKey(key, "hlo_category\"") || isKey(key, "kernel_details\"")
                         || isKey(key, "memcpy_details\"");
                json.skip();
            }
        });
    }
};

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
        if (isKey(key, "ph\"")) {
            const std::string_view phase = json.text();
            event.phase = phase.size() == 1 ? phase[0] : '?';
        } else if (isKey(key, "cat\"")) {
            category = json.text();
        } else if (isKey(key, "name\"")) {
            name = json.text();
        } else if (isKey(key, "pid\"")) {
            process = json.text();
        } else if (isKey(key, "tid\"")) {
            thread = json.text();
        } else if (isKey(key, "ts\"")) {
            event.time = timeOf(json.text());
        } else if (isKey(key, "dur\"")) {
            event.duration = timeOf(json.text());
        } else if (isKey(key, "args\"") && json.peek() == '{') {
            arguments = json;
            known.read(json);
        } else if (isKey(key, "id\"") || isKey(key, "id2\"")) {
            id = json.text();
        } else if (isKey(key, "bp\"")) {
            event.bindsToEnclosing = json.text() == "e";
        } else if (isKey(key, "scope\"")) {
            scope = json.text();
        } else if (isKey(key, "oplens\"")) {
            meaning = json.text();
        } else if (isKey(key, "oplens_launch\"")) {
            launch = json.text();
        } else {
            json.skip();
        }
    });
    if (!meaning.empty()) [[unlikely]] // Its arguments are in the terms of whoever recorded it first.
        known = {.correlation = launch, .signature = {meaning}, .isUnfinished = known.isUnfinished};
    if (!known.collective.empty() && name == "record_param_comms")
        known.signature[2] = known.collective;

    if (name.ends_with("s]") && meaning.empty()) [[unlikely]] { // Else each call would have a label of its own.
        if (const std::string_view shortened = paddleName(name, category); !shortened.empty())
            std::tie(name, meaning) = std::pair(shortened, RawEvent::paddleMark);
    }

    // A second pass, since the arguments may come before the phase that makes them matter.
    const bool needsAllArguments =
        arguments
        && (event.phase == 'M' || event.phase == 'C' || name == "[memory]" || name == "[OutOfMemory]" || known.needsAll
            || (known.mayBeXla && category.empty()) || (category == "Op" && meaning.empty()));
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
    m_sawMindSporeArguments |= known.isMindSpore;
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
    const auto parts = split(m_keys[key], RecentKeys::separator);
    return {parts[0], parts[1], parts[2]};
}

} // namespace oplens::traceevent
