#pragma once

#include "core/base/result.h"
#include "core/base/stringpool.h"
#include "core/import/pickle/values.h"

#include <bit>
#include <cstring>

namespace oplens::pickle {

/// The values of a pickle. They have no cycles. Asking a value for what it is not gives nothing.
class Document {
public:
    static constexpr std::size_t longestShared = 4096;

    /// How large a value would be if nothing in it were shared.
    struct Extent {
        std::uint64_t values = 1;
        int depth = 0;
    };

    Document();

    Value root;
    /// Why the file ended early. `root` then holds what came before, and its last item may be incomplete.
    std::optional<Error> cut;

    std::string_view text(Value value) const { return value.is(Kind::Text) ? m_texts[value.id()] : std::string_view(); }
    /// The low 64 bits.
    std::optional<std::int64_t> integer(Value value) const
    {
        if (value.isInline()) [[likely]]
            return static_cast<std::int64_t>(value.m_bits) >> 1;
        return value.is(Kind::Integer) ? std::optional(m_numbers[value.id()]) : std::nullopt;
    }
    /// Also of an integer.
    std::optional<double> real(Value value) const;
    std::span<const Value> items(Value list) const { return list.is(Kind::List) ? contentOf(list) : Span(); }
    /// Keys and values in turn.
    std::span<const Value> members(Value dict) const { return dict.is(Kind::Dict) ? contentOf(dict) : Span(); }
    /// By a search. Fields is quicker where there are many dicts.
    Value find(Value dict, std::string_view key) const;

    Extent extentOf(Value value) const;
    std::int64_t memoryBytes() const;

    Value addText(std::string_view text)
    {
        Recent& recent = m_recent[slotOf(text)];
        if (recent.text != text || !recent.value.is(Kind::Text)) [[unlikely]]
            recent = intern(text);
        return recent.value;
    }
    Value addInteger(std::int64_t number)
    {
        Value value;
        value.m_bits = static_cast<std::uint64_t>(number) << 1 | 1;
        return integer(value) == number ? value : addNumber(Kind::Integer, number);
    }
    Value addReal(double number) { return addNumber(Kind::Real, std::bit_cast<std::int64_t>(number)); }
    /// `content` must not lie in this document.
    Value addContainer(Kind kind, std::span<const Value> content);
    std::size_t containerCount() const { return m_containers.size(); }

private:
    using Span = std::span<const Value>;
    struct Container {
        std::size_t first = 0;
        std::size_t count = 0;
        Extent extent;
    };
    struct Shared {
        std::uint64_t hash = 0;
        Value value;
    };
    struct Recent {
        std::string_view text;
        Value value;
    };
    static constexpr int recentBits = 12;

    /// Looks only at the length, the middle and the end, where names and paths differ.
    static std::size_t slotOf(std::string_view text)
    {
        constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
        std::uint64_t middle = 0;
        std::uint64_t end = 0;
        if (text.size() >= sizeof end) {
            std::memcpy(&middle, text.data() + (text.size() - sizeof middle) / 2, sizeof middle);
            std::memcpy(&end, text.data() + text.size() - sizeof end, sizeof end);
        } else if (!text.empty()) {
            middle = static_cast<std::uint8_t>(text.front()) << 8 | static_cast<std::uint8_t>(text[text.size() / 2]);
            end = static_cast<std::uint8_t>(text.back());
        }
        return ((middle * odd + end) * odd + text.size()) * odd >> (64 - recentBits);
    }

    Span contentOf(Value value) const
    {
        const Container& container = m_containers[value.id()];
        return m_content.part(container.first, container.count);
    }
    Recent intern(std::string_view text);
    Value addNumber(Kind kind, std::int64_t bits);
    Value store(Kind kind, Span content);
    Shared& placeOf(std::uint64_t hash);

    StringPool m_texts;
    std::vector<Recent> m_recent;
    std::vector<std::int64_t> m_numbers;
    std::vector<Container> m_containers;
    Values m_content;
    std::vector<Shared> m_shared; ///< An open hash table of the containers.
    std::uint64_t m_seed;
};

} // namespace oplens::pickle
