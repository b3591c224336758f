#include "core/import/formats/traceevent/memorysink.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

namespace oplens::traceevent {
namespace {

constexpr std::int64_t cpuType = 0;
constexpr std::int64_t cudaType = 1;
constexpr std::int64_t hipType = 6;
constexpr std::int64_t privateType = 20;

} // namespace

bool MemorySink::addChange(Nanos time, TrackId track, std::string_view category, EventArguments arguments)
{
    const auto event = arguments.text("increase_bytes").empty() ? pyTorchEvent(time, track, arguments)
                                                                : paddleEvent(time, track, category, arguments);
    if (!event)
        return false;
    Segment& segment = m_builder.openEnd();
    segment.memoryEvents.push_back(*event);
    if (event->allocated >= 0)
        segment.counterSamples.push_back({time, static_cast<double>(event->allocated), event->counter});
    if (event->reserved >= 0)
        segment.counterSamples.push_back({time, static_cast<double>(event->reserved), event->counter + 1});
    return true;
}

bool MemorySink::addFailure(Nanos time, TrackId track, EventArguments arguments)
{
    const auto event = pyTorchEvent(time, track, arguments);
    if (event)
        m_builder.openEnd().failedAllocations.push_back(*event);
    return event.has_value();
}

std::optional<MemoryEvent> MemorySink::pyTorchEvent(Nanos time, TrackId track, EventArguments arguments)
{
    return onDevice({.time = time,
                     .bytes = arguments.integer("Bytes").value_or(0),
                     .address = static_cast<std::uint64_t>(arguments.integer("Addr").value_or(0)),
                     .track = track,
                     .allocated = arguments.integer("Total Allocated").value_or(-1),
                     .reserved = arguments.integer("Total Reserved").value_or(-1)},
                    {arguments.integer("Device Type").value_or(cpuType), arguments.integer("Device Id").value_or(0)});
}

/// Its place is written `Place(gpu:0)`. Changes of the pool are events of their own, and no blocks.
std::optional<MemoryEvent> MemorySink::paddleEvent(Nanos time, TrackId track, std::string_view category,
                                                   EventArguments arguments)
{
    const std::string_view place = afterLast(beforeFirst(arguments.text("place"), ')'), '(');
    const auto index = parseInteger(afterLast(place, ':'));
    const bool isBlock = !category.starts_with("Reserved");
    return onDevice({.time = time,
                     .bytes = isBlock ? arguments.integer("increase_bytes").value_or(0) : 0,
                     .address = isBlock ? static_cast<std::uint64_t>(arguments.integer("addr").value_or(0)) : 0,
                     .track = track,
                     .allocated = arguments.integer("current_allocated").value_or(-1),
                     .reserved = arguments.integer("current_reserved").value_or(-1)},
                    {!index                     ? cpuType
                     : place.starts_with("gpu") ? cudaType
                                                : privateType,
                     index.value_or(0)});
}

std::optional<MemoryEvent> MemorySink::onDevice(MemoryEvent event, Device device)
{
    constexpr std::int64_t pebibyte = std::int64_t(1) << 50;
    if (event.bytes < -pebibyte || event.bytes > pebibyte || event.allocated > pebibyte)
        return std::nullopt;

    const auto [type, index] = device;
    const std::uint32_t process = m_builder.catalogue().tracks[event.track].process;
    const auto [known, isNew] = m_counters.try_emplace({process, device});
    if (isNew) { // The two counters of a device are neighbours.
        const bool isGpu = type == cudaType || type == hipType;
        const QString name = type == cpuType ? "CPU" : (isGpu ? "GPU " : "Device ") + QString::number(index);
        known->second = m_builder.counter(process, Tr::tr("%1 memory allocated").arg(name).toStdString(), true);
        m_builder.counter(process, Tr::tr("%1 memory reserved").arg(name).toStdString(), true);
        m_builder.catalogue().counters[known->second].device = name;
    }
    event.counter = known->second;
    if (event.reserved == 0 && type == cpuType) // A CPU has no pool.
        event.reserved = -1;
    return event;
}

} // namespace oplens::traceevent
