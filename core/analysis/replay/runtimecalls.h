#pragma once

#include "core/model/trace.h"

namespace oplens::replay {

/// What a call of the host does to the order of work.
enum class CallEffect : std::uint8_t {
    None,
    RecordsEvent,
    MakesStreamWait,
    WaitsForStream,
    WaitsForEvent,
    IssuesCollective,
};

CallEffect effectOf(const Trace& trace, const Label& label);

/// From `time` on, one stream waits for what another had been given until `recordedAt`.
struct StreamWait {
    Nanos time = 0;
    Nanos recordedAt = 0;
    TrackId waiting = 0;
    TrackId awaited = 0;
};

/// Those that the profiler recorded as such. It reads the file again.
Result<std::vector<StreamWait>> recordedStreamWaits(const Trace& trace, Task& task);

} // namespace oplens::replay
