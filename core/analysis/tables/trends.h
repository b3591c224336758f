#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

/// A row is the steps of one kind in one stretch of a watched run.
inline constexpr struct Trends : TableName {
    Field step{"step", Id, Tr::noop("First step"),
               Tr::noop("Each row sums up a stretch of steps. This is where the stretch begins or ends.")};
    Field lastStep{"last_step", Id, Tr::noop("Last step"),
                   Tr::noop("Each row sums up a stretch of steps. This is where the stretch begins or ends.")};
    Field start = columns::start;
    Field kind = columns::stepKind;
    Field steps{"steps", Count, Tr::noop("Steps"),
                Tr::noop("The number of steps that were not profiled. The times come from these.")};
    Field profiled{"profiled", Count, Tr::noop("Profiled steps")};
    Field period{"period_ns", Duration, Tr::noop("Step time"), Tr::noop("The median step time.")};
    Field longest{"max_ns", Duration, Tr::noop("Slowest step")};
    Field input{"input_ns", Duration, Tr::noop("Wait for data"), Tr::noop("The mean for one step.")};
    Field collecting{"gc_ns", Duration, Tr::noop("Garbage collection"), Tr::noop("The mean for one step.")};
} trends{{"trends", "steps", TableName::InDigests}};

inline constexpr struct Readings : TableName {
    Field name{"name", Text, Tr::noop("Name"),
               Tr::noop("host_memory, device_memory, or a value that the job reports.")};
    Field step = trends.step;
    Field lastStep = trends.lastStep;
    Field value{"value", Real, Tr::noop("Value"),
                Tr::noop("The mean value in this stretch of steps, or for memory the highest.")};
    Field unit{"unit", Text, Tr::noop("Unit")};
} readings{{"trends", "readings", TableName::InDigests}};

inline constexpr struct SlowSteps : TableName {
    Field step = columns::step;
    Field duration = columns::duration;
    Field usual{"usual_ns", Duration, Tr::noop("Usual"),
                Tr::noop("The median time of earlier steps of the same kind.")};
    Field function{"function", Text, Tr::noop("Function"),
                   Tr::noop("The innermost function of the job's own code in which the step lost the most time.")};
    Field line{"line", Text, Tr::noop("Line")};
    Field time{"time_ns", Duration, Tr::noop("Lost there"),
               Tr::noop("The time lost there, estimated from samples of the stack.")};
    Field input{"input_ns", Duration, Tr::noop("Wait for data")};
    Field collecting{"gc_ns", Duration, Tr::noop("Garbage collection")};
    Field start = columns::start;
    Field mayWait{"may_wait", Flag, Tr::noop("May wait"),
                  Tr::noop("Whether it was in a collective, a backward pass or a synchronisation, where a rank may be "
                           "waiting for others.")};
    Field heldLock{"held_lock", Flag, Tr::noop("Held the lock"),
                   Tr::noop("Native code held Python's lock, so the slow call may lie just before this line.")};
    Field running{"running", Flag, Tr::noop("Running"), Tr::noop("Whether the step is still running.")};
    Field stack{"stack", Text, Tr::noop("Stack"), Tr::noop("The stack, with the innermost call first.")};
} slowSteps{{"trends", "slow_steps", TableName::InDigests}};

} // namespace oplens::tables
