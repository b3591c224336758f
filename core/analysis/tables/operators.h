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
                Tr::noop("Floating-point operations of all calls, with what they called, where they are known.")};
    Field selfPercent{"self_percent", Percent, Tr::noop("Self share"), Tr::noop("Of the self time in this table.")};
    Field devicePercent{"device_percent", Percent, Tr::noop("Device share"),
                        Tr::noop("Of the device time in this table.")};
    Field type = columns::type;
    Field operatorName{"operator", Text, Tr::noop("Operator"),
                       Tr::noop("The operator's name, if the row has only one.")};
    Field shape = columns::shape;
    Field dataTypes{"data_types", Text, Tr::noop("Data types"), Tr::noop("Of the inputs, if all calls have the same.")};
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
    Field path{"path", Text, Tr::noop("Path"), Tr::noop("The names from the top of the tree.")};
    Field parent{"parent", Text, Tr::noop("Parent"), Tr::noop("The path of the row that holds this one.")};
    Field count{"count", Count, Tr::noop("Calls"), Tr::noop("How often it was entered, where that was recorded.")};
    Field total{"total_ns", Duration, Tr::noop("Elapsed"),
                Tr::noop("The time inside it, with that between its operators.")};
    Field shortest = columns::shortest;
    Field longest = columns::longest;
    Field operatorTime{"operator_ns", Duration, Tr::noop("Operator time"),
                       Tr::noop("The self time of the operators in it and below it, in all phases.")};
    Field forward{"forward_ns", Duration, Tr::noop("Forward"),
                  Tr::noop("The part of the operator time in the forward pass.")};
    Field backward{"backward_ns", Duration, Tr::noop("Backward"),
                   Tr::noop("The operator time that computed the gradients of its forward operators.")};
    Field device{"device_ns", Duration, Tr::noop("Device time"), Tr::noop("The work launched in it and below it.")};
    Field deviceForward{"device_forward_ns", Duration, Tr::noop("Device forward"),
                        Tr::noop("The part of the device time in the forward pass.")};
    Field deviceBackward{"device_backward_ns", Duration, Tr::noop("Device backward"),
                         Tr::noop("The device time that computed the gradients of its forward operators.")};
    Field flops = columns::knownFlops;
    Field percent{"percent", Percent, Tr::noop("Share"),
                  Tr::noop("Of all device time, or without any of all operator time.")};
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
    Field total{"total_ns", Duration, Tr::noop("Total time"), Tr::noop("Of all operators in the scope.")};
    Field device = columns::device;
    Field flops = columns::knownFlops;
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("Of the time of all operators.")};
} scopes{{"scopes", "all"}};
inline constexpr Scopes scopesAlone{{"scopes", "scopes"}};

inline constexpr struct Kernels : TableName {
    Field name = columns::name;
    Field activity{"class", Text, Tr::noop("Activity"), Tr::noop("Compute, communication or memory.")};
    Field count = columns::count;
    Field total{"total_ns", Duration, Tr::noop("Device time"), Tr::noop("The time of all its runs.")};
    Field mean = columns::mean;
    Field shortest = columns::shortest;
    Field longest = columns::longest;
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("Of the device time in this table.")};
    Field kernelClass{"kernel_class", Text, Tr::noop("Class"),
                      Tr::noop("From the table of name patterns, or else from the operator that launched it.")};
} kernels{{"kernels", "totals", TableName::InDigests}};

inline constexpr struct KernelLaunches : Kernels {
    Field shortName{"short_name", Text, Tr::noop("Kernel"), Tr::noop("Demangled, without namespaces and parameters.")};
    Field launchDelay{
        "launch_delay_ns", Duration, Tr::noop("Launch delay"),
        Tr::noop("The mean time from the end of the launch to the start of the run. Near 0, the device waits for the "
                 "host.")};
    Field queueDepth{"queue_depth", Real, Tr::noop("Queue depth"),
                     Tr::noop("The mean number of runs that were waiting on its stream at its launch.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("Identifies the slowest run within its rank.")};
    Field grid{"grid", Text, Tr::noop("Grid"), Tr::noop("Blocks in the slowest run.")};
    Field block{"block", Text, Tr::noop("Block"), Tr::noop("Threads in a block, in the slowest run.")};
    Field registers{"registers", Count, Tr::noop("Registers"), Tr::noop("For each thread, in the slowest run.")};
    Field sharedBytes{"shared_bytes", Bytes, Tr::noop("Shared memory"),
                      Tr::noop("For each block, in the slowest run.")};
    Field occupancyPercent{"occupancy_percent", Percent, Tr::noop("Occupancy"),
                           Tr::noop("The profiler's estimate, for the slowest run.")};
    Field precision{"precision", Text, Tr::noop("Precision"), Tr::noop("Of its inputs, where its name tells.")};
    Field tensorCores{"tensor_cores", Flag, Tr::noop("Tensor cores"),
                      Tr::noop("Whether it uses them, where its name tells.")};
    Field generation{
        "generation", Text, Tr::noop("Written for"),
        Tr::noop("A kernel for an older generation cannot use the faster instructions of a newer device.")};
    Field alignmentBytes{"alignment_bytes", Bytes, Tr::noop("Alignment"),
                         Tr::noop("16 bytes is the best. Less points to a size that is no multiple of 8.")};
} kernelLaunches{{{"kernels", "launches", TableName::InDigests}}};

inline constexpr struct Roofline : TableName {
    Field name = columns::name;
    Field shape = columns::shape;
    Field opClass = columns::operatorClass;
    Field precision{"precision", Text, Tr::noop("Precision"),
                    Tr::noop("That of the arithmetic, which chooses the roof.")};
    Field count = columns::count;
    Field total{"total_ns", Duration, Tr::noop("Time"),
                Tr::noop("Of the device work that the calls launched, or without a device of the calls themselves.")};
    Field flops{"flops", Flops, Tr::noop("FLOPs"), Tr::noop("Of all calls.")};
    Field bytes = columns::bytesMoved;
    Field intensity{"intensity", Real, Tr::noop("FLOPs a byte"), Tr::noop("The arithmetic intensity.")};
    Field flopsPerSecond{"flops_per_s", FlopsPerSecond, Tr::noop("Achieved"),
                         Tr::noop("The FLOPs divided by the time.")};
    Field roof{"roof_flops_per_s", FlopsPerSecond, Tr::noop("Roof"),
               Tr::noop("The most that the device's arithmetic and memory allow at this intensity.")};
    Field roofPercent{"roof_percent", Percent, Tr::noop("Of the roof"),
                      Tr::noop("Above 100 % the data came from a cache, or the algorithm saves operations.")};
    Field bound{"bound", Text, Tr::noop("Bound by"), Tr::noop("Which roof is the lower one: compute or memory.")};
    Field gain{"gain_ns", Duration, Tr::noop("Headroom"), Tr::noop("The time that reaching the roof would save.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("Identifies the slowest call within its rank.")};
} roofline{{"roofline", "operators"}};

inline constexpr struct RooflineSteps : TableName {
    Field step = columns::step;
    Field pace = columns::pace;
    Field period = columns::period;
    Field flops = columns::knownFlops;
    Field flopsPerSecond{"flops_per_s", FlopsPerSecond, Tr::noop("Achieved"),
                         Tr::noop("The FLOPs divided by the time.")};
    Field peakPercent{
        "peak_percent", Percent, Tr::noop("Of the peak"),
        Tr::noop("The time that these FLOPs would take at the peak of their precision, over the step time.")};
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
