#pragma once

#include "core/analysis/tables/mindinsight/timelines.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/steps.h"

/// The tables that are worked out from another table of their analyser.
namespace oplens::tables {

inline constexpr struct StepSummary : TableName {
    Field kind = stepTrace.kind;
    Field network = stepTrace.network;
    Field typical{"typical", Flag, Tr::noop("Typical"),
                  Tr::noop("Whether this is the most common kind of step, which gives the step time.")};
    Field steps{"steps", Count, Tr::noop("Steps"),
                Tr::noop("The number of steps, leaving out warm-up and partial steps unless there are no others.")};
    Field period{"period_ns", Duration, Tr::noop("Step time"), Tr::noop("The median time of those steps.")};
    Field p5{"p5_ns", Duration, Tr::noop("5th percentile")};
    Field p95{"p95_ns", Duration, Tr::noop("95th percentile")};
    Field iterationsPerSecond{"iterations_per_s", PerSecond, Tr::noop("Iterations/s")};
    Field samplesPerSecond = stepTrace.samplesPerSecond;
    Field outliers{"outliers", Count, Tr::noop("Outliers")};
    Field span{"span_ns", Duration, Tr::noop("Span"),
               Tr::noop("The total time of all steps of this kind, including the gaps before them.")};
    Field warmUp{"warm_up_ns", Duration, Tr::noop("Warm-up")};
    Field waiting{"waiting_ns", Duration, Tr::noop("Waiting"),
                  Tr::noop("The time between steps that counts towards no step's time.")};
} stepSummary{{"step_trace", "summary"}};

inline constexpr struct TypicalStep : TableName {
    Field rank = columns::rank;
    Field part{"part", Text, Tr::noop("Part"),
               Tr::noop("A group of causes if there is a device, and otherwise a phase.")};
    Field title{"title", Text, Tr::noop("Title")};
    Field time{"time_ns", Duration, Tr::noop("Time"), Tr::noop("Its median over the typical steps.")};
    Field percent{"percent", Percent, Tr::noop("Share of the step")};
    Field period = columns::period;
} typicalStep{{"typical_step"}};

inline constexpr struct DeviceTotal : TableName {
    Field count{"count", Count, Tr::noop("Devices or steps")};
    Field meanSpan{"mean_span_ns", Duration, Tr::noop("Mean span")};
    Field idle = deviceTime.idle;
    Field computePercent{"compute_percent", Percent, deviceTime.compute.title};
    Field communicationPercent{"communication_percent", Percent, deviceTime.communication.title};
    Field memoryPercent{"memory_percent", Percent, deviceTime.memory.title};
    Field idlePercent{"idle_percent", Percent, deviceTime.idle.title};
    Field overlapPercent = deviceTime.overlapPercent;
    Field busyPercent = deviceTime.busyPercent;
} deviceTotal{{"device_time", "total"}};

constexpr const char* inMeanCall = Tr::noop("The value for an average call.");

inline constexpr struct CallMeans : TableName {
    Field name = columns::name;
    Field count = columns::count;
    Field total{"total_ns", Duration, columns::total.title, inMeanCall};
    Field self{"self_ns", Duration, columns::self.title, inMeanCall};
    Field device{"device_ns", Duration, columns::device.title, inMeanCall};
    Field flops{"flops", Flops, Tr::noop("FLOPs"), inMeanCall};
    Field bytes{"bytes", Bytes, columns::bytesMoved.title, inMeanCall};
    Field intensity = roofline.intensity;
} callMeans{{"operators", "per_call"}};

inline constexpr struct FlopsTree : TableName {
    Field node = columns::node;
    Field parent = columns::parentNode;
    Field name = columns::name;
    Field flops{"flops", Flops, Tr::noop("FLOPs"), Tr::noop("Floating-point operations.")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of all FLOPs.")};
} flopsTree{{"flops", "tree"}};

inline constexpr struct ScopeFlops : FlopsTree {
    Field flopsPerSecond{"flops_per_s", Flops, Tr::noop("FLOP/s"),
                         Tr::noop("Its FLOPs divided by the time of all of its operators.")};
    Field total = scopes.total;
    Field path = scopes.path;
    Field isOperator = scopes.isOperator;
} scopeFlops{{{"scopes", "flops"}}};

// Three analysers have each of the next tables. A node is a row of `tree`.

struct ShapeTree : TableName {
    Field name{"name", Text, Tr::noop("Type, operator and shape")};
    Field count{"count", Count, Tr::noop("Calls")};
    Field total{"total", Microseconds, Tr::noop("Total time")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of the time of all calls.")};
    Field mean{"mean", Microseconds, Tr::noop("Mean")};
    Field min{"min", Microseconds, Tr::noop("Fastest")};
    Field max{"max", Microseconds, Tr::noop("Slowest")};
    Field elements = shapedCall.elements;
    Field node = columns::node;
    Field parent = columns::parentNode;
};

struct NodesByStep : TableName {
    Field node = columns::node;
    Field step = columns::step;
    Field count = ShapeTree().count;
    Field mean = ShapeTree().mean;
};

struct NodesByShape : TableName {
    Field node = columns::node;
    Field shape = columns::shape;
    Field elements = shapedCall.elements;
    Field count = ShapeTree().count;
    Field mean = ShapeTree().mean;
    Field largest{"largest", Id, Tr::noop("Largest"), Tr::noop("The node of this shape that takes most time.")};
};

/// The analysers differ in the columns of their calls, and so in the unit of time and in what a shape is.
struct ShapeTables {
    constexpr ShapeTables(const auto& declared, const Field& time, const Field& recordedShape, const Field& shape)
        : calls(declared)
        , time(time)
        , recordedShape(recordedShape)
        , shape(shape)
    {
        for (Field* field : {&tree.total, &tree.mean, &tree.min, &tree.max, &byStep.mean, &byShape.mean})
            field->quantity = time.quantity;
        tree.elements = byShape.elements = declared.elements;
    }

    TableName calls;
    Field time;
    Field recordedShape;
    Field shape;
    ShapeTree tree{{calls.analyser, "tree"}};
    NodesByStep byStep{{calls.analyser, "by_step"}};
    NodesByShape byShape{{calls.analyser, "by_shape"}};
};
inline constexpr std::array shapeTables{
    ShapeTables(ascendShapes, ascendShapes.opExeTime, shapedCall.opShape, columns::shape),
    ShapeTables(gpuOperatorShapes, shapedCall.duration, shapedCall.opShape, columns::shape),
    ShapeTables(gpuKernelShapes, shapedCall.duration, gpuKernelShapes.gridDim, gpuKernelShapes.gridDim)};

} // namespace oplens::tables
