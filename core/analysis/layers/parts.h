#pragma once

#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/layers/tokens.h"

namespace oplens::layers {

enum class Part : std::uint8_t {
    Attention, ///< With the rotary embedding and the writes to the cache.
    Projections, ///< The products before and after attention.
    Mlp,
    Experts, ///< With their router.
    Convolutions,
    Norms,
    Communication,
    Other,
    Gaps,
};
constexpr std::size_t partCount = static_cast<std::size_t>(Part::Gaps) + 1;

/// As tables have it.
std::string_view partName(Part part);

Role roleOfKernel(std::string_view name, const KernelClass& kernelClass);

/// The part of each kernel of one layer. They must be in the order of the forward pass.
std::vector<Part> partsOf(Tokens layer);

} // namespace oplens::layers
