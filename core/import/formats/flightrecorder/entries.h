#pragma once

#include "core/import/pickle/reader.h"
#include "core/model/flightrecord.h"

#include <tsl/robin_map.h>

namespace oplens::flightrecorder {

/// Turns a dump's entries into calls while the file is being read.
class Entries {
public:
    explicit Entries(FlightRecord& record)
        : m_record(record)
    {
    }

    static std::span<const std::string_view> keys();

    /// As pickle::Options::record.
    std::optional<std::size_t> take(const pickle::Fields& fields, const pickle::Document& document);
    std::int64_t memoryBytes() const;

    /// Gives the record the calls of the list `entries`. The error lacks the file's name.
    Status finish(std::span<const pickle::Value> entries);
    /// By the rank's own number for each group.
    const std::map<std::int64_t, std::uint32_t>& groupsById() const { return m_groupsById; }

private:
    using Key = std::array<pickle::Value, 8>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const { return qHashBits(&key, sizeof key, QHashSeed::globalSeed()); }
    };
    struct Traits {
        bool endsWhenRetired = false;
        bool endsBatch = false;
    };
    struct Entry {
        FlightRecord::Call call;
        std::int64_t collectives = 0;
        std::int64_t transfers = 0;
        const char* lacks = nullptr;
    };

    std::string_view keep(std::string_view text) { return m_record.texts[m_record.texts.intern(text)]; }
    std::uint32_t operationOf(const pickle::Fields& fields, const pickle::Document& document);
    std::uint32_t groupOf(const pickle::Fields& fields, const pickle::Document& document);
    std::uint32_t stackOf(pickle::Value list, const pickle::Document& document);
    std::uint32_t frameOf(pickle::Value dict, const pickle::Document& document);
    std::string_view jsonOf(pickle::Value list, const pickle::Document& document);
    std::uint32_t& madeOf(pickle::Value container, std::vector<std::uint32_t>& known);
    void closeBatch(std::span<const pickle::Value> entries);

    FlightRecord& m_record;
    std::vector<Entry> m_entries;
    tsl::robin_map<Key, std::uint32_t, KeyHash> m_operations;
    std::vector<Traits> m_traits; ///< Of each operation.
    std::map<std::string_view, std::uint32_t> m_groupsByName;
    std::map<std::int64_t, std::uint32_t> m_groupsById;
    std::vector<std::uint32_t> m_stacks; ///< These three are by a container's id, and 0 for one that is new.
    std::vector<std::uint32_t> m_frames;
    std::vector<std::uint32_t> m_jsons;
    std::vector<bool> m_isUsersFrame;
    std::size_t m_writtenBytes = 0;
};

} // namespace oplens::flightrecorder
