#pragma once

#include <protozero/pbf_reader.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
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
    double real() const { return std::bit_cast<double>(integer); }
    /// Whether it has a length, even one of 0.
    bool hasBytes() const { return bytes.data() != nullptr; }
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
    // Not through protozero's pbf_reader, which would refuse a field that is cut.
    using protozero::pbf_wire_type;
    const char* at = message.data();
    const char* end = at + message.size();
    const char* begin = at;
    try {
        for (; at != end; begin = at) {
            const std::uint64_t tag = protozero::decode_varint(&at, end);
            const auto type = static_cast<pbf_wire_type>(tag & 7);
            ProtoField field{.number = static_cast<std::uint32_t>(tag >> 3), .value = at};
            if (field.number == 0)
                return ProtoFault{begin, false};
            if (type == pbf_wire_type::length_delimited) {
                const std::uint64_t length = protozero::decode_varint(&at, end);
                field.isCut = length > static_cast<std::uint64_t>(end - at);
                field.bytes = {at, field.isCut ? end : at + length};
                at += field.bytes.size();
            } else if (type == pbf_wire_type::varint) {
                field.integer = protozero::decode_varint(&at, end);
            } else if (type == pbf_wire_type::fixed64 && end - at >= 8) {
                field.integer = *protozero::const_fixed_iterator<std::uint64_t>(std::exchange(at, at + 8));
            } else if (type == pbf_wire_type::fixed32 && end - at >= 4) {
                field.integer = *protozero::const_fixed_iterator<std::uint32_t>(std::exchange(at, at + 4));
            } else {
                return ProtoFault{begin, type == pbf_wire_type::fixed64 || type == pbf_wire_type::fixed32};
            }
            visit(field);
            if (field.isCut)
                return ProtoFault{begin, true};
        }
    } catch (const protozero::end_of_buffer_exception&) {
        return ProtoFault{begin, true};
    } catch (const protozero::exception&) {
        return ProtoFault{begin, false};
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

/// Calls `visit(std::uint64_t)` for each value in one field of a repeated varint, packed or not. Returns whether all
/// could be read.
template <typename Visitor>
bool forEachInteger(const ProtoField& field, Visitor visit)
{
    if (!field.hasBytes()) {
        visit(field.integer);
        return true;
    }
    try {
        for (const char *at = field.bytes.data(), *end = at + field.bytes.size(); at != end;)
            visit(protozero::decode_varint(&at, end));
    } catch (const protozero::exception&) {
        return false;
    }
    return true;
}

/// The same for values of eight bytes.
template <typename Visitor>
void forEachFixed64(const ProtoField& field, Visitor visit)
{
    if (!field.hasBytes())
        return visit(field.integer);
    using Values = protozero::const_fixed_iterator<std::uint64_t>;
    std::for_each_n(Values(field.bytes.data()), field.bytes.size() / sizeof(std::uint64_t), visit);
}

/// The values of a repeated varint field, packed or not.
inline std::vector<std::int64_t> integersOf(std::string_view message, std::uint32_t number)
{
    std::vector<std::int64_t> integers;
    const auto add = [&integers](std::uint64_t value) { integers.push_back(static_cast<std::int64_t>(value)); };
    forEachField(message, [&](const ProtoField& field) {
        if (field.number == number && !forEachInteger(field, add))
            integers.push_back(-1); // No size, axis or id.
    });
    return integers;
}

} // namespace oplens::xla
