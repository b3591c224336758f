#include "ui/views/views.h"

#include "ui/views/cluster/clusterview.h"
#include "ui/views/cluster/moments.h"
#include "ui/views/compare/compareview.h"
#include "ui/views/counters/countersview.h"
#include "ui/views/findings/findingsview.h"
#include "ui/views/flame/flameview.h"
#include "ui/views/idle/idleview.h"
#include "ui/views/input/inputview.h"
#include "ui/views/kernels/kernelsview.h"
#include "ui/views/live/liveview.h"
#include "ui/views/memory/memoryview.h"
#include "ui/views/modules/modulesview.h"
#include "ui/views/operators/operatorsview.h"
#include "ui/views/overview/overviewview.h"
#include "ui/views/roofline/rooflineview.h"
#include "ui/views/steps/stepsview.h"
#include "ui/views/strategy/strategyview.h"
#include "ui/views/timeline/timelineview.h"

namespace oplens {

void registerViews(ViewRegistry& registry)
{
    registry.add<OverviewView>("overview", Tr::tr("Overview"), {"summary"});
    registry.add<OperatorsView>("operators", Tr::tr("Operators"),
                                {"operators", "kernels", "slice_totals", "scopes", "flops", "dynamic_shape",
                                 "gpu_op_type_info", "gpu_cuda_type_info"});
    registry.add<StepsView>("steps", Tr::tr("Steps"), {"step_trace"}, {"slice_totals"}); // Any range can be a step.
    registry.add<TimelineView>("timeline", Tr::tr("Timeline"), {"slices", "step_trace"});
    registry.add<FlameView>("flame", Tr::tr("Flame graph"), {"flame"});
    registry.add<CountersView>("counters", Tr::tr("Counters"), {"counters"});
    registry.add<LiveView>("live", Tr::tr("Live"), {});
    registry.add<FindingsView>("findings", Tr::tr("Findings"), {"advice"});
    registry.add<KernelsView>("kernels", Tr::tr("Kernels"), {"kernels"});
    registry.add<IdleView>("idle", Tr::tr("Idle time"), {"idle_time"});
    registry.add<ModulesView>("modules", Tr::tr("Modules"), {"modules"});
    registry.add<RooflineView>("roofline", Tr::tr("Roofline"), {"roofline"});
    ViewType& memory = registry.add<MemoryView>("memory", Tr::tr("Memory"), {"memory_usage", "memory"});
    memory.condition = std::not_fn(isDigest);
    memory.groupedTable = "blocks";
    registry.add<InputView>("input", Tr::tr("Input pipeline"),
                            {"minddata_pipeline", "minddata", "minddata_cpu_utilization"});
    registry
        .add<ClusterView>(
            "cluster", Tr::tr("Cluster"),
            {"cluster_step_trace", "cluster_hccl", "cluster_memory", "cluster_flops", "stragglers", "step_trace"})
        .condition = ClusterView::isOfAJob;
    registry.add<StrategyView>("strategy", Tr::tr("Parallel strategy"), {"parallel_strategy"});
    registry.add<CompareView>("compare", Tr::tr("Compare"), {"operators", "kernels", "step_trace"});
}

} // namespace oplens
