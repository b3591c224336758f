#pragma once

#include "core/import/formats/perfetto/interneddata.h"
#include "core/import/formats/traceevent/eventparser.h"

namespace oplens::perfetto {

/// The field that holds an annotation's value. For a list or a dictionary, that is one of its entries.
inline ProtoField valueOfAnnotation(std::string_view annotation)
{
    constexpr auto bitsOf = [](auto... numbers) { return ((1U << numbers) | ...); };
    using Field = AnnotationField;
    constexpr unsigned values = bitsOf(Field::Boolean, Field::Unsigned, Field::Signed, Field::Real, Field::Text,
                                       Field::Pointer, Field::Json, Field::Member, Field::Item, Field::TextId);
    ProtoField value;
    forEachField(annotation, [&value](const ProtoField& field) {
        if (field.number <= Field::TextId && (values >> field.number & 1U) != 0) { // A whole copy would stall.
            value.number = field.number;
            value.integer = field.integer;
            value.bytes = {field.bytes.data(), field.bytes.size()};
        }
    });
    return value;
}

/// Whether an annotation's value is a text in the packet itself.
inline bool isRecordedText(const ProtoField& value)
{
    return value.number == AnnotationField::Text || value.number == AnnotationField::Json;
}

/// An annotation's value, with lists and dictionaries as JSON. It may lie in `scratch`.
std::string_view textOfAnnotation(std::string_view annotation, const InternedData::Tables& tables,
                                  std::string& scratch);

/// Gives all arguments of an event as texts, as Trace Event JSON has them.
class ArgumentList {
public:
    /// Those of a packet's track event or render stage event. They last until the next call.
    traceevent::EventArguments read(std::string_view packet, const InternedData::Tables& tables);

private:
    void readEventField(const ProtoField& field, const InternedData::Tables& tables);
    void readStage(std::string_view message, const InternedData::Tables& tables);
    void add(std::string_view name, std::string_view value);

    std::vector<traceevent::RawArgument> m_arguments;
    std::string m_values;
    std::string m_scratch;
};

} // namespace oplens::perfetto
