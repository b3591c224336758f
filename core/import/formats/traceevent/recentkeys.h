#pragma once

#include "core/base/stringpool.h"

#include <array>
#include <cstring>
#include <string>

namespace oplens::traceevent {

using KeyParts = std::array<std::string_view, 3>;

/// Finds the id of a key that was seen lately, without joining and hashing all of its bytes.
class RecentKeys {
public:
    static constexpr char separator = '\xff'; ///< Between a key's parts. It is never part of UTF-8.

    explicit RecentKeys(StringPool& keys)
        : m_keys(keys)
    {
    }

    StringId idOf(const KeyParts& parts)
    {
        constexpr std::uint64_t mixer = 0x9e3779b97f4a7c15;
        const Samples samples{sample(parts[0]), sample(parts[1]), sample(parts[2])};
        Slot& slot = m_slots[((samples[0] * mixer + samples[1]) * mixer + samples[2]) * mixer >> (64 - slotBits)];
        const auto isSame = [&](std::size_t part) {
            const std::size_t size = parts[part].size();
            return samples[part] == slot.samples[part] && size == slot.parts[part].size()
                && (size <= 8 || std::memcmp(parts[part].data(), slot.parts[part].data(), size) == 0);
        };
        if (slot.id == 0 || !isSame(0) || !isSame(1) || !isSame(2)) [[unlikely]] {
            slot.samples = samples;
            fill(slot, parts);
        }
        return slot.id;
    }

private:
    static constexpr int slotBits = 12;
    using Samples = std::array<std::uint64_t, 3>;
    struct Slot {
        Samples samples{};
        KeyParts parts;
        StringId id = 0;
    };

    template <typename Word>
    static std::uint64_t wordAt(const char* bytes)
    {
        Word word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    /// All of a short text, or three words of a long one.
    static std::uint64_t sample(std::string_view text)
    {
        const char* first = text.data();
        const std::size_t size = text.size();
        if (size >= 8)
            return size + wordAt<std::uint64_t>(first) + 3 * wordAt<std::uint64_t>(first + (size - 8) / 2)
                 + 5 * wordAt<std::uint64_t>(first + size - 8);
        if (size >= 4)
            return wordAt<std::uint32_t>(first) << 32 | wordAt<std::uint32_t>(first + size - 4);
        return size == 0 ? 0
                         : wordAt<std::uint8_t>(first) << 16 | wordAt<std::uint8_t>(first + size / 2) << 8
                               | wordAt<std::uint8_t>(first + size - 1);
    }

    [[gnu::noinline]] void fill(Slot& slot, KeyParts parts)
    {
        m_joined.assign(parts[0]).append(1, separator).append(parts[1]).append(1, separator).append(parts[2]);
        slot.id = m_keys.intern(m_joined);
        const std::string_view stored = m_keys[slot.id];
        slot.parts = {stored.substr(0, parts[0].size()), stored.substr(parts[0].size() + 1, parts[1].size()),
                      stored.substr(stored.size() - parts[2].size())};
    }

    StringPool& m_keys;
    std::vector<Slot> m_slots{std::size_t(1) << slotBits};
    std::string m_joined;
};

} // namespace oplens::traceevent
