#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct Summary : TableName {
    Field rank = columns::rank;
    Field format{"format", Text, Tr::noop("Format")};
    Field framework{"framework", Text, Tr::noop("Framework")};
    Field device = columns::deviceName;
    Field slices{"slices", Count, Tr::noop("Slices")};
    Field steps{"steps", Count, Tr::noop("Steps")};
    Field span{"span_ns", Duration, Tr::noop("Recorded time")};
    Field start = columns::start;
    Field deviceSpan{"device_span_ns", Duration, Tr::noop("Device span")};
    Field deviceBusy{"device_busy_ns", Duration, Tr::noop("Device busy")};
} summary{{"summary", "", TableName::InDigests}};

inline constexpr struct RunDetails : TableName {
    Field name{"name", Text, Tr::noop("Detail")};
    Field value{"value", Text, Tr::noop("Value")};
} runDetails{{"run_details"}};

inline constexpr struct Slices : TableName {
    Field name = columns::name;
    Field category{"category", Text, Tr::noop("Category"), Tr::noop("The category that the profiler recorded.")};
    Field track = columns::track;
    Field start = columns::start;
    Field duration = columns::duration;
    Field self = columns::self;
    Field step = columns::step;
    Field slice = columns::slice;
} slices{{"slices"}};

inline constexpr struct SliceTotals : TableName {
    Field name = columns::name;
    Field count = columns::count;
    Field total = columns::total;
    Field self = columns::self;
    Field mean = columns::mean;
    Field longest = columns::longest;
} sliceTotals{{"slice_totals", "", TableName::InDigests}};

inline constexpr struct Flame : TableName {
    Field node = columns::node;
    Field parent = columns::parentNode;
    Field name = columns::name;
    Field count = columns::count;
    Field total = columns::total;
    Field self = columns::self;
} flame{{"flame", "top_down"}};
inline constexpr Flame invertedFlame{{"flame", "bottom_up"}};

inline constexpr struct Counters : TableName {
    Field name = columns::name;
    Field unit{"unit", Text, Tr::noop("Unit")};
    Field samples{"samples", Count, Tr::noop("Samples"), Tr::noop("How many times the counter was read.")};
    Field min{"min", Real, Tr::noop("Lowest"), Tr::noop("The lowest sample.")};
    Field max{"max", Real, Tr::noop("Highest"), Tr::noop("The highest sample.")};
    Field last{"last", Real, Tr::noop("Last"), Tr::noop("The latest sample.")};
    Field total{"total", Real, Tr::noop("Total"),
                Tr::noop("The sum, where each sample is the increase since the one before.")};
    Field description{"description", Text, Tr::noop("Description")};
    Field process{"process", Text, Tr::noop("Process")};
} counters{{"counters", "counters", TableName::InDigests}};

inline constexpr struct CounterSamples : TableName {
    Field name = columns::name;
    Field unit{"unit", Text, Tr::noop("Unit")};
    Field time{"time_ns", Timestamp, Tr::noop("Time")};
    Field value{"value", Real, Tr::noop("Value")};
    Field process{"process", Text, Tr::noop("Process")};
} counterSamples{{"counters", "samples"}};

} // namespace oplens::tables
