#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace oplens {

using Nanos = std::int64_t;

/// The half-open range [begin, end).
struct Interval {
    Nanos begin = 0;
    Nanos end = 0;

    Nanos length() const { return end - begin; }
    bool contains(Nanos time) const { return begin <= time && time < end; }
    bool operator==(const Interval&) const = default;
};

/// Grows `hull` until it holds `part`.
inline void extend(std::optional<Interval>& hull, Interval part)
{
    hull = hull ? Interval{std::min(hull->begin, part.begin), std::max(hull->end, part.end)} : part;
}

/// A union of intervals that measures any window in logarithmic time.
class IntervalUnion {
public:
    IntervalUnion() = default;
    explicit IntervalUnion(std::vector<Interval> intervals);

    IntervalUnion united(const IntervalUnion& other) const;
    bool contains(Nanos time) const;
    /// In order. The first and the last may reach beyond the window.
    std::span<const Interval> partsWithin(Interval window) const;
    Nanos length() const { return m_lengthBefore.back(); }
    Nanos lengthWithin(Interval window) const { return lengthBefore(window.end) - lengthBefore(window.begin); }

private:
    Nanos lengthBefore(Nanos time) const;

    std::vector<Interval> m_parts; ///< Sorted and disjoint.
    std::vector<Nanos> m_lengthBefore{0}; ///< For each part, and for the end.
};

} // namespace oplens
