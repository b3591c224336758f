#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace oplens::traceevent {

/// Compares a key where it lies in padded JSON, as two words. Its closing quote is part of them, so that no length is
/// needed. A compiler would call memcmp() for any key that it takes to be rare.
class QuotedKey {
public:
    template <std::size_t size>
    consteval QuotedKey(const char (&key)[size]) // NOLINT(modernize-avoid-c-arrays)
    {
        Bytes text{};
        Bytes mask{};
        static_assert(size <= sizeof(Bytes));
        std::copy_n(key, size, text.begin())[-1] = '"';
        std::fill_n(mask.begin(), size, '\xff');
        m_text = std::bit_cast<Words>(text);
        m_mask = std::bit_cast<Words>(mask);
    }

    unsigned char first() const { return static_cast<unsigned char>(std::bit_cast<Bytes>(m_text)[0]); }

    bool isAt(const char* key) const
    {
        Words words;
        std::memcpy(words.data(), key, sizeof words);
        return (words[0] & m_mask[0]) == m_text[0] && (words[1] & m_mask[1]) == m_text[1];
    }

private:
    using Bytes = std::array<char, 16>;
    using Words = std::array<std::uint64_t, 2>;

    Words m_text{};
    Words m_mask{};
};

/// What the dialects need from each event. It is data, so that the parser calls no dialect for a usual event.
class ParseRules {
public:
    /// What an argument is to its event.
    enum Use : std::uint8_t {
        Shapes,
        DataTypes,
        Values,
        Correlation,
        Finished, ///< It is "false" for a slice that was still open when the profiler stopped.
        Mark, ///< It shows who wrote the file.
        KeepAll, ///< The dialects are given all arguments of such an event.
    };
    struct Key {
        QuotedKey key;
        Use use;
        std::string_view subject; ///< For Values, the only name of an event for which they count. For a Mark, itself.
    };
    /// Gives the part of a name that calls share, or an empty text if the event is not of its kind.
    using Shortener = std::string_view (*)(std::string_view name, std::string_view category);

    void add(Use use, std::initializer_list<QuotedKey> keys, std::string_view subject = {})
    {
        for (const QuotedKey& key : keys)
            m_keys[key.first()].push_back({key, use, subject});
    }
    /// For names that end in `last`, and would otherwise each have a label of their own.
    void add(char last, Shortener shortener) { m_shorteners[static_cast<unsigned char>(last)].push_back(shortener); }

    /// Null for most arguments, which their first letter rules out.
    const Key* find(const char* key) const
    {
        for (const Key& known : m_keys[static_cast<unsigned char>(key[0])]) {
            if (known.key.isAt(key))
                return &known;
        }
        return nullptr;
    }
    const std::vector<Shortener>& shortenersOf(std::string_view name) const
    {
        return m_shorteners[name.empty() ? 0 : static_cast<unsigned char>(name.back())];
    }

private:
    std::array<std::vector<Key>, 256> m_keys;
    std::array<std::vector<Shortener>, 256> m_shorteners;
};

} // namespace oplens::traceevent
