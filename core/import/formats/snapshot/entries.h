#pragma once

#include "core/import/formats/snapshot/stacks.h"
#include "core/import/pickle/reader.h"

#include <unordered_map>

namespace oplens::snapshot {

/// No block or segment is larger: 1 PiB.
constexpr std::int64_t largestSize = std::int64_t(1) << 50;

/// Empty unless `microseconds` is a time that sums cannot overflow with.
std::optional<Nanos> timeIn(pickle::Value microseconds, const pickle::Document& document);
bool isPrivatePool(pickle::Value poolId, const pickle::Document& document);

/// Takes the entries of the history out of a pickle while it is read, and deals them to their devices afterwards.
class EntryReader {
public:
    EntryReader(Snapshot& snapshot, StackReader& stacks, std::size_t expected);

    /// For pickle::Options::record.
    std::optional<std::size_t> take(const pickle::Fields& fields, const pickle::Document& document);
    std::uint16_t streamOf(pickle::Value stream, const pickle::Document& document);

    /// `isLast` says that no other device gets any afterwards. `place` names the file and device in a warning.
    void deal(std::span<const pickle::Value> records, bool isLast, Device& device, const Phrase& place,
              Warnings& warnings);
    std::int64_t memoryBytes() const { return static_cast<std::int64_t>(m_entries.size() * sizeof(Entry)); }

private:
    /// Empty for one that is not known.
    std::optional<Action> actionOf(pickle::Value name, const pickle::Document& document);

    Snapshot& m_snapshot;
    StackReader& m_stacks;
    std::vector<Entry> m_entries;
    std::vector<std::pair<pickle::Value, Action>> m_actions; ///< Those seen so far.
    std::unordered_map<std::uint64_t, std::uint16_t> m_streams;
    std::pair<pickle::Value, std::uint16_t> m_lastStream;
};

} // namespace oplens::snapshot
