#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens {

void addServing(AnalyserFactory& factory);

} // namespace oplens
