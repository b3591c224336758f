#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::cluster {

/// Device work that communicates, or the host's range for a collective of gloo, which has no device work.
bool isCollective(const Trace& trace, const Label& label);

/// Quickly says why a rank has no collectives, if it has none.
Status checkHasCollectives(const Rank& rank);

/// `collectives`: one rank's calls, with all that is needed to pair them with those of other ranks.
void addCollectives(AnalyserFactory& factory);

} // namespace oplens::cluster
