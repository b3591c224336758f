#include "ui/views/views.h"

#include "core/analysis/tables/cluster.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/findings.h"
#include "core/analysis/tables/hangs.h"
#include "core/analysis/tables/layers.h"
#include "core/analysis/tables/memory.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/tables/mindinsight/input.h"
#include "core/analysis/tables/mindinsight/timelines.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/replay.h"
#include "core/analysis/tables/serving.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/tables/trends.h"
#include "ui/views/cluster/clusterview.h"
#include "ui/views/cluster/moments.h"
#include "ui/views/compare/compareview.h"
#include "ui/views/counters/countersview.h"
#include "ui/views/findings/findingsview.h"
#include "ui/views/flame/flameview.h"
#include "ui/views/hangs/hangsview.h"
#include "ui/views/idle/idleview.h"
#include "ui/views/input/inputview.h"
#include "ui/views/kernels/kernelsview.h"
#include "ui/views/layers/layersview.h"
#include "ui/views/live/liveview.h"
#include "ui/views/memory/memoryview.h"
#include "ui/views/modules/modulesview.h"
#include "ui/views/operators/operatorsview.h"
#include "ui/views/overview/overviewview.h"
#include "ui/views/query/queryview.h"
#include "ui/views/roofline/rooflineview.h"
#include "ui/views/serving/servingview.h"
#include "ui/views/steps/stepsview.h"
#include "ui/views/strategy/strategyview.h"
#include "ui/views/timeline/timelineview.h"
#include "ui/views/trends/trendsview.h"
#include "ui/views/whatif/whatifview.h"

namespace oplens {

void registerViews(ViewRegistry& registry)
{
    const auto isNoFlightRecord = [](const Session& session) { return !session.offers(tables::hangRanks); };
    registry.add<OverviewView>("overview", Tr::tr("Overview"), {tables::summary}).condition = isNoFlightRecord;
    registry.add<HangsView>("hangs", Tr::tr("Hangs"), {tables::hangRanks});
    registry.add<FindingsView>("findings", Tr::tr("Findings"), {tables::findings}).condition = isNoFlightRecord;
    registry.add<WhatIfView>("what_if", Tr::tr("What if"), {tables::whatIf});
    registry.add<LiveView>("live", Tr::tr("Live"), {});

    registry.beginGroup(Tr::tr("Time"));
    registry.add<TimelineView>("timeline", Tr::tr("Timeline"), {tables::slices, tables::stepTrace});
    registry.add<StepsView>("steps", Tr::tr("Steps"), {tables::stepTrace},
                            {tables::sliceTotals}); // Any range can be a step.
    registry.add<ServingView>("serving", Tr::tr("Serving"), {tables::servingKinds});
    registry.add<TrendsView>("trends", Tr::tr("Trends"), {tables::trends});
    registry.add<IdleView>("idle", Tr::tr("Idle time"), {tables::idleGaps});
    registry.add<InputView>("input", Tr::tr("Input pipeline"),
                            {tables::pipelineSamples, tables::inputBatches, tables::cpuUse});
    registry.add<CountersView>("counters", Tr::tr("Counters"), {tables::counters});

    registry.beginGroup(Tr::tr("Work"));
    registry.add<OperatorsView>("operators", Tr::tr("Operators"),
                                {tables::operators, tables::kernels, tables::sliceTotals, tables::scopes, tables::flops,
                                 tables::ascendShapes, tables::gpuOperatorShapes, tables::gpuKernelShapes});
    registry.add<KernelsView>("kernels", Tr::tr("Kernels"), {tables::kernels});
    registry.add<ModulesView>("modules", Tr::tr("Modules"), {tables::modules});
    registry.add<LayersView>("layers", Tr::tr("Layers"), {tables::layers});
    registry.add<FlameView>("flame", Tr::tr("Flame graph"), {tables::flame});
    registry.add<RooflineView>("roofline", Tr::tr("Roofline"), {tables::roofline});
    ViewType& memory =
        registry.add<MemoryView>("memory", Tr::tr("Memory"), {tables::memoryGraphs, tables::memoryPeaks});
    memory.condition = std::not_fn(isDigest);
    memory.groupedTable = tables::memoryBlocks.table;

    registry.beginGroup(Tr::tr("Job"));
    registry
        .add<ClusterView>("cluster", Tr::tr("Cluster"),
                          {tables::rankSteps, tables::hcclRanks, tables::clusterMemory, tables::clusterFlops,
                           tables::stragglers, tables::stepTrace})
        .condition = ClusterView::isOfAJob;
    registry.add<StrategyView>("strategy", Tr::tr("Parallel strategy"), {tables::strategyNodes});
    registry.add<CompareView>("compare", Tr::tr("Compare"),
                              {tables::operators, tables::kernels, tables::stepTrace, tables::allocatorState});
    registry.add<QueryView>("query", Tr::tr("Query"), {tables::summary}).needsQuestion = true;
}

} // namespace oplens
