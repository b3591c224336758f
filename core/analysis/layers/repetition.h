#pragma once

#include "core/analysis/layers/tokens.h"

namespace oplens::layers {

/// One way through all layers.
struct Pass {
    std::vector<std::size_t> bounds; ///< Where each block begins, and where the last one ends.
    bool isLikeFirst = true; ///< Or else it has other kernels than the first pass, as a backward pass has.

    std::size_t size() const { return bounds.size() - 1; }
};

/// Finds the repeated block in a sequence of kernels. All passes have the same number of blocks, and are in order.
/// There are none if nothing repeats as layers do.
std::vector<Pass> findPasses(Tokens tokens);

} // namespace oplens::layers
