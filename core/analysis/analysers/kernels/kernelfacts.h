#pragma once

#include "core/analysis/analysers/kernels/kerneltraits.h"
#include "core/model/trace.h"

namespace oplens {

/// What the names of many kernels say, worked out on all cores. Get those of a trace's device work, by label, with
/// `trace.derived<KernelFacts>()`.
class KernelFacts {
public:
    explicit KernelFacts(std::span<const std::string_view> names);
    explicit KernelFacts(const Trace& trace);

    const std::string& shortName(std::size_t place) const { return m_shortNames[place]; }
    const KernelTraits& traits(std::size_t place) const { return m_traits[place]; }

private:
    std::vector<std::string> m_shortNames;
    std::vector<KernelTraits> m_traits;
};

} // namespace oplens
