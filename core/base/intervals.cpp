#include "core/base/intervals.h"

#include "core/base/sort.h"

namespace oplens {

IntervalUnion::IntervalUnion(std::vector<Interval> intervals)
{
    sortNearlySorted(intervals, [](const Interval& a, const Interval& b) { return a.begin < b.begin; });
    std::size_t count = 0; // Joined in place, as most unions are small and short-lived.
    for (const Interval interval : intervals) {
        if (count > 0 && interval.begin <= intervals[count - 1].end)
            intervals[count - 1].end = std::max(intervals[count - 1].end, interval.end);
        else if (interval.length() > 0)
            intervals[count++] = interval;
    }
    intervals.resize(count);
    m_parts = std::move(intervals);
    if (m_parts.capacity() > 2 * count + 16)
        m_parts.shrink_to_fit();
    m_lengthBefore.reserve(m_parts.size() + 1);
    for (const Interval& part : m_parts)
        m_lengthBefore.push_back(m_lengthBefore.back() + part.length());
}

IntervalUnion IntervalUnion::united(const IntervalUnion& other) const
{
    std::vector<Interval> both(m_parts.size() + other.m_parts.size());
    std::ranges::merge(m_parts, other.m_parts, both.begin(), {}, &Interval::begin, &Interval::begin);
    return IntervalUnion(std::move(both));
}

bool IntervalUnion::contains(Nanos time) const
{
    const auto open = std::ranges::upper_bound(m_parts, time, {}, &Interval::end);
    return open != m_parts.end() && open->begin <= time;
}

std::span<const Interval> IntervalUnion::partsWithin(Interval window) const
{
    const auto first = std::ranges::upper_bound(m_parts, window.begin, {}, &Interval::end);
    return {first, std::ranges::lower_bound(first, m_parts.end(), window.end, {}, &Interval::begin)};
}

Nanos IntervalUnion::lengthBefore(Nanos time) const
{
    const auto open = std::ranges::upper_bound(m_parts, time, {}, &Interval::end);
    const Nanos closed = m_lengthBefore[static_cast<std::size_t>(open - m_parts.begin())];
    return open == m_parts.end() ? closed : closed + std::max<Nanos>(0, time - open->begin);
}

} // namespace oplens
