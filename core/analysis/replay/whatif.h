#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens {

/// Registers `critical_path` and `what_if`.
void registerReplayAnalysers(AnalyserFactory& factory);

} // namespace oplens
