#pragma once

#include <cstdint>

namespace oplens::pickle {

enum class Kind : std::uint8_t {
    Missing, ///< What a key that is not there gives.
    None,
    Boolean,
    Integer,
    Real,
    Text, ///< Also bytes.
    List, ///< Also a tuple.
    Dict,
    Record, ///< A dict that the caller has taken over, see Options::record.
    Unfinished, ///< Only inside the reader: a list or dict that may get more items.
};

/// One word that stands for a value of a Document. Equal texts are equal words. So are equal lists and dicts of up to
/// `Document::longestShared` items, whether or not the file shares them, unless they hold a real or a huge integer.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(Kind kind, std::uint64_t id)
        : m_bits(id << 8 | static_cast<std::uint64_t>(kind) << 1)
    {
    }

    constexpr Kind kind() const { return isInline() ? Kind::Integer : static_cast<Kind>((m_bits & 0xff) >> 1); }
    constexpr bool is(Kind wanted) const
    {
        return (m_bits & 0xff) == static_cast<std::uint64_t>(wanted) << 1 || (wanted == Kind::Integer && isInline());
    }
    /// Neither missing nor None.
    constexpr bool exists() const { return !is(Kind::Missing) && !is(Kind::None); }
    constexpr bool isTrue() const { return *this == Value(Kind::Boolean, 1); }
    /// For a record, the caller's number. Texts count up from 0, and so do lists and dicts together, so a vector can
    /// remember what was made of each.
    constexpr std::size_t id() const { return m_bits >> 8; }

    constexpr bool operator==(const Value&) const = default;

private:
    friend class Document;
    /// An integer of 63 bits lies in the word itself.
    constexpr bool isInline() const { return (m_bits & 1) != 0; }

    std::uint64_t m_bits = 0;
};

} // namespace oplens::pickle
