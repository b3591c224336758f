#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct Operators : TableName {
    Field name = columns::name;
    Field count = columns::count;
    Field total = columns::total;
    Field self = columns::self;
    Field device = columns::device;
    Field mean = columns::mean;
    Field shortest = columns::shortest;
    Field p50{"p50_ns", Duration, Tr::noop("Median"), Tr::noop("Half of the calls took this long or less.")};
    Field p99{"p99_ns", Duration, Tr::noop("99th pct."), Tr::noop("99 % of the calls took this long or less.")};
    Field longest = columns::longest;
    Field flops{"flops", Flops, Tr::noop("FLOPs"),
                Tr::noop("The floating-point operations of all calls and of what they called, where known.")};
    Field selfPercent{"self_percent", Percent, Tr::noop("Self share"),
                      Tr::noop("The share of all self time in this table.")};
    Field devicePercent{"device_percent", Percent, Tr::noop("Device share"),
                        Tr::noop("The share of all device time in this table.")};
    Field type = columns::type;
    Field operatorName{"operator", Text, Tr::noop("Operator"),
                       Tr::noop("The operator's name, if the row has only one.")};
    Field shape = columns::shape;
    Field dataTypes{"data_types", Text, Tr::noop("Data types"),
                    Tr::noop("The data types of the inputs, if they are the same in all calls.")};
    Field side{"side", Text, Tr::noop("Side"), Tr::noop("Where it runs: ai_core, ai_cpu, gpu, tpu or host.")};
    Field opClass = columns::operatorClass;
    Field bytes = columns::bytesMoved;
    Field members{"members", Json, Tr::noop("Fused from"), Tr::noop("The operators that a fusion is made of.")};
    Field provider{"provider", Text, Tr::noop("Provider"), Tr::noop("The execution provider or backend that ran it.")};
    Field familiarName = columns::familiarName;
} operators{{"operators", "", TableName::InDigests}};

inline constexpr struct Calls : TableName {
    Field name = columns::name;
    Field type = columns::type;
    Field shape = columns::shape;
    Field step = columns::step;
    Field start = columns::start;
    Field duration = columns::duration;
    Field self = columns::self;
    Field device = columns::device;
    Field track = columns::track;
    Field slice = columns::slice;
    Field familiarName = columns::familiarName;
} calls{{"calls"}};

inline constexpr struct StepSums : TableName {
    Field name = columns::name;
    Field step = columns::step;
    Field count = columns::count;
    Field total = columns::total;
    Field self = columns::self;
    Field device = columns::device;
    Field shortest = columns::shortest;
    Field longest = columns::longest;
    Field flops{"flops", Flops, Tr::noop("FLOPs")};
    Field type = columns::type;
    Field kernelClass{"kernel_class", Text, Tr::noop("Class")};
} stepSums{{"step_sums", "", TableName::InDigests}};

inline constexpr struct Modules : TableName {
    Field name = columns::name;
    Field path{"path", Text, Tr::noop("Path"), Tr::noop("Its full path, from the top of the tree.")};
    Field parent{"parent", Text, Tr::noop("Parent"), Tr::noop("The path of its parent row.")};
    Field count{"count", Count, Tr::noop("Calls"), Tr::noop("How often it was entered, where that was recorded.")};
    Field total{"total_ns", Duration, Tr::noop("Elapsed"),
                Tr::noop("All time inside it, including the time between its operators.")};
    Field shortest = columns::shortest;
    Field longest = columns::longest;
    Field operatorTime{"operator_ns", Duration, Tr::noop("Operator time"),
                       Tr::noop("The self time of the operators in it and below it, in all phases.")};
    Field forward{"forward_ns", Duration, Tr::noop("Forward"),
                  Tr::noop("The part of the operator time in the forward pass.")};
    Field backward{"backward_ns", Duration, Tr::noop("Backward"),
                   Tr::noop("The operator time spent on the gradients of its forward operators.")};
    Field device{"device_ns", Duration, Tr::noop("Device time"),
                 Tr::noop("The device time of the work that it and its children launched.")};
    Field deviceForward{"device_forward_ns", Duration, Tr::noop("Device forward"),
                        Tr::noop("The part of the device time in the forward pass.")};
    Field deviceBackward{"device_backward_ns", Duration, Tr::noop("Device backward"),
                         Tr::noop("The device time spent on the gradients of its forward operators.")};
    Field flops = columns::knownFlops;
    Field percent{"percent", Percent, Tr::noop("Share"),
                  Tr::noop("The share of all device time, or of all operator time if there is no device.")};
} modules{{"modules", "", TableName::InDigests}};

inline constexpr struct Scopes : TableName {
    Field node = columns::node;
    Field parent = columns::parentNode;
    Field name = columns::name;
    Field path{"path", Text, Tr::noop("Path")};
    Field depth{"depth", Count, Tr::noop("Depth")};
    Field isOperator{"is_operator", Flag, Tr::noop("Operator")};
    Field operators{"operators", Count, Tr::noop("Operators")};
    Field count = columns::count;
    Field total{"total_ns", Duration, Tr::noop("Total time"), Tr::noop("The total of all operators in the scope.")};
    Field device = columns::device;
    Field flops = columns::knownFlops;
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of the time of all operators.")};
} scopes{{"scopes", "all"}};
inline constexpr Scopes scopesAlone{{"scopes", "scopes"}};

inline constexpr struct Kernels : TableName {
    Field name = columns::name;
    Field activity{"class", Text, Tr::noop("Activity"),
                   Tr::noop("Whether it is compute, communication or a memory operation.")};
    Field count = columns::count;
    Field total{"total_ns", Duration, Tr::noop("Device time"), Tr::noop("The time of all its runs.")};
    Field mean = columns::mean;
    Field shortest = columns::shortest;
    Field longest = columns::longest;
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of all device time in this table.")};
    Field kernelClass{"kernel_class", Text, Tr::noop("Class"),
                      Tr::noop("The kernel's class, from its name or else from the operator that launched it.")};
} kernels{{"kernels", "totals", TableName::InDigests}};

inline constexpr struct KernelLaunches : Kernels {
    Field shortName{"short_name", Text, Tr::noop("Kernel"), Tr::noop("Demangled, without namespaces and parameters.")};
    Field launchDelay{
        "launch_delay_ns", Duration, Tr::noop("Launch delay"),
        Tr::noop("The mean time from the end of the launch to the start of the run. Near 0, the device waits for the "
                 "host.")};
    Field queueDepth{"queue_depth", Real, Tr::noop("Queue depth"),
                     Tr::noop("The mean number of runs that were waiting on its stream at its launch.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("The id of the slowest run, within its rank.")};
    Field grid{"grid", Text, Tr::noop("Grid"), Tr::noop("The number of thread blocks in the slowest run.")};
    Field block{"block", Text, Tr::noop("Block"), Tr::noop("Threads in a block, in the slowest run.")};
    Field registers{"registers", Count, Tr::noop("Registers"), Tr::noop("Registers per thread, in the slowest run.")};
    Field sharedBytes{"shared_bytes", Bytes, Tr::noop("Shared memory"),
                      Tr::noop("Shared memory per thread block, in the slowest run.")};
    Field occupancyPercent{"occupancy_percent", Percent, Tr::noop("Occupancy"),
                           Tr::noop("The profiler's estimate, for the slowest run.")};
    Field precision{"precision", Text, Tr::noop("Precision"),
                    Tr::noop("The precision of its inputs, if its name shows it.")};
    Field tensorCores{"tensor_cores", Flag, Tr::noop("Tensor cores"),
                      Tr::noop("Whether it uses tensor cores, if its name shows it.")};
    Field generation{"generation", Text, Tr::noop("Written for"),
                     Tr::noop("The GPU generation that the kernel was written for. An older one cannot use a newer "
                              "device's faster instructions.")};
    Field alignmentBytes{
        "alignment_bytes", Bytes, Tr::noop("Alignment"),
        Tr::noop("The alignment of its data. 16 bytes is best; less suggests a size that is not a multiple of 8.")};
} kernelLaunches{{{"kernels", "launches", TableName::InDigests}}};

inline constexpr struct Roofline : TableName {
    Field name = columns::name;
    Field shape = columns::shape;
    Field opClass = columns::operatorClass;
    Field precision{"precision", Text, Tr::noop("Precision"),
                    Tr::noop("The precision of the arithmetic, which decides the peak rate that applies.")};
    Field count = columns::count;
    Field total{"total_ns", Duration, Tr::noop("Time"),
                Tr::noop("The time of the device work that the calls launched. Without a device, the time of the calls "
                         "themselves.")};
    Field flops{"flops", Flops, Tr::noop("FLOPs"), Tr::noop("The total of all calls.")};
    Field bytes = columns::bytesMoved;
    Field intensity{"intensity", Real, Tr::noop("FLOPs a byte"),
                    Tr::noop("The arithmetic intensity: FLOPs per byte moved.")};
    Field flopsPerSecond{"flops_per_s", FlopsPerSecond, Tr::noop("Achieved"),
                         Tr::noop("The FLOPs divided by the time.")};
    Field roof{"roof_flops_per_s", FlopsPerSecond, Tr::noop("Roof"),
               Tr::noop("The best rate that the device's compute and memory bandwidth allow at this intensity.")};
    Field roofPercent{"roof_percent", Percent, Tr::noop("Of the roof"),
                      Tr::noop("The achieved rate as a share of the roof. Above 100 %, the data came from a cache, or "
                               "the algorithm saves operations.")};
    Field bound{"bound", Text, Tr::noop("Bound by"), Tr::noop("Whether compute or memory bandwidth limits it.")};
    Field gain{"gain_ns", Duration, Tr::noop("Headroom"), Tr::noop("The time that reaching the roof would save.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("The id of the slowest call, within its rank.")};
} roofline{{"roofline", "operators"}};

inline constexpr struct RooflineSteps : TableName {
    Field step = columns::step;
    Field pace = columns::pace;
    Field period = columns::period;
    Field flops = columns::knownFlops;
    Field flopsPerSecond{"flops_per_s", FlopsPerSecond, Tr::noop("Achieved"),
                         Tr::noop("The FLOPs divided by the time.")};
    Field peakPercent{"peak_percent", Percent, Tr::noop("Of the peak"),
                      Tr::noop("How much of the device's peak the step uses: the time that its FLOPs would take at "
                               "peak rate, divided by the step time.")};
    Field knownPercent{"known_percent", Percent, Tr::noop("With known FLOPs"),
                       Tr::noop("The share of the step's computing that is in operators with known FLOPs.")};
} rooflineSteps{{"roofline", "steps"}};

inline constexpr struct Roofs : TableName {
    Field device = columns::deviceName;
    Field precision{"precision", Text, Tr::noop("Precision")};
    Field flopsPerSecond{"flops_per_s", FlopsPerSecond, Tr::noop("Peak")};
    Field bytesPerSecond{"bytes_per_s", BytesPerSecond, Tr::noop("Memory bandwidth")};
    Field source{"source", Text, Tr::noop("Source")};
} roofs{{"roofline", "roofs"}};

} // namespace oplens::tables
