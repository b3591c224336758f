#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

/// What `step_trace` has before the phases.
struct StepTimes : TableName {
    Field step = columns::step;
    Field start = columns::start;
    Field duration{"duration_ns", Duration, Tr::noop("Duration"),
                   Tr::noop("From the step's start to its end, on the host.")};
    Field warmUp{"warm_up", Flag, Tr::noop("Warm-up"),
                 Tr::noop("Whether it is a slow step at the start of the recording.")};
    Field partial{"partial", Flag, Tr::noop("Partial"), Tr::noop("Whether the recording stopped during this step.")};
    Field iteration{"iteration_ns", Duration, Tr::noop("Iteration"),
                    Tr::noop("The step time divided by the iterations in a step.")};
    Field samplesPerSecond{"samples_per_s", PerSecond, Tr::noop("Samples/s"),
                           Tr::noop("The batch size divided by the iteration's time.")};
    Field pace = columns::pace;
    Field gap{"gap_ns", Duration, Tr::noop("Gap"),
              Tr::noop("The time from the end of the previous step to the start of this one.")};
    Field period = columns::period;
    Field source{"source", Text, Tr::noop("Source"),
                 Tr::noop("Whether the step is marked, matches a pattern or is inferred.")};
    Field deviceSpan{
        "device_span_ns", Duration, Tr::noop("Launched span"),
        Tr::noop("From the first to the last device work that the step launched. Other steps' work may lie between.")};
    Field deviceBusy{"device_busy_ns", Duration, Tr::noop("Launched work"),
                     Tr::noop("How long the device spent on the work that the step launched.")};
    Field kind = columns::stepKind;
    Field iterations{"iterations", Count, Tr::noop("Iterations"),
                     Tr::noop("The number of iterations in one step, from the run settings.")};
    Field outlier{"outlier", Flag, Tr::noop("Outlier"),
                  Tr::noop("Whether it is much slower than other steps of its kind.")};
    Field hostAhead{
        "host_ahead", Flag, Tr::noop("Host ahead"),
        Tr::noop("Whether the host runs ahead, so that the device finishes each step well after the host does.")};
    Field network{"network", Text, Tr::noop("Network"), Tr::noop("The network that an inference ran.")};
    Field partialCalls{
        "partial_calls", Flag, Tr::noop("Calls cut off"),
        Tr::noop("Whether the recording of individual calls stopped in this step. The step itself was still timed.")};
    Field begin{"begin_ns", Timestamp, Tr::noop("Begin"),
                Tr::noop("When the step begins: once the host has started it and the previous step is done.")};
    Field evidence{"evidence", Text, Tr::noop("Evidence"), Tr::noop("What defines the steps.")};
    Field requests{"requests", Count, Tr::noop("Requests"),
                   Tr::noop("The number of requests that a server worked on in the step.")};
    Field tokens{
        "tokens", Count, Tr::noop("Tokens"),
        Tr::noop(
            "The tokens that went through the model: those of prompts, and one or more for each decoding request.")};
    Field tokensPerSecond{"tokens_per_s", PerSecond, Tr::noop("Tokens/s"),
                          Tr::noop("The tokens divided by the step time.")};
};

constexpr const char* inPhase = Tr::noop("Device work that was launched in this phase.");

/// A table has either the phases that a profiler recorded, or those that Oplens finds in a trace.
inline constexpr struct StepTrace : StepTimes {
    Field iterationInterval{"iteration_interval_ns", Duration, Tr::noop("Step interval"),
                            Tr::noop("From the end of the last step to the forward pass: mostly waiting for data.")};
    Field fpAndBp{"fp_and_bp_ns", Duration, Tr::noop("Forward and backward"),
                  Tr::noop("From the first forward to the last backward operator.")};
    Field tail{"tail_ns", Duration, Tr::noop("Step tail"),
               Tr::noop("After the backward pass: gradient exchange and the update.")};
    Field fp{"fp_ns", Duration, Tr::noop("Forward"), Tr::noop("The forward pass.")};
    Field input{"input_ns", Duration, Tr::noop("Input"), Tr::noop("Time spent waiting for the data loader.")};
    Field forward{"forward_ns", Duration, Tr::noop("Forward"), Tr::noop("Operators outside the other phases.")};
    Field backward{"backward_ns", Duration, Tr::noop("Backward"), Tr::noop("Computing the gradients.")};
    Field optimizer{"optimizer_ns", Duration, Tr::noop("Optimizer"),
                    Tr::noop("The optimizer's update, and zeroing gradients.")};
    Field other{"other_ns", Duration, Tr::noop("Other"),
                Tr::noop("The rest of the step: other code, and waiting outside any operator.")};
    Field deviceInput{"device_input_ns", Duration, Tr::noop("Input"), inPhase};
    Field deviceForward{"device_forward_ns", Duration, Tr::noop("Forward"), inPhase};
    Field deviceBackward{"device_backward_ns", Duration, Tr::noop("Backward"), inPhase};
    Field deviceOptimizer{"device_optimizer_ns", Duration, Tr::noop("Optimizer"), inPhase};
    Field deviceOther{"device_other_ns", Duration, Tr::noop("Other"), inPhase};
    Field deviceIdle{"device_idle_ns", Duration, Tr::noop("Between its work"),
                     Tr::noop("Idle time between the kernels that the step launched. Other steps' work may fill it.")};
    // Only for a watched job.
    Field unprofiled{"unprofiled_ns", Duration, Tr::noop("Not profiled"),
                     Tr::noop("For a step that was only timed: all of its time except the wait for data.")};
    Field collecting{"gc_ns", Duration, Tr::noop("Garbage collection"),
                     Tr::noop("Time spent collecting garbage. It is part of the phases, and not additional.")};
    Field profiled{
        "profiled", Flag, Tr::noop("Profiled"),
        Tr::noop("Whether the step was profiled. That makes it longer, so it does not count towards the step time.")};
} stepTrace{{{"step_trace", "steps", TableName::InDigests}}};

/// A part of a step, with its column for the host's time and, in a trace, that for the work that it launched.
struct StepPhase {
    const char* name;
    Field host;
    Field device = {};
};
inline constexpr auto stepPhases = std::to_array<StepPhase>({
    {"iteration_interval", stepTrace.iterationInterval},
    {"fp_and_bp", stepTrace.fpAndBp},
    {"fp", stepTrace.fp},
    {"tail", stepTrace.tail},
    {"input", stepTrace.input, stepTrace.deviceInput},
    {"forward", stepTrace.forward, stepTrace.deviceForward},
    {"backward", stepTrace.backward, stepTrace.deviceBackward},
    {"optimizer", stepTrace.optimizer, stepTrace.deviceOptimizer},
    {"other", stepTrace.other, stepTrace.deviceOther},
    {"unprofiled", stepTrace.unprofiled},
});

inline constexpr struct StepCandidates : TableName {
    Field stepSource{"step_source", Text, Tr::noop("Setting"),
                     Tr::noop("The value of the setting step_source that selects it.")};
    Field description{"description", Text, Tr::noop("Inferred from")};
    Field steps{"steps", Count, Tr::noop("Steps")};
    Field duration{"duration_ns", Duration, Tr::noop("Host time"),
                   Tr::noop("The median duration of these steps on the host.")};
    Field chosen{"chosen", Flag, Tr::noop("In use")};
} stepCandidates{{"step_trace", "candidates", TableName::InDigests}};

inline constexpr struct StepLanes : TableName {
    Field step = columns::step;
    Field lane{"lane", Text, Tr::noop("Lane")};
    Field name = columns::name;
    Field offset{"offset_ns", Duration, Tr::noop("Start"), Tr::noop("The time since the start of the step.")};
    Field duration = columns::duration;
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of the step.")};
} stepLanes{{"step_trace", "lanes", TableName::InDigests}};

inline constexpr struct Latency : TableName {
    Field part{"part", Text, Tr::noop("Part"), Tr::noop("Session start, first run, warm-up or steady state.")};
    Field name = columns::name;
    Field count = columns::count;
    Field total = columns::total;
    Field mean = columns::mean;
    Field shortest = columns::shortest;
    Field p50{"p50_ns", Duration, Tr::noop("Median")};
    Field p90{"p90_ns", Duration, Tr::noop("90th percentile")};
    Field p99{"p99_ns", Duration, Tr::noop("99th percentile")};
    Field longest = columns::longest;
} latency{{"step_trace", "latency", TableName::InDigests}};

inline constexpr struct StepCosts : TableName {
    Field step = columns::step;
    Field cause{"cause", Text, Tr::noop("Cause")};
    Field time{"time_ns", Duration, Tr::noop("Time"), Tr::noop("How much of the step's time goes to this cause.")};
    Field gap{"gap_ns", Duration, Tr::noop("In the gap"),
              Tr::noop("Its time in the gap before the step, if that gap counts towards the step time.")};
    Field stretches{"stretches", Count, Tr::noop("Stretches")};
    Field name{"name", Text, Tr::noop("Name"), Tr::noop("What ran in the longest stretch, or led to it.")};
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("When the longest stretch began.")};
    Field duration{"duration_ns", Duration, Tr::noop("Longest stretch")};
    Field slice = columns::slice;
} stepCosts{{"step_costs", "", TableName::InDigests}};

/// A row is one stretch of the loop's thread.
inline constexpr struct SideWork : TableName {
    Field step = columns::step;
    Field name{"name", Text, Tr::noop("Name"),
               Tr::noop("The function that does the work, or else its range or its costliest operator.")};
    Field cost{"cost_ns", Duration, Tr::noop("Cost"),
               Tr::noop("The time that it costs. With a device, that is the idle time that it causes plus the kernels "
                        "that it launches.")};
    Field kind{"kind", Text, Tr::noop("Kind"),
               Tr::noop("The kind of work, such as checkpoint, evaluation or logging, if it can be told.")};
    Field place{"place", Text, Tr::noop("Place"),
                Tr::noop("before_forward, in_forward, before_backward or after_model.")};
    Field caller{"caller", Text, Tr::noop("Called by"),
                 Tr::noop("The function of your own code that calls it, or else the range around it.")};
    Field functions{"functions", Text, Tr::noop("Functions"),
                    Tr::noop("The functions inside it that take most of its time.")};
    Field operators{"operators", Text, Tr::noop("Costliest operators")};
    Field calls{"calls", Count, Tr::noop("Operators")};
    Field start = columns::start;
    Field duration = columns::duration;
    Field thread{"thread", Id, Tr::noop("Thread")};
} sideWork{{"side_work", "", TableName::InDigests}};

inline constexpr struct StepCode : TableName {
    Field step = columns::step;
    Field name = columns::name;
    Field count = columns::count;
    Field total{"total_ns", Duration, Tr::noop("Elapsed"),
                Tr::noop("All time inside it, including the time between its operators.")};
} stepCode{{"step_code", "", TableName::InDigests}};

inline constexpr struct StepActivity : TableName {
    Field step = columns::step;
    Field name = columns::name;
    Field kind = columns::activityKind;
    Field time{"time_ns", Duration, Tr::noop("Time")};
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("When its longest stretch began.")};
    Field duration{"duration_ns", Duration, Tr::noop("Longest stretch")};
} stepActivity{{"step_activity", "", TableName::InDigests}};

/// It has `device` or `step`, by the grouping.
inline constexpr struct DeviceTime : TableName {
    Field device = columns::deviceName;
    Field step = columns::step;
    Field start = columns::start;
    Field span{"span_ns", Duration, Tr::noop("Span"),
               Tr::noop("The time that the row covers: the steps and the gaps between them, or one step. Without "
                        "steps, from the first to the last device work.")};
    Field compute{"compute_ns", Duration, Tr::noop("Compute"), Tr::noop("Time in which a compute kernel was running.")};
    Field communication{"communication_ns", Duration, Tr::noop("Exposed communication"),
                        Tr::noop("Time spent communicating while no compute kernel was running.")};
    Field memory{"memory_ns", Duration, Tr::noop("Copies"),
                 Tr::noop("Time spent copying while nothing else was running.")};
    Field idle{"idle_ns", Duration, Tr::noop("Idle"), Tr::noop("Time in which the device ran nothing.")};
    Field overlap{"overlap_ns", Duration, Tr::noop("Hidden communication"),
                  Tr::noop("Time spent communicating while a compute kernel was also running.")};
    Field overlapPercent{"overlap_percent", Percent, Tr::noop("Hidden share"),
                         Tr::noop("The share of all communication that overlaps with computation.")};
    Field busyPercent{"busy_percent", Percent, Tr::noop("Busy"),
                      Tr::noop("The share of the span in which anything ran.")};
} deviceTime{{"device_time", "steps", TableName::InDigests}};
inline constexpr DeviceTime deviceSpan{{"device_time", "device_span", TableName::InDigests}};

struct IdleCause : TableName {
    Field cause{"cause", Text, Tr::noop("Cause code")};
    Field reason{"reason", Text, Tr::noop("Cause"),
                 Tr::noop("Why the device had nothing to run, for most of that time.")};
};

inline constexpr struct IdleGaps : IdleCause {
    Field start = columns::start;
    Field duration{"duration_ns", Duration, Tr::noop("Idle"), Tr::noop("How long the device ran nothing.")};
    Field step = columns::step;
    Field name{"name", Text, Tr::noop("The host was in"),
               Tr::noop("The operator, Python frame or range that the host was in for at least half of the gap.")};
    Field call{"call", Text, Tr::noop("Innermost call")};
    Field annotation{"annotation", Text, Tr::noop("Range"), Tr::noop("The innermost annotation.")};
    Field frame{"frame", Text, Tr::noop("Python frame")};
    Field waitedIn{"waited_in", Text, Tr::noop("Had waited in"),
                   Tr::noop("The synchronisation or other wait that kept the host from running ahead.")};
    Field previous{"previous", Text, Tr::noop("Work before")};
    Field next{"next", Text, Tr::noop("Work after")};
    Field device = columns::deviceName;
} idleGaps{{{"idle_time", "gaps"}}};

inline constexpr struct IdleCauses : IdleCause {
    Field idle{"idle_ns", Duration, Tr::noop("Idle")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of all idle time.")};
    Field gaps{"gaps", Count, Tr::noop("Gaps")};
} idleCauses{{{"idle_time", "causes"}}};

} // namespace oplens::tables
