#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct Area : TableName {
    Field name = columns::name;
    Field count{"count", Count, Tr::noop("Calls"), Tr::noop("The number of calls that overlap the area.")};
    Field total{
        "total_ns", Duration, Tr::noop("Total time"),
        Tr::noop(
            "Their time inside the area, including everything that they called. Given only when grouped by name.")};
    Field self{"self_ns", Duration, Tr::noop("Self time"),
               Tr::noop("Their time inside the area, without the calls that they made.")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of all self time in the area.")};
    Field longest{"max_ns", Duration, Tr::noop("Longest"),
                  Tr::noop("The longest time that one call spends inside the area.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("The id of that call, within its rank.")};
    Field shortName{"short_name", Text, Tr::noop("Kernel"), Tr::noop("Demangled, without namespaces and parameters.")};
} area{{"area"}};

inline constexpr struct Arrivals : TableName {
    Field collective{"collective", Id, Tr::noop("Collective"),
                     Tr::noop("The collective's number, which is the same on all ranks that join it.")};
    Field name = columns::name;
    Field rank = columns::rank;
    Field step = columns::step;
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("When the rank joined, by its own clock.")};
    Field duration = columns::duration;
    Field wait{"wait_ns", Duration, Tr::noop("Waited"), Tr::noop("How long it waited for the last rank to join.")};
    Field isLast{"is_last", Flag, Tr::noop("Came last")};
    Field clockOffset{"clock_offset_ns", Duration, Tr::noop("Clock offset"),
                      Tr::noop("How far its clock is ahead of the first rank's.")};
    Field slice = columns::slice;
} arrivals{{"arrivals"}};

} // namespace oplens::tables
