#pragma once

#include "core/model/field.h"

namespace oplens::tables {
using enum Quantity;
}

/// Columns that mean the same in several tables.
namespace oplens::columns {

using enum Quantity;

inline constexpr Field name{"name", Text, Tr::noop("Name")};
inline constexpr Field count{"count", Count, Tr::noop("Calls"), Tr::noop("How often it ran.")};
inline constexpr Field total{"total_ns", Duration, Tr::noop("Total time"),
                             Tr::noop("The time of all calls, with everything that they called.")};
inline constexpr Field self{"self_ns", Duration, Tr::noop("Self time"),
                            Tr::noop("Time spent in it, and not in what it called.")};
inline constexpr Field device{"device_ns", Duration, Tr::noop("Device time"),
                              Tr::noop("The kernels and copies that it launched itself.")};
inline constexpr Field mean{"mean_ns", Duration, Tr::noop("Mean"), Tr::noop("The mean time of one call.")};
inline constexpr Field shortest{"min_ns", Duration, Tr::noop("Fastest"), Tr::noop("The time of the fastest call.")};
inline constexpr Field longest{"max_ns", Duration, Tr::noop("Slowest"), Tr::noop("The time of the slowest call.")};
inline constexpr Field start{"start_ns", Timestamp, Tr::noop("Start"),
                             Tr::noop("When it began, from the start of the recording.")};
inline constexpr Field duration{"duration_ns", Duration, Tr::noop("Duration"), Tr::noop("From its start to its end.")};
inline constexpr Field step{"step", Id, Tr::noop("Step"),
                            Tr::noop("The profiler's own step number, or else a count from 1.")};
inline constexpr Field pace{
    "pace_ns", Duration, Tr::noop("Pace"),
    Tr::noop("From when the step begins to when all its work is done, with no time of the step before.")};
inline constexpr Field period{
    "period_ns", Duration, Tr::noop("Step time"),
    Tr::noop("What the step costs: its pace, and the gap before it unless that is only waiting.")};
inline constexpr Field stepKind{
    "kind", Text, Tr::noop("Kind"),
    Tr::noop("A server's prefill, decode or mixed; a live job's training, evaluation, generation or inference.")};
inline constexpr Field track{"track", Text, Tr::noop("Track"), Tr::noop("The process, and the thread or stream.")};
inline constexpr Field type{"type", Text, Tr::noop("Type"), Tr::noop("The kind of operator.")};
inline constexpr Field shape{"shape", Text, Tr::noop("Input shapes"), Tr::noop("The sizes of each input.")};
inline constexpr Field operatorClass{"class", Text, Tr::noop("Class"),
                                     Tr::noop("The kind of work, whatever the framework.")};
inline constexpr Field bytesMoved{"bytes", Bytes, Tr::noop("Bytes moved"),
                                  Tr::noop("What all calls must read and write at least.")};
inline constexpr Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("Identifies the slice within its rank.")};
inline constexpr Field rank{"rank", Id, Tr::noop("Rank")};
inline constexpr Field deviceName{"device", Text, Tr::noop("Device")};
inline constexpr Field node{"node", Id, Tr::noop("Node")};
inline constexpr Field parentNode{"parent", Id, Tr::noop("Parent")};
inline constexpr Field knownFlops{"flops", Flops, Tr::noop("FLOPs"),
                                  Tr::noop("Of the operators for which they are known.")};
inline constexpr Field familiarName{
    "familiar_name", Text, Tr::noop("Known as"),
    Tr::noop("The name that users know, where the recorded one is only the framework's plumbing.")};
inline constexpr Field group{"group", Text, Tr::noop("Group"),
                             Tr::noop("The process group, with its ranks where they are known.")};
inline constexpr Field activityKind{"kind", Text, Tr::noop("Kind"),
                                    Tr::noop("Device, host, input, annotation, python or untraced.")};
inline constexpr Field momentLength{"moment_length_ns", Duration, Tr::noop("Length"), Tr::noop("Of that moment.")};

// In the tables that follow MindInsight.
inline constexpr Field rankId{"rank_id", Id, Tr::noop("Rank")};
inline constexpr Field stageId{"stage_id", Id, Tr::noop("Stage")};
inline constexpr Field staticMem{"static_mem", Gibibytes, Tr::noop("Static"),
                                 Tr::noop("Held for the whole run, as weights are.")};
inline constexpr Field getCost{"get_cost", Milliseconds, Tr::noop("Get"),
                               Tr::noop("The host waits for the pipeline's next batch.")};
inline constexpr Field pushCost{"push_cost", Milliseconds, Tr::noop("Push"),
                                Tr::noop("The host sends the batch to the device.")};
inline constexpr Field communicationCost{"communication_cost", Milliseconds, Tr::noop("Transfer")};
inline constexpr Field communicationSize{"communication_size", Kilobytes, Tr::noop("Size")};
inline constexpr Field waitCost{"wait_cost", Milliseconds, Tr::noop("Wait"), Tr::noop("Waiting for other ranks.")};
inline constexpr Field elapseCost{"elapse_cost", Milliseconds, Tr::noop("Elapsed"),
                                  Tr::noop("Transfer, wait and idle time.")};
inline constexpr Field bandWidth{"band_width", KilobytesPerSecond, Tr::noop("Bandwidth"),
                                 Tr::noop("The size over the time of the transfer.")};

} // namespace oplens::columns
