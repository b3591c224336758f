#pragma once

#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/engine/analyser.h"
#include "core/analysis/time/causes.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

#include <unordered_set>

namespace oplens {

/// Tells which slices compile, wait, convert, copy and fall back to a CPU.
class SliceCauses {
public:
    explicit SliceCauses(const Context& context);

    /// By its name alone. Work is any other operator or kernel. Other is the rest of the host's slices.
    Cause of(SliceId slice)
    {
        std::optional<Cause>& known = m_causes[m_trace.labelId(slice)];
        return known ? *known : known.emplace(find(slice));
    }

    /// Of device work, also by the operators that launched it.
    Cause ofWork(const Launches::Work& work);

    /// Whether device work computes, and does not only feed data.
    bool computes(SliceId slice);

    /// For a row of the totals that a profiler stored.
    Cause ofStored(std::string_view type, Site site) const;

    /// Of an operator.
    OpClass classOf(SliceId slice);

private:
    Cause find(SliceId slice);
    Cause ofDeviceWork(SliceId slice);
    Cause ofOperator(SliceId slice) const;
    std::string_view typeOf(SliceId slice) const;
    OpFacts factsOf(SliceId slice) const;
    int providerRank(SliceId slice) const;
    void findCpuOperators();
    void findBestProvider();

    const Context& m_context;
    const Trace& m_trace;
    const Vocabulary& m_words;
    const Hierarchy& m_hierarchy;
    std::vector<KernelClass> m_kernels; ///< By label.
    std::vector<std::optional<Cause>> m_causes; ///< Likewise.
    std::vector<std::optional<OpClass>> m_classes; ///< Likewise.
    std::unordered_set<std::string_view> m_cpuOperators;
    int m_bestProvider = 0;
};

} // namespace oplens
