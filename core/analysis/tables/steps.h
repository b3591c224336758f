#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

/// What `step_trace` has before the phases.
struct StepTimes : TableName {
    Field step = columns::step;
    Field start = columns::start;
    Field duration{"duration_ns", Duration, Tr::noop("Duration"),
                   Tr::noop("From the step's start to its end, on the host.")};
    Field warmUp{"warm_up", Flag, Tr::noop("Warm-up"), Tr::noop("A slow step at the start of the recording.")};
    Field partial{"partial", Flag, Tr::noop("Partial"), Tr::noop("The recording stopped in this step.")};
    Field iteration{"iteration_ns", Duration, Tr::noop("Iteration"),
                    Tr::noop("The step time divided by the iterations in a step.")};
    Field samplesPerSecond{"samples_per_s", PerSecond, Tr::noop("Samples/s"),
                           Tr::noop("The batch size divided by the iteration's time.")};
    Field pace = columns::pace;
    Field gap{"gap_ns", Duration, Tr::noop("Gap"), Tr::noop("From when the step before is done to when this begins.")};
    Field period = columns::period;
    Field source{"source", Text, Tr::noop("Source"),
                 Tr::noop("Whether the step is marked, matches a pattern or is inferred.")};
    Field deviceSpan{
        "device_span_ns", Duration, Tr::noop("Launched span"),
        Tr::noop("From the first to the last device work that the step launched. Other steps' work may lie between.")};
    Field deviceBusy{"device_busy_ns", Duration, Tr::noop("Launched work"),
                     Tr::noop("How long any of that work was running.")};
    Field kind = columns::stepKind;
    Field iterations{"iterations", Count, Tr::noop("Iterations"), Tr::noop("In one step, from the run settings.")};
    Field outlier{"outlier", Flag, Tr::noop("Outlier"), Tr::noop("Much slower than other steps of its kind.")};
    Field hostAhead{"host_ahead", Flag, Tr::noop("Host ahead"),
                    Tr::noop("In this run, steps are done well after their marks on the host have ended.")};
    Field network{"network", Text, Tr::noop("Network"), Tr::noop("The network that an inference ran.")};
    Field partialCalls{
        "partial_calls", Flag, Tr::noop("Calls cut off"),
        Tr::noop("The recording of single calls stopped in this step, though the step itself was timed.")};
    Field begin{"begin_ns", Timestamp, Tr::noop("Begin"),
                Tr::noop("When its mark has begun and the step before is done.")};
    Field evidence{"evidence", Text, Tr::noop("Evidence"), Tr::noop("What defines the steps.")};
    Field requests{"requests", Count, Tr::noop("Requests"), Tr::noop("That a server worked on in the step.")};
    Field tokens{"tokens", Count, Tr::noop("Tokens"),
                 Tr::noop("That went through the model: those of prompts, and one or more for each decoding request.")};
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
    Field input{"input_ns", Duration, Tr::noop("Input"), Tr::noop("Waiting for the data loader.")};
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
                     Tr::noop("Gaps in the device work that the step launched. Other steps' work may fill them.")};
    // Only for a watched job.
    Field unprofiled{"unprofiled_ns", Duration, Tr::noop("Not profiled"),
                     Tr::noop("In a step that was only timed: all but the wait for data.")};
    Field collecting{"gc_ns", Duration, Tr::noop("Garbage collection"), Tr::noop("It lies within the phases.")};
    Field profiled{"profiled", Flag, Tr::noop("Profiled"),
                   Tr::noop("Profiling made this step longer, so it does not count for the step time.")};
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
    Field stepSource{"step_source", Text, Tr::noop("Setting"), Tr::noop("The value of step_source that picks it.")};
    Field description{"description", Text, Tr::noop("Inferred from")};
    Field steps{"steps", Count, Tr::noop("Steps")};
    Field duration{"duration_ns", Duration, Tr::noop("Host time"), Tr::noop("The median of their marks.")};
    Field chosen{"chosen", Flag, Tr::noop("In use")};
} stepCandidates{{"step_trace", "candidates", TableName::InDigests}};

inline constexpr struct StepLanes : TableName {
    Field step = columns::step;
    Field lane{"lane", Text, Tr::noop("Lane")};
    Field name = columns::name;
    Field offset{"offset_ns", Duration, Tr::noop("Start"), Tr::noop("From the start of the step.")};
    Field duration = columns::duration;
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("Of the step.")};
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
    Field time{"time_ns", Duration, Tr::noop("Time"), Tr::noop("Of the step's pace.")};
    Field gap{"gap_ns", Duration, Tr::noop("In the gap"),
              Tr::noop("Of the gap before the step, where that is part of its cost.")};
    Field stretches{"stretches", Count, Tr::noop("Stretches")};
    Field name{"name", Text, Tr::noop("Name"), Tr::noop("What ran in the longest stretch, or led to it.")};
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("Of the longest stretch.")};
    Field duration{"duration_ns", Duration, Tr::noop("Longest stretch")};
    Field slice = columns::slice;
} stepCosts{{"step_costs", "", TableName::InDigests}};

/// A row is one stretch of the loop's thread.
inline constexpr struct SideWork : TableName {
    Field step = columns::step;
    Field name{"name", Text, Tr::noop("Name"), Tr::noop("Its function, else its range, else its costliest operator.")};
    Field cost{"cost_ns", Duration, Tr::noop("Cost"),
               Tr::noop("Its time. With a device: what leaves that idle, and the kernels that it launches.")};
    Field kind{"kind", Text, Tr::noop("Kind"),
               Tr::noop("Such as checkpoint, evaluation or logging, where that shows.")};
    Field place{"place", Text, Tr::noop("Place"),
                Tr::noop("before_forward, in_forward, before_backward or after_model.")};
    Field caller{"caller", Text, Tr::noop("Called by"), Tr::noop("The user's function, or else the range, around it.")};
    Field functions{"functions", Text, Tr::noop("Functions"), Tr::noop("Those in it that hold most of its time.")};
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
                Tr::noop("The time inside it, with that between its operators.")};
} stepCode{{"step_code", "", TableName::InDigests}};

inline constexpr struct StepActivity : TableName {
    Field step = columns::step;
    Field name = columns::name;
    Field kind = columns::activityKind;
    Field time{"time_ns", Duration, Tr::noop("Time")};
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("Of its longest stretch.")};
    Field duration{"duration_ns", Duration, Tr::noop("Longest stretch")};
} stepActivity{{"step_activity", "", TableName::InDigests}};

/// It has `device` or `step`, by the grouping.
inline constexpr struct DeviceTime : TableName {
    Field device = columns::deviceName;
    Field step = columns::step;
    Field start = columns::start;
    Field span{
        "span_ns", Duration, Tr::noop("Span"),
        Tr::noop("The steps with the gaps between them, or one step's pace. Without steps, from the first to the last "
                 "device work.")};
    Field compute{"compute_ns", Duration, Tr::noop("Compute"), Tr::noop("A compute kernel was running.")};
    Field communication{"communication_ns", Duration, Tr::noop("Exposed communication"),
                        Tr::noop("Communication while nothing was computed.")};
    Field memory{"memory_ns", Duration, Tr::noop("Copies"), Tr::noop("Copies while nothing else was running.")};
    Field idle{"idle_ns", Duration, Tr::noop("Idle"), Tr::noop("Nothing was running.")};
    Field overlap{"overlap_ns", Duration, Tr::noop("Hidden communication"),
                  Tr::noop("Communication while something was computed.")};
    Field overlapPercent{"overlap_percent", Percent, Tr::noop("Hidden share"), Tr::noop("Of all communication.")};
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
               Tr::noop("The operator, Python frame or range that holds at least half of the gap.")};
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
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("Of all idle time.")};
    Field gaps{"gaps", Count, Tr::noop("Gaps")};
} idleCauses{{{"idle_time", "causes"}}};

} // namespace oplens::tables
