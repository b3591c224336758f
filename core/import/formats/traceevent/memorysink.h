#pragma once

#include "core/import/formats/traceevent/eventparser.h"
#include "core/model/tracebuilder.h"

namespace oplens::traceevent {

/// Adds the allocations of one file to a trace, as PyTorch and PaddlePaddle record them.
class MemorySink {
public:
    explicit MemorySink(TraceBuilder& builder)
        : m_builder(builder)
    {
    }

    /// These return false for an event with an impossible size.
    bool addChange(Nanos time, TrackId track, std::string_view category, EventArguments arguments);
    bool addFailure(Nanos time, TrackId track, EventArguments arguments);

private:
    /// PyTorch's numbers for the type of a device, and its index.
    using Device = std::pair<std::int64_t, std::int64_t>;

    std::optional<MemoryEvent> pyTorchEvent(Nanos time, TrackId track, EventArguments arguments);
    std::optional<MemoryEvent> paddleEvent(Nanos time, TrackId track, std::string_view category,
                                           EventArguments arguments);
    std::optional<MemoryEvent> onDevice(MemoryEvent event, Device device);

    TraceBuilder& m_builder;
    std::map<std::pair<std::uint32_t, Device>, std::uint32_t> m_counters; ///< By process and device.
};

} // namespace oplens::traceevent
