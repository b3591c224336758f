#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::cluster {

/// `stragglers`: who keeps the other ranks waiting. All ranks are always paired; those of the scope get rows.
void addStragglers(AnalyserFactory& factory);

/// Fails if the settings say that the ranks are independent runs.
Status checkIsOneJob(const Settings& settings);

} // namespace oplens::cluster
