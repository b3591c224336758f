#include "core/analysis/cluster/cluster.h"

#include "core/analysis/cluster/arrivals.h"
#include "core/analysis/cluster/collectives.h"
#include "core/analysis/cluster/stepactivity.h"
#include "core/analysis/cluster/stragglers.h"

namespace oplens {

void registerClusterAnalysers(AnalyserFactory& factory)
{
    cluster::addStragglers(factory);
    cluster::addCollectives(factory);
    cluster::addArrivals(factory);
    cluster::addStepActivity(factory);
}

} // namespace oplens
