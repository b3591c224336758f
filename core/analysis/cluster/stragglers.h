#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::cluster {

/// `stragglers`: who keeps the other ranks waiting. All ranks are always paired; those of the scope get rows.
void addStragglers(AnalyserFactory& factory);

} // namespace oplens::cluster
