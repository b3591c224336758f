#pragma once

#include "core/model/field.h"

namespace oplens::tables {
using enum Quantity;
}

/// Columns that mean the same in several tables.
namespace oplens::columns {

using enum Quantity;

inline constexpr Field name{"name", Text, Tr::noop("Name")};
inline constexpr Field count{"count", Count, Tr::noop("Calls"), Tr::noop("How many times it ran.")};
inline constexpr Field total{"total_ns", Duration, Tr::noop("Total time"),
                             Tr::noop("The time of all calls, including everything that they called.")};
inline constexpr Field self{"self_ns", Duration, Tr::noop("Self time"),
                            Tr::noop("Its own time, without the calls that it made.")};
inline constexpr Field device{"device_ns", Duration, Tr::noop("Device time"),
                              Tr::noop("The time of the kernels and copies that it launched directly.")};
inline constexpr Field mean{"mean_ns", Duration, Tr::noop("Mean"), Tr::noop("The mean time of one call.")};
inline constexpr Field shortest{"min_ns", Duration, Tr::noop("Fastest"), Tr::noop("The time of the fastest call.")};
inline constexpr Field longest{"max_ns", Duration, Tr::noop("Slowest"), Tr::noop("The time of the slowest call.")};
inline constexpr Field start{"start_ns", Timestamp, Tr::noop("Start"),
                             Tr::noop("When it began, from the start of the recording.")};
inline constexpr Field duration{"duration_ns", Duration, Tr::noop("Duration"), Tr::noop("From its start to its end.")};
inline constexpr Field step{"step", Id, Tr::noop("Step"),
                            Tr::noop("The profiler's own step number, or else a count from 1.")};
inline constexpr Field pace{"pace_ns", Duration, Tr::noop("Pace"),
                            Tr::noop("The time from the step's start until all of its work is done. Any overlap with "
                                     "the previous step is left out.")};
inline constexpr Field period{"period_ns", Duration, Tr::noop("Step time"),
                              Tr::noop("The step's pace plus the gap before it, unless that gap is only waiting.")};
inline constexpr Field stepKind{
    "kind", Text, Tr::noop("Kind"),
    Tr::noop("A server's prefill, decode or mixed; a live job's training, evaluation, generation or inference.")};
inline constexpr Field track{"track", Text, Tr::noop("Track"), Tr::noop("The process, and the thread or stream.")};
inline constexpr Field type{"type", Text, Tr::noop("Type"), Tr::noop("The kind of operator.")};
inline constexpr Field shape{"shape", Text, Tr::noop("Input shapes"), Tr::noop("The sizes of each input.")};
inline constexpr Field operatorClass{"class", Text, Tr::noop("Class"),
                                     Tr::noop("The kind of work, whatever the framework.")};
inline constexpr Field bytesMoved{"bytes", Bytes, Tr::noop("Bytes moved"),
                                  Tr::noop("The least that all calls together must read and write.")};
inline constexpr Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("The slice's id, within its rank.")};
inline constexpr Field rank{"rank", Id, Tr::noop("Rank")};
inline constexpr Field deviceName{"device", Text, Tr::noop("Device")};
inline constexpr Field node{"node", Id, Tr::noop("Node")};
inline constexpr Field parentNode{"parent", Id, Tr::noop("Parent")};
inline constexpr Field knownFlops{"flops", Flops, Tr::noop("FLOPs"),
                                  Tr::noop("Counts only the operators whose FLOPs are known.")};
inline constexpr Field familiarName{
    "familiar_name", Text, Tr::noop("Known as"),
    Tr::noop("The familiar name, where the recorded one is internal to the framework.")};
inline constexpr Field group{"group", Text, Tr::noop("Group"),
                             Tr::noop("The process group, with its ranks where they are known.")};
inline constexpr Field activityKind{"kind", Text, Tr::noop("Kind"),
                                    Tr::noop("Device, host, input, annotation, python or untraced.")};
inline constexpr Field momentLength{"moment_length_ns", Duration, Tr::noop("Length"),
                                    Tr::noop("How long the stretch that begins at that moment lasts.")};

// In the tables that follow MindInsight.
inline constexpr Field rankId{"rank_id", Id, Tr::noop("Rank")};
inline constexpr Field stageId{"stage_id", Id, Tr::noop("Stage")};
inline constexpr Field staticMem{"static_mem", Gibibytes, Tr::noop("Static"),
                                 Tr::noop("Memory that is held for the whole run, such as weights.")};
inline constexpr Field getCost{"get_cost", Milliseconds, Tr::noop("Get"),
                               Tr::noop("How long the host waits for the pipeline's next batch.")};
inline constexpr Field pushCost{"push_cost", Milliseconds, Tr::noop("Push"),
                                Tr::noop("How long the host takes to send the batch to the device.")};
inline constexpr Field communicationCost{"communication_cost", Milliseconds, Tr::noop("Transfer")};
inline constexpr Field communicationSize{"communication_size", Kilobytes, Tr::noop("Size")};
inline constexpr Field waitCost{"wait_cost", Milliseconds, Tr::noop("Wait"),
                                Tr::noop("Time spent waiting for other ranks.")};
inline constexpr Field elapseCost{"elapse_cost", Milliseconds, Tr::noop("Elapsed"),
                                  Tr::noop("Transfer, wait and idle time.")};
inline constexpr Field bandWidth{"band_width", KilobytesPerSecond, Tr::noop("Bandwidth"),
                                 Tr::noop("The size divided by the transfer time.")};

} // namespace oplens::columns
