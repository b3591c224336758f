#pragma once

#include "core/base/statistics.h"
#include "core/base/tr.h"
#include "core/model/table.h"

#include <numeric>

/// Columns that mean the same in several tables.
namespace oplens::columns {

inline Column name()
{
    return {"name", Quantity::Text, Tr::tr("Name")};
}

inline Column count()
{
    return {"count", Quantity::Count, Tr::tr("Calls"), Tr::tr("How often it ran.")};
}

inline Column total()
{
    return {"total_ns", Quantity::Duration, Tr::tr("Total time"),
            Tr::tr("The time of all calls, with everything that they called.")};
}

inline Column self()
{
    return {"self_ns", Quantity::Duration, Tr::tr("Self time"), Tr::tr("Time spent in it, and not in what it called.")};
}

inline Column device()
{
    return {"device_ns", Quantity::Duration, Tr::tr("Device time"),
            Tr::tr("The kernels and copies that it launched itself.")};
}

inline Column mean()
{
    return {"mean_ns", Quantity::Duration, Tr::tr("Mean"), Tr::tr("The mean time of one call.")};
}

inline Column shortest()
{
    return {"min_ns", Quantity::Duration, Tr::tr("Fastest"), Tr::tr("The time of the fastest call.")};
}

inline Column longest()
{
    return {"max_ns", Quantity::Duration, Tr::tr("Slowest"), Tr::tr("The time of the slowest call.")};
}

inline Column start()
{
    return {"start_ns", Quantity::Timestamp, Tr::tr("Start"),
            Tr::tr("When it began, from the start of the recording.")};
}

inline Column duration()
{
    return {"duration_ns", Quantity::Duration, Tr::tr("Duration"), Tr::tr("From its start to its end.")};
}

inline Column step()
{
    return {"step", Quantity::Id, Tr::tr("Step"), Tr::tr("The profiler's own step number, or else a count from 1.")};
}

inline Column pace()
{
    return {"pace_ns", Quantity::Duration, Tr::tr("Pace"),
            Tr::tr("From when the step begins to when all its work is done, with no time of the step before.")};
}

inline Column period()
{
    return {"period_ns", Quantity::Duration, Tr::tr("Step time"),
            Tr::tr("What the step costs: its pace, and the gap before it unless that is only waiting.")};
}

inline Column track()
{
    return {"track", Quantity::Text, Tr::tr("Track"), Tr::tr("The process, and the thread or stream.")};
}

inline Column type()
{
    return {"type", Quantity::Text, Tr::tr("Type"), Tr::tr("The kind of operator.")};
}

inline Column shape()
{
    return {"shape", Quantity::Text, Tr::tr("Input shapes"), Tr::tr("The sizes of each input.")};
}

inline Column operatorClass()
{
    return {"class", Quantity::Text, Tr::tr("Class"), Tr::tr("The kind of work, whatever the framework.")};
}

inline Column bytesMoved()
{
    return {"bytes", Quantity::Bytes, Tr::tr("Bytes moved"), Tr::tr("What all calls must read and write at least.")};
}

inline Column slice()
{
    return {"slice", Quantity::Id, Tr::tr("Slice"), Tr::tr("Identifies the slice within its rank.")};
}

} // namespace oplens::columns
