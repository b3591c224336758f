#pragma once

#include <protozero/pbf_reader.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace oplens::xla {

/// One field of a protobuf message. A field of an unexpected wire type reads as 0 or as empty.
struct ProtoField {
    std::uint32_t number = 0;
    std::uint64_t integer = 0; ///< A varint, or the bits of a fixed-size value.
    std::string_view bytes = {};
    const char* value = nullptr; ///< Just behind the tag.
    bool isCut = false; ///< The message ends before `bytes` should.

    std::int64_t signedInteger() const { return static_cast<std::int64_t>(integer); }
};

/// Where a message stops making sense.
struct ProtoFault {
    const char* place = nullptr;
    bool isCut = false;
};

/// Calls `visit(const ProtoField&)` for each field up to the first fault, and for what there is of a field that is cut.
template <typename Visitor>
std::optional<ProtoFault> forEachField(std::string_view message, Visitor visit)
{
    using protozero::pbf_wire_type;
    for (protozero::pbf_reader reader(message.data(), message.size()); reader;) {
        const char* begin = reader.data().data();
        ProtoField field;
        try {
            reader.next();
            field = {.number = reader.tag(), .value = reader.data().data()};
            if (reader.wire_type() == pbf_wire_type::varint) {
                field.integer = reader.get_uint64();
            } else if (reader.wire_type() == pbf_wire_type::fixed64) {
                field.integer = reader.get_fixed64();
            } else if (reader.wire_type() == pbf_wire_type::fixed32) {
                field.integer = reader.get_fixed32();
            } else { // protozero would refuse a field that is cut.
                const char* at = field.value;
                const char* end = message.data() + message.size();
                const std::uint64_t length = protozero::decode_varint(&at, end);
                field.bytes = std::string_view(at, end).substr(0, length);
                field.isCut = field.bytes.size() < length;
                at += field.bytes.size();
                reader = protozero::pbf_reader(at, static_cast<std::size_t>(end - at));
            }
        } catch (const protozero::end_of_buffer_exception&) {
            return ProtoFault{begin, true};
        } catch (const protozero::exception&) {
            return ProtoFault{begin, false};
        }
        visit(field);
        if (field.isCut)
            return ProtoFault{begin, true};
    }
    return std::nullopt;
}

/// The last whole field with this number, or an empty one.
inline ProtoField fieldOf(std::string_view message, std::uint32_t number)
{
    ProtoField found;
    forEachField(message, [&](const ProtoField& field) {
        if (field.number == number && !field.isCut)
            found = field;
    });
    return found;
}

/// The values of a repeated varint field, packed or not.
inline std::vector<std::int64_t> integersOf(std::string_view message, std::uint32_t number)
{
    std::vector<std::int64_t> integers;
    forEachField(message, [&](const ProtoField& field) {
        if (field.number != number)
            return;
        if (field.bytes.data() == nullptr)
            return integers.push_back(field.signedInteger());
        try {
            for (const char *at = field.bytes.data(), *end = at + field.bytes.size(); at != end;)
                integers.push_back(static_cast<std::int64_t>(protozero::decode_varint(&at, end)));
        } catch (const protozero::exception&) {
            integers.push_back(-1); // No size, axis or id.
        }
    });
    return integers;
}

} // namespace oplens::xla
