#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct AiCoreTypes : TableName {
    Field kernelType{"kernel_type", Text, Tr::noop("Type")};
    Field totalTime{"total_time", Microseconds, Tr::noop("Total time")};
    Field executionFrequency{"execution_frequency", Count, Tr::noop("Calls")};
    Field totalPercent{"total_percent", Percent, Tr::noop("Share")};
    Field avgTime{"avg_time", Microseconds, Tr::noop("Mean")};
} aiCoreTypes{{"aicore_type"}};

inline constexpr struct AiCoreOperators : TableName {
    Field opName{"op_name", Text, Tr::noop("Operator")};
    Field kernelName{"kernel_name", Text, Tr::noop("Kernel")};
    Field kernelType{"kernel_type", Text, Tr::noop("Type")};
    Field avgExecutionTime{"avg_execution_time", Microseconds, Tr::noop("Mean")};
    Field executionFrequency{"execution_frequency", Count, Tr::noop("Calls")};
    Field cubeMflops{"MFLOPs(10^6 cube)", Real, Tr::noop("Cube MFLOPs")};
    Field cubeGflops{"GFLOPS(10^9 cube)", Real, Tr::noop("Cube GFLOP/s")};
    Field vectorMflops{"MFLOPs(10^6 vector)", Real, Tr::noop("Vector MFLOPs")};
    Field vectorGflops{"GFLOPS(10^9 vector)", Real, Tr::noop("Vector GFLOP/s")};
    Field opInfo{"op_info", Json, Tr::noop("Tensors")};
} aiCoreOperators{{"aicore_detail"}};

inline constexpr struct AiCpuTypes : TableName {
    Field kernelType{"kernel_type", Text, Tr::noop("Type")};
    Field totalTime{"total_time", Microseconds, Tr::noop("Total time")};
    Field executionFrequency{"execution_frequency", Count, Tr::noop("Calls")};
    Field percent{"percent", Percent, Tr::noop("Share")};
} aiCpuTypes{{"aicpu_type"}};

inline constexpr struct AiCpuOperators : TableName {
    Field kernelName{"kernel_name", Text, Tr::noop("Kernel")};
    Field kernelType{"kernel_type", Text, Tr::noop("Type")};
    Field avgExecutionTime{"avg_execution_time", Microseconds, Tr::noop("Mean")};
    Field dispatchTime{"dispatch_time", Microseconds, Tr::noop("Mean dispatch")};
    Field executionFrequency{"execution_frequency", Count, Tr::noop("Calls")};
} aiCpuOperators{{"aicpu_detail"}};

inline constexpr struct PynativeTypes : TableName {
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field executionTime{"execution_time", Microseconds, Tr::noop("Time")};
    Field executionFrequency{"execution_frequency", Count, Tr::noop("Calls")};
    Field percent{"percent", Percent, Tr::noop("Share")};
} pynativeTypes{{"pynative_type"}};

inline constexpr struct PynativeOperators : TableName {
    Field opName{"op_name", Text, Tr::noop("Name")};
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field avgExecutionTime{"avg_execution_time", Microseconds, Tr::noop("Mean")};
    Field subgraph{"subgraph", Text, Tr::noop("Subgraph")};
    Field fullOpName{"full_op_name", Text, Tr::noop("Operator")};
} pynativeOperators{{"pynative_detail"}};

inline constexpr struct CpuTypes : TableName {
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field typeOccurrences{"type_occurrences", Count, Tr::noop("Calls")};
    Field executionFrequency{"execution_frequency", Real, Tr::noop("Calls in a step")};
    Field totalComputeTime{"total_compute_time", Microseconds, Tr::noop("Total time")};
    Field avgTime{"avg_time", Microseconds, Tr::noop("Mean")};
    Field totalTimeProportion{"total_time_proportion", Percent, Tr::noop("Share")};
} cpuTypes{{"cpu_op_type"}};

inline constexpr struct GpuTypes : TableName {
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field totalTime{"total_time", Microseconds, Tr::noop("Total time")};
    Field executionFrequency{"execution_frequency", Count, Tr::noop("Calls")};
    Field totalPercent{"total_percent", Percent, Tr::noop("Share")};
    Field avgTime{"avg_time", Microseconds, Tr::noop("Mean")};
} gpuTypes{{"gpu_op_type"}};

inline constexpr struct GpuActivities : TableName {
    Field name{"name", Text, Tr::noop("Name")};
    Field type{"type", Text, Tr::noop("Type")};
    Field opFullName{"op_full_name", Text, Tr::noop("Operator")};
    Field streamId{"stream_id", Text, Tr::noop("Stream")};
    Field blockDim{"block_dim", Text, Tr::noop("Block")};
    Field gridDim{"grid_dim", Text, Tr::noop("Grid")};
    Field occurrences{"occurrences", Count, Tr::noop("Calls")};
    Field totalDuration{"total_duration", Microseconds, Tr::noop("Total time")};
    Field avgDuration{"avg_duration", Microseconds, Tr::noop("Mean")};
    Field maxDuration{"max_duration", Microseconds, Tr::noop("Slowest")};
    Field minDuration{"min_duration", Microseconds, Tr::noop("Fastest")};
} gpuActivities{{"gpu_cuda_activity"}};

inline constexpr struct GpuOperators : TableName {
    Field opSide{"op_side", Text, Tr::noop("Side")};
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field opName{"op_name", Text, Tr::noop("Name")};
    Field opFullName{"op_full_name", Text, Tr::noop("Operator")};
    Field opOccurrences{"op_occurrences", Count, Tr::noop("Calls")};
    Field opTotalTime{"op_total_time", Microseconds, Tr::noop("Total time")};
    Field opAvgTime{"op_avg_time", Microseconds, Tr::noop("Mean")};
    Field proportion{"proportion", Real, Tr::noop("Share")};
    Field cudaActivityCostTime{"cuda_activity_cost_time", Microseconds, Tr::noop("CUDA time")};
    Field cudaActivityCallCount{"cuda_activity_call_count", Count, Tr::noop("Calls")};
} gpuOperators{{"gpu_op_info"}};

inline constexpr struct CpuOperators : TableName {
    Field opSide{"op_side", Text, Tr::noop("Side")};
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field opName{"op_name", Text, Tr::noop("Name")};
    Field fullOpName{"full_op_name", Text, Tr::noop("Operator")};
    Field opOccurrences{"op_occurrences", Count, Tr::noop("Calls")};
    Field opTotalTime{"op_total_time", Microseconds, Tr::noop("Total time")};
    Field opAvgTime{"op_avg_time", Microseconds, Tr::noop("Mean")};
    Field totalTimeProportion{"total_time_proportion", Real, Tr::noop("Share")};
    Field subgraph{"subgraph", Text, Tr::noop("Subgraph")};
} cpuOperators{{"cpu_op_info"}};

inline constexpr struct MsAdvisor : TableName {
    Field subject{"subject", Text, Tr::noop("Subject")};
    Field text{"text", Text, Tr::noop("Recommendation")};
} msAdvisor{{"msadvisor"}};

} // namespace oplens::tables
