#pragma once

#include "core/base/stringpool.h"
#include "core/import/formats/perfetto/packetbatch.h"

#include <tsl/robin_map.h>

#include <map>

namespace oplens::perfetto {

/// All that the sequences of a file have interned. Clearing a sequence begins a new generation of its ids, and the old
/// ones are kept, since arguments are read later.
class InternedData {
public:
    using Generation = std::uint32_t; ///< 0 has no entries.

    struct Entry {
        std::string_view message;
        std::string_view text;
        const ArgumentRule* rule; ///< Of an argument's name.
    };

    /// One generation's tables.
    struct Tables {
        const InternedData& data;
        Generation generation = 0;

        /// An unknown id gives an empty entry.
        const Entry& find(Interned table, std::uint64_t id) const
        {
            static constexpr Entry absent{{}, {}, nullptr};
            const Key key = keyOf(generation, table, id);
            if (const auto& [held, entry] = data.m_latest[placeOf(key)]; held == key) [[likely]]
                return entry;
            const auto found = data.m_entries.find(key);
            return found == data.m_entries.end() ? absent : found->second;
        }
        const ArgumentRule* ruleOf(std::uint64_t nameId) const { return find(Interned::ArgumentNames, nameId).rule; }
        std::string_view text(Interned table, std::uint64_t id) const { return find(table, id).text; }
    };

    /// These two take a sequence's current generation, and the offset of its packet. Returns whether `message` parses.
    bool add(std::string_view message, SequenceId sequence, std::int64_t offset, Generation& generation);
    void clear(SequenceId sequence, std::int64_t offset, Generation& generation);

    /// As they were for the packet at `offset`.
    Tables tablesAt(SequenceId sequence, std::int64_t offset) const;
    std::int64_t memoryBytes() const;

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const
        {
            const std::uint64_t mixed = (key.first * 0xff51afd7ed558ccd + key.second) * 0x9e3779b97f4a7c15;
            return mixed ^ mixed >> 32;
        }
    };
    static Key keyOf(std::uint64_t generation, Interned table, std::uint64_t id)
    {
        return {generation << 16 | static_cast<std::uint64_t>(table), id};
    }

    static constexpr std::size_t latestCount = 4096;
    /// Ids usually count up, so those of one table do not collide here, and a look-up never has to probe.
    static std::size_t placeOf(const Key& key)
    {
        return (key.second + key.first % 4 * (latestCount / 4) + (key.first >> 16) * 61) % latestCount;
    }

    StringPool m_messages;
    std::vector<std::pair<Key, Entry>> m_latest{latestCount}; ///< Copies of some of m_entries.
    tsl::robin_map<Key, Entry, KeyHash> m_entries;
    std::map<std::pair<SequenceId, std::int64_t>, Generation> m_generations; ///< By where each begins.
    Generation m_lastGeneration = 0;
};

} // namespace oplens::perfetto
