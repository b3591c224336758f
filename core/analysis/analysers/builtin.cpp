#include "core/analysis/analysers/builtin.h"

namespace oplens {

void registerAnalysers(AnalyserFactory& factory)
{
    addSummary(factory);
    addRunDetails(factory);
    addOperators(factory);
    addCalls(factory);
    addKernels(factory);
    addStepTrace(factory);
    addTrends(factory);
    addDeviceTime(factory);
    addModules(factory);
    addRoofline(factory);
    addMemory(factory);
    addMemorySnapshot(factory);
    addHangs(factory);
    addStepCosts(factory);
    addTypicalStep(factory);
    addSideWork(factory);
    addIdleTime(factory);
    addSlices(factory);
    addSliceTotals(factory);
    addArea(factory);
    addCounters(factory);
    addFlame(factory);
    addScopes(factory);

    addMindInsightTables(factory);
    addDynamicShapes(factory);
    addFlops(factory);
    addTimelines(factory);
    addMemoryUsage(factory);
    addInputQueues(factory);
    addInputPipeline(factory);
    addInputCpuUse(factory);
    addCluster(factory);
    addClusterHccl(factory);
    addParallelStrategy(factory);
    addMsAdvisor(factory);

    addDerivedTables(factory);
}

} // namespace oplens
