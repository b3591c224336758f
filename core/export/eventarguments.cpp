#include "core/export/eventarguments.h"

#include "core/base/escaping.h"
#include "core/base/sort.h"
#include "core/import/formats/traceevent/chunkreader.h"
#include "core/import/formats/traceevent/filearguments.h"
#include "core/import/formats/traceevent/parserules.h"
#include "core/import/json/jsontokens.h"

#include <QJsonValue>

#include <simdjson.h>

#include <numeric>

namespace oplens {
namespace {

/// Takes the arguments out of a stretch of a trace file. Numbers keep their recorded digits.
class ArgumentCutter {
public:
    /// Calls `take(index, members)` for the event at each of the rising `starts`, of which the first is 0.
    void cut(std::string text, std::span<const std::size_t> starts, const auto& take)
    {
        if (starts.back() >= text.size()) // The file could not be read that far again.
            return;
        // Only the end of the last event is not known, so all before it are indexed at once.
        const std::string ofLast(ofRepaired(text, starts.back()));
        const std::string_view whole = padded(text, starts.back());
        std::optional<traceevent::JsonCursor> json;
        if (m_tokens.index(whole))
            json.emplace(m_tokens, whole);
        for (std::size_t index = 0; index < starts.size(); ++index) {
            if (starts[index] == starts.back()) {
                take(index, ofLast);
                continue;
            }
            while (json && !json->hasFailed() && json->offset() < starts[index] && !json->isAtEnd())
                json->take(json->peek());
            const bool isThere = json && !json->hasFailed() && json->offset() == starts[index];
            const auto members = isThere ? ofEvent(*json) : std::nullopt;
            take(index, members ? *members : ofRepaired(whole, starts[index]));
        }
    }

private:
    static std::string_view padded(std::string& text, std::size_t size)
    {
        text.resize(size);
        return std::string_view(text.append(traceevent::Chunk::padding, ' ')).substr(0, size);
    }

    /// Nothing unless they are valid JSON. They last until the next call.
    std::optional<std::string_view> ofEvent(traceevent::JsonCursor& json, bool isChecked = true)
    {
        std::string_view object;
        json.forEachMember([&](const char* key) {
            if (object.empty() && traceevent::QuotedKey("args").isAt(key) && json.peek() == '{')
                object = json.text();
            else
                json.skip();
        });
        if (json.hasFailed())
            return std::nullopt;
        if (object.empty())
            return object;
        m_minified.resize(std::max(m_minified.size(), object.size() + simdjson::SIMDJSON_PADDING));
        std::size_t size = 0;
        if (simdjson::minify(object.data(), object.size(), m_minified.data(), size)
            || (isChecked && m_checker.parse(m_minified.data(), size, /*realloc_if_needed*/ false).error()))
            return std::nullopt;
        return std::string_view(m_minified).substr(1, size - 2);
    }

    std::string_view ofRepaired(std::string_view text, std::size_t start)
    {
        std::string repaired;
        traceevent::scanValue(text, start, &repaired);
        const std::string_view event = padded(repaired, repaired.size());
        if (!m_repairedTokens.index(event))
            return {};
        traceevent::JsonCursor json(m_repairedTokens, event);
        return ofEvent(json, /*isChecked*/ false).value_or(""); // The checker would refuse very large numbers.
    }

    traceevent::JsonTokens m_tokens;
    traceevent::JsonTokens m_repairedTokens;
    simdjson::dom::parser m_checker;
    std::string m_minified;
};

/// An Argument has lost its type, so what reads as a number, a list or the like becomes one again.
std::string membersOf(const std::vector<Argument>& arguments)
{
    simdjson::dom::parser parser;
    std::string members;
    for (const auto& [name, value] : arguments) {
        const std::string text = value.toStdString();
        const bool isJson = !text.starts_with('"') && !parser.parse(text).error();
        members += (members.empty() ? "" : ",") + jsonText(name) + ':' + (isJson ? text : jsonText(value));
    }
    return members;
}

} // namespace

Result<ArgumentMembers> ArgumentMembers::fetch(const ArgumentSource* source, const std::vector<std::int64_t>& offsets,
                                               Task& task)
{
    constexpr std::int64_t batchBytes = 256 << 10;
    ArgumentMembers all;
    all.m_spans.resize(offsets.size());
    std::vector<std::size_t> places(source ? offsets.size() : 0);
    std::iota(places.begin(), places.end(), 0);
    sortNearlySorted(places, [&](std::size_t a, std::size_t b) { return offsets[a] < offsets[b]; });

    const auto* file = dynamic_cast<const traceevent::FileArguments*>(source);
    ArgumentCutter cutter;
    for (std::span rest(places); !rest.empty();) {
        OPLENS_TRY(task.check());
        const std::int64_t first = offsets[rest.front()];
        std::vector<std::size_t> starts{0};
        if (file) {
            while (starts.size() < rest.size() && offsets[rest[starts.size()]] - first < batchBytes)
                starts.push_back(static_cast<std::size_t>(offsets[rest[starts.size()]] - first));
            OPLENS_LET(text, file->textOfEvents(first, offsets[rest[starts.size() - 1]]));
            cutter.cut(std::move(text), starts,
                       [&](std::size_t index, std::string_view members) { all.set(rest[index], members); });
        } else {
            OPLENS_LET(arguments, source->argumentsAt(first));
            all.set(rest.front(), membersOf(arguments));
        }
        rest = rest.subspan(starts.size());
    }
    return all;
}

void ArgumentMembers::set(std::size_t place, std::string_view members)
{
    m_spans[place] = {m_text.size(), members.size()};
    m_text += members;
}

} // namespace oplens
