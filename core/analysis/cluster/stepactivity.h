#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::cluster {

/// `step_activity`: what a rank did in each step while it was not just communicating. Each moment counts once.
void addStepActivity(AnalyserFactory& factory);

} // namespace oplens::cluster
