#include "core/base/intervals.h"

#include "core/base/sort.h"

namespace oplens {

IntervalUnion::IntervalUnion(std::vector<Interval> intervals)
{
    sortNearlySorted(intervals, [](const Interval& a, const Interval& b) { return a.begin < b.begin; });
    for (const Interval& interval : intervals) {
        if (!m_parts.empty() && interval.begin <= m_parts.back().end)
            m_parts.back().end = std::max(m_parts.back().end, interval.end);
        else if (interval.length() > 0)
            m_parts.push_back(interval);
    }
    m_lengthBefore.reserve(m_parts.size() + 1);
    for (const Interval& part : m_parts)
        m_lengthBefore.push_back(m_lengthBefore.back() + part.length());
}

IntervalUnion IntervalUnion::united(const IntervalUnion& other) const
{
    std::vector<Interval> both = m_parts;
    both.insert(both.end(), other.m_parts.begin(), other.m_parts.end());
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
