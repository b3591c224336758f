#pragma once

#include "core/base/device.h"
#include "core/model/tracebuilder.h"

namespace oplens::traceevent {

/// Adds the allocations of one file to a trace, with two counters for each device.
class MemorySink {
public:
    explicit MemorySink(TraceBuilder& builder)
        : m_builder(builder)
    {
    }

    /// Its type and its index.
    using Device = std::pair<DeviceType, std::int64_t>;

    /// Returns false for an event with an impossible size.
    bool add(MemoryEvent event, Device device, bool hasFailed);

private:
    TraceBuilder& m_builder;
    std::map<std::pair<std::uint32_t, Device>, std::uint32_t> m_counters; ///< By process and device.
};

} // namespace oplens::traceevent
