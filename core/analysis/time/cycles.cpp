#include "core/analysis/time/cycles.h"

namespace oplens {
namespace {

std::vector<Interval> joinedWhereOverlapping(std::vector<Interval> parts)
{
    std::ranges::sort(parts, {}, &Interval::begin);
    std::vector<Interval> joined;
    for (const Interval& part : parts) {
        if (!joined.empty() && part.begin <= joined.back().end)
            joined.back().end = std::max(joined.back().end, part.end);
        else
            joined.push_back(part);
    }
    return joined;
}

std::vector<Interval> profilerSpansOf(const Trace& trace)
{
    std::vector<Interval> spans;
    if (trace.has(SliceKind::ProfilerSpan)) {
        trace.forEachSlice([&](SliceId slice) {
            if (trace.label(slice).kind == SliceKind::ProfilerSpan)
                spans.push_back(trace.interval(slice));
        });
    }
    return joinedWhereOverlapping(std::move(spans));
}

} // namespace

/// A cycle is a file of its own. Where files were joined, each has left the profiler's span behind.
Cycles::Cycles(const Trace& trace)
{
    const auto& segments = trace.segments();
    const std::vector<Interval> spans = profilerSpansOf(trace);
    std::vector<std::size_t> fileOfSegment;
    const Segment* previous = nullptr;
    for (std::size_t file = 0; const auto& segment : segments) {
        if (segment->size() > 0) {
            file += previous && previous->source != segment->source ? 1 : 0;
            previous = segment.get();
        }
        fileOfSegment.push_back(file);
    }
    if (trace.span() && fileOfSegment.back() == 0 && spans.size() < 2) {
        m_cycles = {*trace.span()};
        return;
    }

    std::map<std::pair<std::size_t, std::ptrdiff_t>, std::optional<Interval>> hulls;
    trace.forEachSlice([&](SliceId slice) {
        if (trace.label(slice).kind == SliceKind::ProfilerSpan)
            return;
        const auto later = std::ranges::upper_bound(spans, trace.start(slice), {}, &Interval::begin) - spans.begin();
        extend(hulls[{fileOfSegment[segmentOf(slice)], std::max<std::ptrdiff_t>(later, 1)}], trace.interval(slice));
    });
    for (const auto& [key, hull] : hulls)
        m_cycles.push_back(*hull);
    m_cycles = joinedWhereOverlapping(std::move(m_cycles));
}

std::size_t Cycles::indexAt(Nanos time) const
{
    const auto later = std::ranges::upper_bound(m_cycles, time, {}, &Interval::begin);
    return later == m_cycles.begin() ? 0 : static_cast<std::size_t>(later - m_cycles.begin() - 1);
}

std::vector<Interval> Cycles::partsOf(Interval range) const
{
    std::vector<Interval> parts;
    for (std::size_t index = indexAt(range.begin); index < m_cycles.size() && index <= indexAt(range.end); ++index) {
        const Interval part{index == 0 ? range.begin : std::max(range.begin, m_cycles[index].begin),
                            index + 1 == m_cycles.size() ? range.end : std::min(range.end, m_cycles[index].end)};
        if (part.length() > 0)
            parts.push_back(part);
    }
    return parts;
}

} // namespace oplens
