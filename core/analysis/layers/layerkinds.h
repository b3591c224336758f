#pragma once

#include "core/analysis/layers/parts.h"

#include <map>
#include <numeric>

namespace oplens::layers {

/// What one layer ran, in all steps of a scope.
struct LayerSums {
    struct Kernel {
        std::int64_t count = 0;
        Nanos time = 0;
        SliceId first = noSlice;
    };

    std::map<std::pair<LabelId, Part>, Kernel> kernels;
    std::array<Nanos, partCount> parts = {};
    Nanos backward = 0;

    // The outcome of findKinds().
    std::size_t kind = 0; ///< From 0, in the order of their first layer.
    bool isOdd = false;

    Nanos deviceTime() const { return std::accumulate(parts.begin(), parts.end() - 1, Nanos(0)); }
};

/// Tells layers apart by their kernels, and by a part whose time alternates. Then marks those unlike their kind.
void findKinds(std::span<LayerSums> layers);

} // namespace oplens::layers
