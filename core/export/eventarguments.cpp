#include "core/export/eventarguments.h"

#include "core/base/escaping.h"
#include "core/import/formats/traceevent/filearguments.h"

#include <QJsonValue>

#include <simdjson.h>

namespace oplens {
namespace {

/// Numbers keep their recorded digits.
std::string membersOfArgs(simdjson::ondemand::parser& parser, const std::string& event)
{
    const simdjson::padded_string json(event);
    auto document = parser.iterate(json);
    simdjson::ondemand::object object;
    std::string_view text;
    if (document["args"].get(object) || object.raw_json().get(text))
        return {};
    std::string members(text.size() + simdjson::SIMDJSON_PADDING, '\0');
    std::size_t size = 0;
    if (simdjson::minify(text.data(), text.size(), members.data(), size) || size < 2)
        return {};
    return members.substr(1, members.rfind('}', size - 1) - 1);
}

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

Status fetchArguments(const ArgumentSource& source, ArgumentMembers& wanted, Task& task)
{
    const auto* file = dynamic_cast<const traceevent::FileArguments*>(&source);
    simdjson::ondemand::parser parser;
    for (auto& [offset, members] : wanted) {
        OPLENS_TRY(task.check());
        if (file) {
            OPLENS_LET(event, file->eventAt(offset));
            members = membersOfArgs(parser, event);
        } else {
            OPLENS_LET(arguments, source.argumentsAt(offset));
            members = membersOf(arguments);
        }
    }
    // This fails if the file is no longer the one that was loaded.
    if (file && !wanted.empty())
        OPLENS_TRY(file->argumentsAt(wanted.rbegin()->first));
    return {};
}

} // namespace oplens
