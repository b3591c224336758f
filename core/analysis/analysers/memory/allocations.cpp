#include "core/analysis/analysers/memory/allocations.h"

#include "core/base/arithmetic.h"
#include "core/base/sort.h"

#include <unordered_map>

namespace oplens {

Allocations::Allocations(const Trace& trace)
{
    std::map<std::uint32_t, DeviceMemory> byCounter;
    for (const auto& segment : trace.segments()) {
        for (const MemoryEvent& event : segment->memoryEvents)
            byCounter[event.counter].levels.push_back(
                {event.time, event.allocated, event.reserved < 0 ? std::nullopt : std::optional(event.reserved),
                 &event});
        for (const MemoryEvent& event : segment->failedAllocations)
            failures.push_back(&event);
    }
    std::ranges::stable_sort(failures, {}, &MemoryEvent::time);
    std::multimap<std::int64_t, DeviceMemory, std::greater<>> byPeak;
    for (auto& [counter, device] : byCounter) {
        device.name = trace.catalogue().counters[counter].device;
        sortNearlySorted(device.levels, [](const auto& a, const auto& b) { return a.time < b.time; });
        std::int64_t allocated = 0;
        for (DeviceMemory::Level& level : device.levels) // Old traces have the changes only.
            allocated = level.allocated = level.allocated >= 0
                                            ? level.allocated
                                            : std::max<std::int64_t>(saturatingSum(allocated, level.event->bytes), 0);
        byPeak.emplace(std::ranges::max(device.levels, {}, &DeviceMemory::Level::allocated).allocated,
                       std::move(device));
    }
    for (auto& [peak, device] : byPeak)
        devices.push_back(std::move(device));
}

std::size_t DeviceMemory::countUpTo(Nanos time) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(levels, time, {}, &Level::time) - levels.begin());
}

std::int64_t DeviceMemory::allocatedAfter(std::size_t count) const
{
    return count > 0 ? levels[count - 1].allocated
                     : std::max<std::int64_t>(saturatingSum(levels[0].allocated, -levels[0].event->bytes), 0);
}

std::vector<DeviceMemory::Block> DeviceMemory::blocksAfter(std::size_t count) const
{
    std::unordered_map<std::uint64_t, std::size_t> live; // From the address to the place in `levels`.
    for (std::size_t index = 0; index < count; ++index) {
        if (const MemoryEvent& event = *levels[index].event; event.bytes > 0)
            live[event.address] = index;
        else
            live.erase(event.address);
    }
    std::map<std::size_t, Block> blocks;
    for (const auto& [address, index] : live)
        blocks[index].allocation = levels[index].event;
    for (std::size_t index = count; index < levels.size() && !live.empty(); ++index) {
        if (const auto freed = live.extract(levels[index].event->address))
            blocks[freed.mapped()].freedAt = levels[index].time;
    }
    std::vector<Block> ordered;
    ordered.reserve(blocks.size());
    for (const auto& [index, block] : blocks)
        ordered.push_back(block);
    return ordered;
}

} // namespace oplens
