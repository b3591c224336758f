#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

/// The parts are in the order of RankStepParts::Part. It has `total_step_num` or `step`, by the grouping.
inline constexpr struct RankSteps : TableName {
    Field rankId = columns::rankId;
    Field iterationInterval{"iteration_interval", Milliseconds, Tr::noop("Step interval"),
                            Tr::noop("Before the forward pass: mostly waiting for data.")};
    Field fpAndBp{"fp_and_bp", Milliseconds, Tr::noop("Forward and backward"),
                  Tr::noop("From the first forward to the last backward operator.")};
    Field tail{"tail", Milliseconds, Tr::noop("Step tail"),
               Tr::noop("After the backward pass: gradient exchange and the update.")};
    Field total{"total", Milliseconds, Tr::noop("Step time"), Tr::noop("The whole step.")};
    Field computation{"computation", Milliseconds, Tr::noop("Computation"),
                      Tr::noop("Time in which the device computes.")};
    Field communicationAlone{"communication_alone", Milliseconds, Tr::noop("Communication alone"),
                             Tr::noop("Communication that computing does not hide.")};
    Field stage{"stage", Milliseconds, Tr::noop("Stage time"),
                Tr::noop("The step time minus the time spent receiving from other stages.")};
    Field receiveAlone{"receive_alone", Milliseconds, Tr::noop("Receiving alone"),
                       Tr::noop("Time spent only waiting for another stage of the pipeline.")};
    Field collectiveCommunicationAlone{"collective_communication_alone", Milliseconds, Tr::noop("Collectives alone"),
                                       Tr::noop("Time in which only collectives are running.")};
    Field overlapped{"overlapped", Milliseconds, Tr::noop("Overlapped"),
                     Tr::noop("Communication that computing hides.")};
    Field free{"free", Milliseconds, Tr::noop("Idle"),
               Tr::noop("Time in which the device neither computes nor communicates.")};
    Field preparing{"preparing", Milliseconds, Tr::noop("Preparing"),
                    Tr::noop("From the step's start to its first kernel.")};
    Field stageId = columns::stageId;
    Field totalStepNum{"total_step_num", Count, Tr::noop("Steps")};
    Field step = columns::step;
} rankSteps{{"cluster_step_trace"}};

inline constexpr struct Parallel : TableName {
    Field parallelMode{"parallel_mode", Text, Tr::noop("Parallel mode")};
    Field stageNum{"stage_num", Count, Tr::noop("Stages")};
    Field rankSize{"rank_size", Count, Tr::noop("Ranks")};
    Field communicationRate{
        "communication_rate", Real, Tr::noop("Communication rate"),
        Tr::noop("Communication alone, divided by the sum of computation and communication alone.")};
    Field betweenStageRate{"between_stage_rate", Real, Tr::noop("Between stages"),
                           Tr::noop("Receiving alone, divided by the sum of computation and communication alone.")};
} parallel{{"parallel", "summary"}};

inline constexpr struct ParallelStages : TableName {
    Field stageId = columns::stageId;
    Field withinStageRate{"within_stage_rate", Real, Tr::noop("Within the stage"),
                          Tr::noop("Collectives alone, divided by the sum of computation and communication alone.")};
    Field rankIds{"rank_ids", Json, Tr::noop("Ranks")};
} parallelStages{{"parallel", "stages"}};

inline constexpr struct ParallelRanks : TableName {
    Field rankId = columns::rankId;
    Field stepInterval{"step_interval", Milliseconds, Tr::noop("Step interval")};
    Field stageId = columns::stageId;
} parallelRanks{{"parallel", "ranks"}};

inline constexpr struct RankImbalance : TableName {
    Field measure{"measure", Text, Tr::noop("Measure"),
                  Tr::noop("One of split, phases, transfers, peak, work and rate.")};
    Field stageId{"stage_id", Id, Tr::noop("Stage"), Tr::noop("Empty for all ranks together.")};
    Field mean{"mean", Real, Tr::noop("Mean"),
               Tr::noop("The mean over ranks, of the measure's parts added up, in their unit.")};
    Field part{"part", Text, Tr::noop("Part"), Tr::noop("The column in which the ranks differ most.")};
    Field leastRank{"least_rank", Id, Tr::noop("Rank with the least")};
    Field least{"least", Real, Tr::noop("Least")};
    Field mostRank{"most_rank", Id, Tr::noop("Rank with the most")};
    Field most{"most", Real, Tr::noop("Most")};
    Field imbalance{"imbalance_percent", Percent, Tr::noop("Imbalance"),
                    Tr::noop("The highest value minus the lowest, as a share of the mean.")};
    Field worstPercent{"worst_percent", Percent, Tr::noop("Worst rank"),
                       Tr::noop("How far the worst rank is from the mean, if the measure has only one part.")};
} rankImbalance{{"parallel", "imbalance"}};

inline constexpr struct ClusterMemory : TableName {
    Field rankId = columns::rankId;
    Field capacity{"capacity", Gibibytes, Tr::noop("Capacity")};
    Field peakMem{"peak_mem", Gibibytes, Tr::noop("Peak")};
    Field stageId = columns::stageId;
} clusterMemory{{"cluster_memory"}};

struct FlopsFigures {
    Field mflops{"FLOPs", Real, Tr::noop("MFLOPs"), Tr::noop("Millions of floating-point operations in a step.")};
    Field gflops{"FLOPS", Real, Tr::noop("GFLOP/s"), Tr::noop("Billions of floating-point operations a second.")};
    Field utilisation{"FLOPS_Utilization", Percent, Tr::noop("Utilisation"),
                      Tr::noop("The share of the device's peak rate.")};
    Field cubeMflops{"cube_FLOPs", Real, Tr::noop("Cube MFLOPs")};
    Field cubeGflops{"cube_FLOPS", Real, Tr::noop("Cube GFLOP/s")};
    Field vectorMflops{"vec_FLOPs", Real, Tr::noop("Vector MFLOPs")};
    Field vectorGflops{"vec_FLOPS", Real, Tr::noop("Vector GFLOP/s")};
};

inline constexpr struct ClusterFlops : TableName {
    Field rankId = columns::rankId;
    FlopsFigures figures = {};
    Field ofLargest{"FLOPs_norm", Real, Tr::noop("Of the largest")};
    Field stageId = columns::stageId;
} clusterFlops{{"cluster_flops"}};

inline constexpr struct StepFlops : TableName {
    FlopsFigures figures = {};
    Field maxScopeNum{"max_scope_num", Count, Tr::noop("Scope depth")};
} flops{{"flops", "summary"}};

inline constexpr struct FlopsNodes : TableName {
    Field name{"name", Text, Tr::noop("Scope")};
} flopsNodes{{"flops", "nodes"}};

inline constexpr struct FlopsLinks : TableName {
    Field source{"source", Text, Tr::noop("Scope")};
    Field target{"target", Text, Tr::noop("Inner scope")};
    Field value{"value", Real, Tr::noop("MFLOPs"), Tr::noop("Millions of operations in the inner scope.")};
} flopsLinks{{"flops", "links"}};

constexpr const char* asNumbered =
    Tr::noop("The rank's number as the file gives it, which may be its number within the collective's group.");

inline constexpr struct HcclRanks : TableName {
    Field rankId = columns::rankId;
    Field communicationCost = columns::communicationCost;
    Field waitCost = columns::waitCost;
    Field operatorCount{"operator_count", Count, Tr::noop("Collectives")};
    Field communicationSize = columns::communicationSize;
    Field elapseCost = columns::elapseCost;
    Field totalStepNum{"total_step_num", Count, Tr::noop("Steps"),
                       Tr::noop("The smallest number of steps that any rank recorded.")};
    Field step = columns::step;
} hcclRanks{{"cluster_hccl", "ranks"}};

inline constexpr struct HcclLinks : TableName {
    Field srcDst{"src_dst", Text, Tr::noop("Link")};
    Field linkType{"link_type", Text, Tr::noop("Type")};
    Field communicationCost = columns::communicationCost;
    Field communicationSize = columns::communicationSize;
    Field bandWidth = columns::bandWidth;
    Field srcRank{"src_rank", Id, Tr::noop("From"), asNumbered};
    Field dstRank{"dst_rank", Id, Tr::noop("To"), asNumbered};
    Field rankId = columns::rankId;
    Field step = columns::step;
    Field meanBandWidth{"mean_band_width", KilobytesPerSecond, Tr::noop("Mean bandwidth"),
                        Tr::noop("The mean of all links of its type that connect two devices.")};
    Field slowerPercent{"slower_percent", Percent, Tr::noop("Slower by"), Tr::noop("How far it is below that mean.")};
    Field isSlow{"is_slow", Flag, Tr::noop("Slow"),
                 Tr::noop("Whether it is the slowest link of its type, by a clear margin.")};
} hcclLinks{{"cluster_hccl", "links"}};

inline constexpr struct HcclOperators : TableName {
    Field rankId = columns::rankId;
    Field name = columns::name;
    Field communicationCost = columns::communicationCost;
    Field waitCost = columns::waitCost;
    Field communicationSize = columns::communicationSize;
    Field bandWidth = columns::bandWidth;
    Field elapseCost = columns::elapseCost;
    Field step = columns::step;
} hcclOperators{{"cluster_hccl", "operators"}};

inline constexpr struct StrategyNodes : TableName {
    Field stageId = columns::stageId;
    Field nodeId{"node_id", Text, Tr::noop("Node"), Tr::noop("An operator's number, or a constant's name.")};
    Field name = columns::name;
    Field type{"type", Text, Tr::noop("Type")};
    Field scope{"scope", Text, Tr::noop("Scope")};
    Field instanceType{"instance_type", Text, Tr::noop("Inserted for"),
                       Tr::noop("Why automatic parallelisation added this operator.")};
    Field parallelShard{"parallel_shard", Json, Tr::noop("Sharding"),
                        Tr::noop("For each input, into how many parts each dimension is cut.")};
    Field parallelGroup{"parallel_group", Json, Tr::noop("Groups")};
    Field parallelGroupRank{"parallel_group_rank", Text, Tr::noop("Ranks of the group")};
    Field input{"input", Json, Tr::noop("Input nodes")};
    Field inputNames{"input_names", Json, Tr::noop("Inputs")};
    Field insertedInputs{"inserted_inputs", Text, Tr::noop("Inserted before it"),
                         Tr::noop("The types of the added operators that feed it.")};
    Field outputShape{"output_shape", Json, Tr::noop("Output shape")};
    Field outputDataType{"output_data_type", Text, Tr::noop("Output type")};
    Field attr{"attr", Json, Tr::noop("Attributes")};
    Field role{"role", Text, Tr::noop("Role"), Tr::noop("One of sharded, whole, inserted and constant.")};
    Field sharding{"sharding", Text, parallelShard.title, parallelShard.help};
    Field shape{"shape", Text, outputShape.title};
    Field purpose{"purpose", Text, instanceType.title, instanceType.help};
} strategyNodes{{"parallel_strategy", "nodes"}};

inline constexpr struct StrategyStages : TableName {
    Field stageId = columns::stageId;
    Field parallelType{"parallel_type", Text, Tr::noop("Parallel mode")};
    Field rankIds{"rank_ids", Json, Tr::noop("Recorded ranks")};
    Field stageDevices{"stage_devices", Json, Tr::noop("Ranks")};
    Field operators{"operators", Count, Tr::noop("Operators")};
    Field inserted{"inserted", Count, Tr::noop("Inserted operators")};
    Field ofModel{"model_operators", Count, Tr::noop("Operators of the model")};
    Field sharded{"sharded", Count, Tr::noop("Sharded")};
} strategyStages{{"parallel_strategy", "stages"}};

} // namespace oplens::tables
