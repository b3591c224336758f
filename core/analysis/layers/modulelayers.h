#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/layers/tokens.h"

namespace oplens::layers {

/// What the modules of a trace say about its device work, which is in the order of Launches::work().
struct ModuleLayers {
    explicit ModuleLayers(const Context& context);

    /// The paths of the layers. Empty unless siblings of one class launch most of the work.
    std::vector<std::string> paths;
    /// These two are empty in a trace without modules.
    std::vector<std::uint16_t> layerOfWork;
    std::vector<bool> isInNorm;
};

} // namespace oplens::layers
