#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens {

// Each is defined beside its analyser, and called by registerAnalysers().
void addSummary(AnalyserFactory& factory);
void addRunDetails(AnalyserFactory& factory);
void addTypicalStep(AnalyserFactory& factory);
void addOperators(AnalyserFactory& factory);
void addCalls(AnalyserFactory& factory);
void addKernels(AnalyserFactory& factory);
void addStepTrace(AnalyserFactory& factory);
void addStepCosts(AnalyserFactory& factory);
void addSideWork(AnalyserFactory& factory);
void addIdleTime(AnalyserFactory& factory);
void addSlices(AnalyserFactory& factory);
void addSliceTotals(AnalyserFactory& factory);
void addArea(AnalyserFactory& factory);
void addCounters(AnalyserFactory& factory);
void addFlame(AnalyserFactory& factory);
void addScopes(AnalyserFactory& factory);
void addTrends(AnalyserFactory& factory);
void addDeviceTime(AnalyserFactory& factory);
void addModules(AnalyserFactory& factory);
void addHangs(AnalyserFactory& factory);
void addRoofline(AnalyserFactory& factory);
void addMemory(AnalyserFactory& factory);
void addMemorySnapshot(AnalyserFactory& factory);

// Those in mindinsight/.
void addMindInsightTables(AnalyserFactory& factory);
void addDynamicShapes(AnalyserFactory& factory);
void addFlops(AnalyserFactory& factory);
void addTimelines(AnalyserFactory& factory);
void addMemoryUsage(AnalyserFactory& factory);
void addInputQueues(AnalyserFactory& factory);
void addInputPipeline(AnalyserFactory& factory);
void addInputCpuUse(AnalyserFactory& factory);
void addCluster(AnalyserFactory& factory);
void addClusterHccl(AnalyserFactory& factory);
void addParallelStrategy(AnalyserFactory& factory);
void addMsAdvisor(AnalyserFactory& factory);

/// After the analysers that it adds them to.
void addDerivedTables(AnalyserFactory& factory);

} // namespace oplens
