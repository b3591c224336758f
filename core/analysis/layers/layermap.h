#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/layers/parts.h"

namespace oplens::layers {

/// The layer and the part of each piece of a rank's device work.
struct LayerMap {
    struct Place {
        std::uint16_t layer = noLayer;
        Part part = Part::Other;
        bool isBackward = false;
    };

    /// It is kept until the settings change. Null if the task was cancelled.
    static std::shared_ptr<const LayerMap> of(const Context& context);

    std::size_t layerCount = 0;
    std::vector<std::string> modules; ///< For each layer, if modules told them.
    std::vector<Place> places; ///< In the order of Launches::work().
};

} // namespace oplens::layers
