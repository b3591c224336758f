#pragma once

#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/analysers/kernels/kernelfacts.h"
#include "core/analysis/engine/slicescope.h"

#include <deque>
#include <mutex>

namespace oplens {

/// The runs of one kernel, or of several.
struct KernelSum {
    std::string_view name;
    KernelClass kind;
    std::optional<std::int64_t> count;
    Nanos total = 0;
    std::optional<Nanos> shortest = {};
    std::optional<Nanos> longest = {};
    SliceId slowest = noSlice;
    StringId nameId = 0;
    std::uint32_t place = 0; ///< Its label, or its place among the stored totals.
    bool mixesActivities = false; ///< As the class `copy` does, with kernels that compute and transfers that do not.

    // Of the runs whose launch was recorded.
    std::int64_t launches = 0;
    Nanos delay = 0;
    std::int64_t queued = 0;

    void add(const KernelSum& more);
};

/// All device work in the steps and the time of a scope. The trace keeps it, so a search or another grouping only picks
/// from it.
class KernelList {
public:
    /// Null if the task was cancelled.
    static std::shared_ptr<const KernelList> of(const Context& context, const SliceScope& scope, bool withLaunches);
    KernelList(const Context& context, const SliceScope& scope, bool withLaunches);

    /// By name or by class, the largest first. Rows that are sums of several are put into `merged`.
    std::vector<const KernelSum*> rows(const Query& query, const SliceScope& scope,
                                       std::deque<KernelSum>& merged) const;
    const StringPool& shortNames() const;

    // These take a row by name.
    /// It tells the kernel from all others in the list.
    std::string_view shortName(const KernelSum& row) const
    {
        const StringPool& all = shortNames();
        return all[m_shortNamesOfIds[row.nameId]];
    }
    const KernelTraits& traits(const KernelSum& row) const { return facts().traits(row.place); }

private:
    void addStored(const Aggregates& stored, const Task& task);
    void addRuns(const Rank& rank, const SliceScope& scope, bool withLaunches);
    const KernelFacts& facts() const;

    const Trace& m_trace;
    KernelClassifier m_classifier;
    bool m_isStored;
    std::size_t m_nameCount;
    std::vector<KernelSum> m_sums;

    mutable std::once_flag m_hasStoredFacts;
    mutable std::optional<KernelFacts> m_storedFacts;
    mutable std::once_flag m_hasShortNames;
    mutable StringPool m_shortNames;
    mutable std::vector<StringId> m_shortNamesOfIds;
};

} // namespace oplens
