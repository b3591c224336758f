#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens {

void addLayers(AnalyserFactory& factory);

} // namespace oplens
