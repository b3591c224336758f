#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens {

/// Registers the analyser `advice`, which asks the others of the same factory.
void registerAdvice(AnalyserFactory& factory);

} // namespace oplens
