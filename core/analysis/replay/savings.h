#pragma once

#include "core/analysis/replay/chooser.h"
#include "core/analysis/replay/prediction.h"

/// The time that each of the usual fixes saves.
namespace oplens::replay {

/// All transfers, or the share of them that the computing which hides none yet has room for.
void addHideableTransfers(Chooser& chooser, const Context& context);
/// A long stretch without a launch is other work of the host, which no graph removes.
void addLaunching(Chooser& chooser, const Context& context);
Status addTimeAboveRoof(Chooser& chooser, const Context& context);
/// Each kernel keeps its share of the roof that limits it.
Status addTimeBeyondGpu(Chooser& chooser, const Context& context, const QString& model);

/// By rank and by the step's place: the share of its own time that makes it slower than the median rank. `unhindered`
/// has the job as it would run if no rank waited for another.
std::vector<std::vector<float>> sharesOfStraggling(const Graph& graph, const Prediction& unhindered);

} // namespace oplens::replay
