#include "core/import/formats/perfetto/clocks.h"

#include "core/base/arithmetic.h"
#include "core/model/tracebuilder.h"

namespace oplens::perfetto {
namespace {

constexpr std::uint32_t realTimeClock = 1;
/// Perfetto has a dozen. Links grow with the square of their number.
constexpr std::size_t mostClocks = 32;

std::optional<Nanos> inRange(std::optional<Nanos> time)
{
    return time >= -TraceBuilder::latestTime && time <= TraceBuilder::latestTime ? time : std::nullopt;
}

/// By the latest snapshot that is not after `time`, or else the first.
std::optional<Nanos> shifted(Nanos time, const std::map<Nanos, Nanos>& differences)
{
    const auto next = differences.upper_bound(time);
    return inRange(saturatingSum(time, (next == differences.begin() ? next : std::prev(next))->second));
}

} // namespace

ClockKey SequenceClocks::keyOf(std::uint32_t id) const
{
    const bool isOwn = id >= 64 && id < 128;
    return {isOwn ? m_sequence : sequenceId(machineOf(m_sequence), 0), id};
}

std::optional<ClockReading> SequenceClocks::read(std::uint32_t id, std::uint64_t timestamp)
{
    std::optional<Nanos> time = static_cast<Nanos>(timestamp);
    ClockKey clock = keyOf(id);
    if (const auto found = m_scales.find(id); found != m_scales.end()) {
        auto& [unit, sum] = found->second;
        time = checkedProduct(time, unit);
        if (time && sum) {
            time = sum->time = saturatingSum(sum->time, *time);
            clock = sum->clock;
        }
    }
    return inRange(time) ? std::optional(ClockReading{clock, *time}) : std::nullopt;
}

bool Clocks::addSnapshot(std::string_view message, SequenceClocks& sequence)
{
    if (forEachField(message, [](const ProtoField& /*field*/) {}))
        return false;
    if (const auto primary = static_cast<std::uint32_t>(fieldOf(message, 2).integer); primary != 0 && !m_primary) {
        m_cameLate |= m_hasGivenTime && primary != bootClock;
        m_primary = primary;
    }

    std::vector<ClockReading> plain;
    std::vector<ClockReading> incremental;
    forEachField(message, [&](const ProtoField& clock) {
        const auto id = static_cast<std::uint32_t>(fieldOf(clock.bytes, 1).integer);
        const std::int64_t unit = std::max<std::int64_t>(fieldOf(clock.bytes, 4).signedInteger(), 1);
        const bool isIncremental = fieldOf(clock.bytes, 3).integer != 0;
        const auto time = inRange(checkedProduct(fieldOf(clock.bytes, 2).signedInteger(), unit));
        if (clock.number != 1 || !time || plain.size() + incremental.size() == mostClocks)
            return;
        (isIncremental ? incremental : plain).push_back({sequence.keyOf(id), *time});
        if (isIncremental || unit != 1)
            sequence.m_scales[id] = {unit, {}};
        else
            sequence.m_scales.erase(id);
    });

    const ClockKey primary = sequence.keyOf(m_primary.value_or(bootClock));
    const auto best = std::ranges::max_element(plain, {}, [&](const ClockReading& of) { return of.clock == primary; });
    for (const auto& [clock, time] : incremental)
        sequence.m_scales[clock.second].sum = best == plain.end() ? ClockReading{primary, time} : *best;
    if (!m_isSettled)
        link(plain);
    return true;
}

void Clocks::link(const std::vector<ClockReading>& readings)
{
    for (const ClockReading& from : readings) {
        for (const ClockReading& to : readings) {
            if (from.clock == to.clock)
                continue;
            m_links[{from.clock, to.clock}][from.time] = to.time - from.time;
            ++m_linkCount;
            m_cameLate |= m_hasConverted;
        }
    }
}

std::optional<Nanos> Clocks::traceTime(const ClockReading& reading)
{
    if (isPrimary(reading.clock.second))
        return reading.time;
    m_hasConverted = true;
    const ClockKey primary{sequenceId(machineOf(reading.clock.first), 0), m_primary.value_or(bootClock)};
    return m_links.empty() ? reading.time : convert(reading, primary);
}

std::optional<Nanos> Clocks::convert(const ClockReading& reading, const ClockKey& target) const
{
    if (const auto direct = m_links.find({reading.clock, target}); direct != m_links.end())
        return shifted(reading.time, direct->second);
    auto first = m_links.lower_bound({reading.clock, {}});
    for (std::size_t tried = 0; tried < mostClocks && first != m_links.end() && first->first.first == reading.clock;
         ++tried, ++first) {
        if (const auto second = m_links.find({first->first.second, target}); second != m_links.end()) {
            const auto between = shifted(reading.time, first->second);
            return between ? shifted(*between, second->second) : std::nullopt;
        }
    }
    return std::nullopt;
}

Nanos Clocks::epoch() const
{
    const auto link = m_links.find({{0, m_primary.value_or(bootClock)}, {0, realTimeClock}});
    return link == m_links.end() ? 0 : std::max<Nanos>(link->second.begin()->second, 0);
}

} // namespace oplens::perfetto
