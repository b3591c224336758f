#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct Area : TableName {
    Field name = columns::name;
    Field count{"count", Count, Tr::noop("Calls"), Tr::noop("Those that reach into the area.")};
    Field total{"total_ns", Duration, Tr::noop("Total time"),
                Tr::noop("Inside the area, with everything that they called. Only by name.")};
    Field self{"self_ns", Duration, Tr::noop("Self time"), Tr::noop("Inside the area, and not in what they called.")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("Of the self time in the area.")};
    Field longest{"max_ns", Duration, Tr::noop("Longest"), Tr::noop("The most that one call has inside the area.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("Identifies that call within its rank.")};
    Field shortName{"short_name", Text, Tr::noop("Kernel"), Tr::noop("Demangled, without namespaces and parameters.")};
} area{{"area"}};

inline constexpr struct Arrivals : TableName {
    Field collective{"collective", Id, Tr::noop("Collective"), Tr::noop("The same number on all ranks that join it.")};
    Field name = columns::name;
    Field rank = columns::rank;
    Field step = columns::step;
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("By the rank's own clock.")};
    Field duration = columns::duration;
    Field wait{"wait_ns", Duration, Tr::noop("Waited"), Tr::noop("For the last rank to join.")};
    Field isLast{"is_last", Flag, Tr::noop("Came last")};
    Field clockOffset{"clock_offset_ns", Duration, Tr::noop("Clock offset"),
                      Tr::noop("How far its clock is ahead of the first rank's.")};
    Field slice = columns::slice;
} arrivals{{"arrivals"}};

} // namespace oplens::tables
