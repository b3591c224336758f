#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

/// What the three tables of calls with dynamic shapes share.
inline constexpr struct ShapedCall {
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field opName{"op_name", Text, Tr::noop("Name")};
    Field opShape{"op_shape", Text, Tr::noop("Recorded shapes")};
    Field duration{"duration", Microseconds, Tr::noop("Duration")};
    Field elements{"elements", Count, Tr::noop("Input elements"),
                   Tr::noop("The number of elements in all inputs together.")};
} shapedCall;

inline constexpr struct AscendShapes : TableName {
    Field step = columns::step;
    Field opType = shapedCall.opType;
    Field opName = shapedCall.opName;
    Field opExeTime{"op_exe_time", Real, Tr::noop("Duration"), Tr::noop("In the unit that MindSpore stored.")};
    Field opShape = shapedCall.opShape;
    Field opExeOccurrences{"op_exe_occurrences", Count, Tr::noop("Calls")};
    Field shape = columns::shape;
    Field elements = shapedCall.elements;
} ascendShapes{{"dynamic_shape", "calls"}};

inline constexpr struct GpuOperatorShapes : TableName {
    Field step = columns::step;
    Field opSide{"op_side", Text, Tr::noop("Side")};
    Field opType = shapedCall.opType;
    Field opName = shapedCall.opName;
    Field duration = shapedCall.duration;
    Field opShape = shapedCall.opShape;
    Field shape = columns::shape;
    Field elements = shapedCall.elements;
} gpuOperatorShapes{{"gpu_op_type_info", "calls"}};

inline constexpr struct GpuKernelShapes : TableName {
    Field step = columns::step;
    Field opType = shapedCall.opType;
    Field opName = shapedCall.opName;
    Field opFullName{"op_full_name", Text, Tr::noop("Operator")};
    Field duration = shapedCall.duration;
    Field blockDim{"block_dim", Text, Tr::noop("Block")};
    Field gridDim{"grid_dim", Text, Tr::noop("Grid")};
    Field elements{"elements", Count, Tr::noop("Blocks"), Tr::noop("The size of the launch grid.")};
} gpuKernelShapes{{"gpu_cuda_type_info", "calls"}};

inline constexpr struct ShapeSeries : TableName {
    Field opType{"op_type", Text, Tr::noop("Type")};
    Field step = columns::step;
    Field avgTime{"avg_time", Microseconds, Tr::noop("Mean")};
} gpuOperatorSeries{{"gpu_op_type_info", "series"}};
inline constexpr ShapeSeries gpuKernelSeries{{"gpu_cuda_type_info", "series"}};
inline constexpr ShapeSeries ascendShapeSeries{
    {"dynamic_shape", "series"},
    shapedCall.opType,
    columns::step,
    {"avg_time", Real, Tr::noop("Mean"), Tr::noop("In the unit that MindSpore stored.")}};

inline constexpr struct TimelineSummary : TableName {
    Field totalTime{"total_time", Real, Tr::noop("Total time"),
                    Tr::noop("As stored: microseconds or milliseconds, by version and device.")};
    Field numOfStreams{"num_of_streams", Count, Tr::noop("Streams")};
    Field numOfOps{"num_of_ops", Count, Tr::noop("Operators")};
    Field opExeTimes{"op_exe_times", Count, Tr::noop("Calls")};
    Field maxScopeNameNum{"max_scope_name_num", Count, Tr::noop("Scope depth")};
} timelineSummary{{"timeline", "summary"}};

inline constexpr struct MsprofEvents : TableName {
    Field name = columns::name;
    Field process{"process", Text, Tr::noop("Process")};
    Field thread{"thread", Text, Tr::noop("Thread")};
    Field start = columns::start;
    Field duration = columns::duration;
} msprofEvents{{"msprof_timeline", "summary"}};
inline constexpr MsprofEvents msprofDetail{{"msprof_timeline", "detail"}};
inline constexpr MsprofEvents msprofScopes{{"msprof_timeline", "scopes"}};

inline constexpr struct TimelineEvents : MsprofEvents {
    Field scopeDepth{"scope_depth", Count, Tr::noop("Scope depth"),
                     Tr::noop("A scope's nesting depth, from 1. Other events have 0.")};
} timelineEvents{{{"timeline", "events"}}};

inline constexpr struct MsprofOptions : TableName {
    Field rankId = columns::rankId;
    Field modelList{"model_list", Json, Tr::noop("Models")};
} msprofOptions{{"msprof_timeline", "options"}};

} // namespace oplens::tables
