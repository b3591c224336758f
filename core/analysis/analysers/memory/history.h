#pragma once

#include "core/model/snapshot.h"

#include <QRegularExpression>

#include <unordered_map>

namespace oplens::snapshot {

/// The moment after that entry. The start is -1, and the recorded end state comes after the last entry.
using Index = std::int32_t;
using AllocationId = std::uint32_t;
constexpr Index never = std::numeric_limits<Index>::max();

/// From `first` to `last`, both included.
struct IndexRange {
    Index first = 0;
    Index last = 0;

    bool contains(Index index) const { return first <= index && index <= last; }
};

struct Allocation {
    std::uint64_t address = 0;
    std::int64_t size = 0; ///< As requested.
    StackId stack = 0;
    Index from = -1;
    Index released = never;
    Index freed = never;
    Category category = Category::Unknown;

    bool isLiveAt(Index index) const { return from <= index && index < freed; }
};

struct Levels {
    std::int64_t allocated = 0;
    std::int64_t active = 0;
    std::int64_t reserved = 0;
    std::array<std::int64_t, categoryCount> byCategory = {}; ///< They add up to `active`.
};

/// The stable name that scripts see.
std::string_view nameOf(Category category);
std::optional<Category> categoryNamed(std::string_view name);

/// Whether a search finds the stack's source line or operator.
bool isNamedBy(const Snapshot& snapshot, const Stack& stack, const QRegularExpression& pattern);

/// One device's allocations, and its levels at any moment. Recording may have begun late, so the levels follow from the
/// end state and not from zero. They are kept for every 64th entry, so a question costs about that many steps.
class History {
public:
    struct Peak {
        Index index = -1; ///< The first moment with that level.
        std::int64_t active = 0;
        std::int64_t reserved = 0; ///< The highest, at whatever moment.
    };

    /// A range from one multiple of this to just before another is quickest.
    static constexpr Index stride = 64;

    History(const Snapshot& snapshot, const Device& device);

    const Snapshot& snapshot() const { return *m_snapshot; }
    const Device& device() const { return *m_device; }
    const std::vector<Allocation>& allocations() const { return m_allocations; }
    const Stack& stackOf(const Allocation& allocation) const { return m_snapshot->stacks[allocation.stack]; }
    std::string_view text(StringId id) const { return m_snapshot->strings[id]; }

    Index end() const { return static_cast<Index>(m_device->entries.size()); }
    /// Otherwise there is only the end state.
    bool hasChanges() const { return m_hasChanges; }
    IndexRange whole() const { return {m_hasChanges ? -1 : end(), end()}; }
    /// Entries of each step. One without any has `last` before `first`.
    const std::vector<IndexRange>& steps() const { return m_steps; }
    const std::vector<Index>& failures() const { return m_failures; }
    /// Those that add or remove reserved memory.
    const std::vector<Index>& segmentEntries() const { return m_segmentEntries; }

    std::optional<Nanos> timeOf(Index index) const;
    /// The last entry at or before `time`.
    Index indexAt(Nanos time) const;
    std::optional<std::size_t> stepAt(Index index) const;

    Levels levelsAt(Index index) const;
    /// Takes the levels before the entry to those after it.
    void apply(Index index, Levels& levels) const;
    Peak peakIn(IndexRange range) const;

    /// What the entry allocates or frees.
    std::optional<AllocationId> subjectOf(Index index) const;
    /// Calls `visit(id, bytes)` for each allocation that the entry makes live, or with negative bytes ends.
    void forEachChange(Index index, auto visit) const
    {
        forEachSubject(index, [&](AllocationId id) {
            if (const Allocation& one = m_allocations[id]; one.from == index || one.freed == index)
                visit(id, one.from == index ? one.size : -one.size);
        });
    }
    /// Those that are live at any moment of the range, by rising id. Ids rise with `from`, unless that is the start.
    std::vector<AllocationId> liveIn(IndexRange range) const;
    std::vector<AllocationId> liveAt(Index index) const { return liveIn({index, index}); }

private:
    struct Checkpoint {
        Levels before;
        Peak peak;
    };
    using Addresses = std::unordered_map<std::uint64_t, AllocationId>;
    static constexpr AllocationId noSubject = std::numeric_limits<AllocationId>::max();

    void forEachSubject(Index index, auto visit) const
    {
        if (index >= end() || m_subjects[index] == noSubject)
            return;
        visit(m_subjects[index]);
        if (const auto other = m_displaced.empty() ? m_displaced.end() : m_displaced.find(index);
            other != m_displaced.end())
            visit(other->second);
    }

    void pairEntries();
    void pairEntry(Index index, bool freesAtOnce, Addresses& latest);
    void addFinalBlocks(bool freesAtOnce, const Addresses& latest);
    void takeCheckpoints();

    const Snapshot* m_snapshot;
    const Device* m_device;
    bool m_hasChanges = false;
    std::vector<Allocation> m_allocations;
    std::vector<AllocationId> m_subjects; ///< By entry.
    std::unordered_map<Index, AllocationId> m_displaced; ///< Those whose address was used again, with no free recorded.
    std::vector<Checkpoint> m_checkpoints;
    std::vector<IndexRange> m_lifetimes; ///< Their hull, for each `stride` allocations.
    std::vector<IndexRange> m_steps;
    std::vector<Index> m_failures;
    std::vector<Index> m_segmentEntries;
};

/// Get it with `snapshot.derived<Histories>()`.
struct Histories {
    explicit Histories(const Snapshot& snapshot);

    std::vector<History> devices;
};

} // namespace oplens::snapshot
