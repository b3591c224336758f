#pragma once

#include "core/model/run.h"

#include <condition_variable>

namespace oplens {

/// An open run. Ranks load when first asked for, and the least recently used leave when the memory budget is
/// short. Safe to use from any thread; everything but run() and rankIds() may take long.
class Profile {
public:
    static Result<std::shared_ptr<const Profile>> open(Run run, const LoadOptions& options, Task& task);

    /// A snapshot of a live source. `ranks` have rising ids and replace those of `run`. Without any, it has an empty
    /// one.
    static std::shared_ptr<const Profile> of(Run run, std::vector<RankPtr> ranks);

    const Run& run() const { return m_run; }
    const std::vector<int>& rankIds() const { return m_ids; }

    Result<RankPtr> rank(int id, Task& task) const;

    /// Calls `visit(position in ids, rank)` for each rank, on several threads. Ranks that `visit` does not keep may
    /// together be larger than the budget.
    Status forEachRank(const std::vector<int>& ids, Task& task,
                       const std::function<Status(std::size_t, const RankPtr&)>& visit) const;

    /// As Trace::derived(), for what is of all ranks. It must not point into any, since they may leave.
    template <typename Index>
    const Index& derived() const
    {
        return m_derived.of<Index>(*this);
    }

private:
    struct Slot {
        RankPtr rank;
        std::int64_t loadingBytes = 0; ///< Set aside while the rank loads.
        std::uint64_t lastUse = 0;
    };

    Profile(Run run, LoadOptions options);

    Result<std::size_t> slotOf(int id) const;
    Result<RankPtr> acquire(std::size_t slot, int threads, int sharers, Task& task) const;
    std::int64_t makeRoom(std::int64_t wanted) const;

    Run m_run;
    LoadOptions m_options;
    std::vector<int> m_ids;
    DerivedIndexes m_derived;

    mutable std::mutex m_mutex;
    mutable std::condition_variable m_loaded;
    mutable std::vector<Slot> m_slots;
    mutable std::uint64_t m_uses = 0;
    mutable std::int64_t m_usedBytes = 0; ///< By ranks that are loaded or loading.
};

using ProfilePtr = std::shared_ptr<const Profile>;

} // namespace oplens
