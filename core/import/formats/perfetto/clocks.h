#pragma once

#include "core/base/intervals.h"
#include "core/import/formats/perfetto/fields.h"

#include <map>

namespace oplens::perfetto {

/// A clock's id, after the sequence or the machine that it belongs to.
using ClockKey = std::pair<SequenceId, std::uint32_t>;

constexpr std::uint32_t bootClock = 6; ///< The usual one.

struct ClockReading {
    ClockKey clock;
    Nanos time = 0;
};

/// How one sequence writes its timestamps.
class SequenceClocks {
public:
    explicit SequenceClocks(SequenceId sequence)
        : m_sequence(sequence)
    {
    }

    /// Takes the next timestamp, on clock `id`. Empty if it is out of range.
    std::optional<ClockReading> read(std::uint32_t id, std::uint64_t timestamp);
    /// Whether read() would only repeat the timestamps of this clock.
    bool isPlain(std::uint32_t id) const { return m_scales.empty() || !m_scales.contains(id); }

private:
    friend class Clocks;
    struct Scale {
        std::int64_t unit = 1;
        /// Only of an incremental clock: the time so far, on a clock that was read together with it.
        std::optional<ClockReading> sum;
    };

    ClockKey keyOf(std::uint32_t id) const;

    SequenceId m_sequence;
    std::map<std::uint32_t, Scale> m_scales;
};

/// Turns readings into the time of the trace's primary clock, by the snapshots that have come so far.
class Clocks {
public:
    /// Returns whether the message parses.
    bool addSnapshot(std::string_view message, SequenceClocks& sequence);
    /// Whether readings of this clock are trace time as they are.
    bool isPrimary(std::uint32_t id)
    {
        m_hasGivenTime = true;
        return id == m_primary.value_or(bootClock);
    }
    /// Empty if no snapshot leads to the primary clock.
    std::optional<Nanos> traceTime(const ClockReading& reading);
    /// What turns trace time into time since 1970, or 0.
    Nanos epoch() const;

    /// Whether a snapshot came after a time that it may change.
    bool cameLate() const { return m_cameLate; }
    /// All snapshots are known, and are about to come again.
    void settle() { m_isSettled = true; }
    std::int64_t memoryBytes() const { return m_linkCount * 128; }

private:
    using Differences = std::map<Nanos, Nanos>; ///< By the reading of the first clock.

    std::optional<Nanos> convert(const ClockReading& reading, const ClockKey& target) const;
    void link(const std::vector<ClockReading>& readings);

    std::map<std::pair<ClockKey, ClockKey>, Differences> m_links;
    std::int64_t m_linkCount = 0;
    std::optional<std::uint32_t> m_primary;
    bool m_hasGivenTime = false;
    bool m_hasConverted = false;
    bool m_cameLate = false;
    bool m_isSettled = false;
};

} // namespace oplens::perfetto
