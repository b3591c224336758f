#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

/// A row is the steps of one kind in one stretch of a watched run.
inline constexpr struct Trends : TableName {
    Field step{"step", Id, Tr::noop("First step"), Tr::noop("Of the stretch.")};
    Field lastStep{"last_step", Id, Tr::noop("Last step"), Tr::noop("Of the stretch.")};
    Field start = columns::start;
    Field kind = columns::stepKind;
    Field steps{"steps", Count, Tr::noop("Steps"), Tr::noop("Those that no profiler slowed, which the times are of.")};
    Field profiled{"profiled", Count, Tr::noop("Profiled steps")};
    Field period{"period_ns", Duration, Tr::noop("Step time"), Tr::noop("The median.")};
    Field longest{"max_ns", Duration, Tr::noop("Slowest step")};
    Field input{"input_ns", Duration, Tr::noop("Wait for data"), Tr::noop("The mean of a step.")};
    Field collecting{"gc_ns", Duration, Tr::noop("Garbage collection"), Tr::noop("The mean of a step.")};
} trends{{"trends", "steps", TableName::InDigests}};

inline constexpr struct Readings : TableName {
    Field name{"name", Text, Tr::noop("Name"),
               Tr::noop("host_memory, device_memory, or a value that the job reports.")};
    Field step = trends.step;
    Field lastStep = trends.lastStep;
    Field value{"value", Real, Tr::noop("Value"), Tr::noop("The mean of the stretch, or the most memory in it.")};
    Field unit{"unit", Text, Tr::noop("Unit")};
} readings{{"trends", "readings", TableName::InDigests}};

inline constexpr struct SlowSteps : TableName {
    Field step = columns::step;
    Field duration = columns::duration;
    Field usual{"usual_ns", Duration, Tr::noop("Usual"), Tr::noop("The median of the steps of its kind before it.")};
    Field function{"function", Text, Tr::noop("Function"),
                   Tr::noop("The innermost of the job's own in which it lost most time.")};
    Field line{"line", Text, Tr::noop("Line")};
    Field time{"time_ns", Duration, Tr::noop("Lost there"), Tr::noop("From samples of the stack.")};
    Field input{"input_ns", Duration, Tr::noop("Wait for data")};
    Field collecting{"gc_ns", Duration, Tr::noop("Garbage collection")};
    Field start = columns::start;
    Field mayWait{
        "may_wait", Flag, Tr::noop("May wait"),
        Tr::noop("It was in a collective, a backward pass or a synchronisation, where ranks wait for others.")};
    Field heldLock{"held_lock", Flag, Tr::noop("Held the lock"),
                   Tr::noop("Native code held Python's lock, so the slow call may lie just before this line.")};
    Field running{"running", Flag, Tr::noop("Running"), Tr::noop("The step has not ended.")};
    Field stack{"stack", Text, Tr::noop("Stack"), Tr::noop("The innermost call first.")};
} slowSteps{{"trends", "slow_steps", TableName::InDigests}};

} // namespace oplens::tables
