#pragma once

#include "core/analysis/tables/events.h"

/// The tables that only SQL has. Those of events begin with their rank.
namespace oplens::sql::declared {

using enum Quantity;

inline constexpr Field trackId{"track_id", Id, Tr::noop("Track id"), Tr::noop("The track's id, within its rank.")};
inline constexpr Field time = tables::counterSamples.time;
inline constexpr Field process = tables::counterSamples.process;

inline constexpr struct Slices : TableName {
    Field rank = columns::rank;
    Field name = columns::name;
    Field category = tables::slices.category;
    Field track = columns::track;
    Field start = columns::start;
    Field duration = columns::duration;
    Field self = columns::self;
    Field step = columns::step;
    Field slice = columns::slice;
    Field kind{"kind", Text, Tr::noop("Kind"),
               Tr::noop("operator, annotation, step, api_call, frame, device_operator, kernel, copy, collective, "
                        "device_range, async or other.")};
    Field end{"end_ns", Timestamp, Tr::noop("End"), Tr::noop("Its start plus its duration.")};
    Field trackId = declared::trackId;
    Field parent{"parent", Id, Tr::noop("Parent"), Tr::noop("The slice around this one.")};
    Field launch{"launch", Id, Tr::noop("Launch"), Tr::noop("The slice of the call that launched this device work.")};
    Field owner{"operator", Id, Tr::noop("Operator"), Tr::noop("The slice of the operator around that call.")};
    Field shape = columns::shape;
} slices{{"slices"}};

inline constexpr struct Tracks : TableName {
    Field rank = columns::rank;
    Field trackId = declared::trackId;
    Field track = columns::track;
    Field process = declared::process;
    Field name = columns::name;
} tracks{{"tracks"}};

inline constexpr struct Instants : TableName {
    Field rank = columns::rank;
    Field name = columns::name;
    Field category = tables::slices.category;
    Field track = columns::track;
    Field time = declared::time;
    Field trackId = declared::trackId;
} instants{{"instants"}};

inline constexpr struct CounterSamples : TableName {
    Field rank = columns::rank;
    Field name = columns::name;
    Field unit = tables::counterSamples.unit;
    Field time = declared::time;
    Field value = tables::counterSamples.value;
    Field process = declared::process;
} counterSamples{{"counter_samples"}};

inline constexpr struct Allocations : TableName {
    Field rank = columns::rank;
    Field device = columns::deviceName;
    Field time = declared::time;
    Field bytes{"bytes", Bytes, Tr::noop("Size"), Tr::noop("Negative for a release.")};
    Field address{"address", Id, Tr::noop("Address")};
    Field trackId = declared::trackId;
} allocations{{"allocations"}};

inline constexpr struct Tables : TableName {
    Field name = columns::name;
    Field description = tables::counters.description;
} tableList{{"tables"}};

inline constexpr struct Columns : TableName {
    Field table{"table_name", Text, Tr::noop("Table")};
    Field name = columns::name;
    Field unit = tables::counters.unit;
    Field description = tables::counters.description;
} columnList{{"columns"}};

} // namespace oplens::sql::declared
