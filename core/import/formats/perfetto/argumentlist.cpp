#include "core/import/formats/perfetto/argumentlist.h"

#include "core/base/escaping.h"

#include <charconv>

namespace oplens::perfetto {
namespace {

template <typename... Number>
void appendNumber(std::string& text, Number... numberAndBase)
{
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), numberAndBase...).ptr);
}

std::string_view nameOfAnnotation(std::string_view annotation, const InternedData::Tables& tables)
{
    std::string_view name;
    forEachField(annotation, [&](const ProtoField& field) {
        if (field.number == AnnotationField::Name)
            name = field.bytes;
        else if (field.number == AnnotationField::NameId)
            name = tables.text(Interned::ArgumentNames, field.integer);
    });
    return name;
}

std::optional<std::string_view> recordedText(const ProtoField& value, const InternedData::Tables& tables)
{
    if (value.number == AnnotationField::TextId)
        return tables.text(Interned::ArgumentTexts, value.integer);
    return isRecordedText(value) ? std::optional(value.bytes) : std::nullopt;
}

void appendJson(std::string& json, std::string_view annotation, const ProtoField& value,
                const InternedData::Tables& tables, int depth)
{
    constexpr int deepest = 32;
    constexpr std::size_t longest = 1 << 20; // A short id can stand for a long text, again and again.
    const bool isList = value.number == AnnotationField::Item;
    if (const auto text = recordedText(value, tables)) {
        json += value.number == AnnotationField::Json ? std::string(*text) : jsonString(validUtf8(*text));
    } else if (value.number == AnnotationField::Boolean) {
        json += value.integer != 0 ? "true" : "false";
    } else if (value.number == AnnotationField::Unsigned) {
        appendNumber(json, value.integer);
    } else if (value.number == AnnotationField::Signed) {
        appendNumber(json, value.signedInteger());
    } else if (value.number == AnnotationField::Real) {
        appendNumber(json, value.real());
    } else if (value.number == AnnotationField::Pointer) {
        appendNumber(json += "0x", value.integer, 16);
    } else { // One without a value is an empty list, as a scalar's shape is.
        const bool isDictionary = value.number != 0 && !isList;
        json += isDictionary ? '{' : '[';
        const char* separator = "";
        forEachField(annotation, [&](const ProtoField& entry) {
            if (entry.number != value.number || depth == deepest || json.size() > longest)
                return;
            json += std::exchange(separator, ", ");
            if (isDictionary)
                json += jsonString(validUtf8(nameOfAnnotation(entry.bytes, tables))) + ": ";
            appendJson(json, entry.bytes, valueOfAnnotation(entry.bytes), tables, depth + 1);
        });
        json += isDictionary ? '}' : ']';
    }
}

std::string listOf(const std::vector<std::int64_t>& numbers)
{
    std::string list;
    for (const std::int64_t number : numbers)
        appendNumber(list += list.empty() ? "" : ", ", number);
    return '[' + list + ']';
}

} // namespace

std::string_view textOfAnnotation(std::string_view annotation, const InternedData::Tables& tables, std::string& scratch)
{
    const ProtoField value = valueOfAnnotation(annotation);
    if (const auto text = recordedText(value, tables))
        return *text;
    scratch.clear();
    appendJson(scratch, annotation, value, tables, 0);
    return scratch;
}

traceevent::EventArguments ArgumentList::read(std::string_view packet, const InternedData::Tables& tables)
{
    m_arguments.clear();
    m_values.clear();
    forEachField(packet, [&](const ProtoField& part) {
        if (part.number == PacketField::Event)
            forEachField(part.bytes, [&](const ProtoField& field) { readEventField(field, tables); });
        else if (part.number == PacketField::RenderStage)
            readStage(part.bytes, tables);
    });
    const char* value = m_values.data(); // Only now has it stopped moving.
    for (traceevent::RawArgument& argument : m_arguments)
        argument.value = {std::exchange(value, value + argument.value.size()), argument.value.size()};
    return {m_arguments};
}

void ArgumentList::add(std::string_view name, std::string_view value)
{
    if (m_values.size() + name.size() > largestPacket)
        return;
    m_values += value;
    m_arguments.push_back({name, value});
}

void ArgumentList::readEventField(const ProtoField& field, const InternedData::Tables& tables)
{
    if (field.number == EventField::Annotation)
        add(nameOfAnnotation(field.bytes, tables), textOfAnnotation(field.bytes, tables, m_scratch));
    if (field.number != EventField::LocationId)
        return;
    if (const InternedData::Entry& location = tables.find(Interned::Locations, field.integer); !location.text.empty()) {
        add("source", std::string(location.text) + '(' + std::to_string(fieldOf(location.message, 4).integer)
                          + "): " + std::string(fieldOf(location.message, 3).bytes));
    }
}

void ArgumentList::readStage(std::string_view message, const InternedData::Tables& tables)
{
    const auto addSizes = [this](std::string_view name, std::string_view sizes) {
        const auto along = [sizes](int axis) {
            return std::max<std::int64_t>(fieldOf(sizes, axis).signedInteger(), 1);
        };
        if (!sizes.empty() && std::ranges::find(m_arguments, name, &traceevent::RawArgument::name) == m_arguments.end())
            add(name, listOf({along(1), along(2), along(3)}));
    };
    forEachField(message, [this](const ProtoField& field) {
        if (field.number == StageField::Argument)
            add(fieldOf(field.bytes, 1).bytes, fieldOf(field.bytes, 2).bytes);
    });
    const std::string_view launch = fieldOf(message, StageField::Launch).bytes;
    addSizes("grid", fieldOf(launch, 1).bytes);
    addSizes("block", fieldOf(launch, 2).bytes);
    const InternedData::Entry& kernel = tables.find(Interned::Kernels, fieldOf(message, StageField::KernelId).integer);
    if (const std::string_view demangled = fieldOf(kernel.message, 3).bytes; !demangled.empty() || !kernel.text.empty())
        add("kernel", demangled.empty() ? kernel.text : demangled);
    if (const ProtoField id = fieldOf(message, StageField::Id); id.number != 0)
        add("event_id", std::to_string(id.integer));
    if (const std::vector<std::int64_t> awaited = xla::integersOf(message, StageField::Awaited); !awaited.empty())
        add("event_wait_ids", listOf(awaited));
}

} // namespace oplens::perfetto
