#include "core/import/formats/traceevent/memorysink.h"

#include "core/base/tr.h"

namespace oplens::traceevent {

bool MemorySink::add(MemoryEvent event, Device device, bool hasFailed)
{
    constexpr std::int64_t pebibyte = std::int64_t(1) << 50;
    if (event.bytes < -pebibyte || event.bytes > pebibyte || event.allocated > pebibyte)
        return false;

    const auto [type, index] = device;
    const std::uint32_t process = m_builder.catalogue().tracks[event.track].process;
    const auto [known, isNew] = m_counters.try_emplace({process, device});
    if (isNew) { // The two counters of a device are neighbours.
        const QString name =
            type == DeviceType::Cpu ? "CPU" : (type == DeviceType::Gpu ? "GPU " : "Device ") + QString::number(index);
        known->second = m_builder.counter(
            process, m_builder.englishOf(Tr::tr("%1 memory allocated").arg(name)).toStdString(), true);
        m_builder.counter(process, m_builder.englishOf(Tr::tr("%1 memory reserved").arg(name)).toStdString(), true);
        m_builder.catalogue().counters[known->second].device = name;
    }
    event.counter = known->second;
    if (event.reserved == 0 && type == DeviceType::Cpu) // A CPU has no pool.
        event.reserved = -1;

    Segment& segment = m_builder.openEnd();
    if (hasFailed) {
        segment.failedAllocations.push_back(event);
        return true;
    }
    segment.memoryEvents.push_back(event);
    if (event.allocated >= 0)
        segment.counterSamples.push_back({event.time, static_cast<double>(event.allocated), event.counter});
    if (event.reserved >= 0)
        segment.counterSamples.push_back({event.time, static_cast<double>(event.reserved), event.counter + 1});
    return true;
}

} // namespace oplens::traceevent
