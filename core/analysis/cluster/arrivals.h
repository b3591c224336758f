#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::cluster {

/// `arrivals`: each rank's part in each paired collective, in the order of the collectives.
void addArrivals(AnalyserFactory& factory);

} // namespace oplens::cluster
