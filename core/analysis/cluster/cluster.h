#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens {

/// Registers `stragglers`, and the two analysers that reduce each rank for it.
void registerClusterAnalysers(AnalyserFactory& factory);

} // namespace oplens
