#include "core/timeline/flows.h"

#include "core/base/sort.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

namespace oplens {
namespace {

/// The innermost slice around the point, or the next one to start, as the point asks.
SliceId boundSlice(const Trace& trace, const FlowPoint& point)
{
    const auto& hierarchy = trace.derived<Hierarchy>();
    const auto startOf = [&trace](SliceId slice) { return trace.start(slice); };
    for (const Layer layer : {Layer::Work, Layer::Host, Layer::Frames, Layer::Ranges}) {
        const auto slices = hierarchy.ordered(point.track, layer);
        if (point.part == FlowPoint::EndInNext) {
            if (const auto next = std::ranges::lower_bound(slices, point.time, {}, startOf); next != slices.end())
                return *next;
            continue;
        }
        const auto after = std::ranges::upper_bound(slices, point.time, {}, startOf);
        SliceId slice = after == slices.begin() ? noSlice : after[-1];
        while (slice != noSlice && trace.end(slice) < point.time)
            slice = hierarchy.parent(slice);
        if (slice != noSlice)
            return slice;
    }
    return noSlice;
}

} // namespace

Flows::Flows(const Trace& trace)
{
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (work.launch != noSlice)
            m_forward.emplace_back(work.launch, work.slice);
    }
    addRecordedFlows(trace);
    sortNearlySorted(m_forward, std::less());
    m_forward.erase(std::unique(m_forward.begin(), m_forward.end()), m_forward.end());
    for (const auto& [from, to] : m_forward)
        m_backward.emplace_back(to, from);
    sortNearlySorted(m_backward, std::less());
}

void Flows::addRecordedFlows(const Trace& trace)
{
    std::vector<const FlowPoint*> points;
    for (const auto& segment : trace.segments()) {
        for (const FlowPoint& point : segment->flowPoints)
            points.push_back(&point);
    }
    const auto flowOf = [](const FlowPoint* point) {
        return std::pair<StringId, std::uint64_t>(point->category, point->id);
    };
    sortNearlySorted(points, [&](const FlowPoint* a, const FlowPoint* b) {
        return std::tuple(flowOf(a), a->time, +a->part) < std::tuple(flowOf(b), b->time, +b->part);
    });

    const auto& launches = trace.derived<Launches>();
    for (std::size_t index = 1; index < points.size(); ++index) {
        const FlowPoint& from = *points[index - 1];
        const FlowPoint& to = *points[index];
        if (flowOf(&from) != flowOf(&to) || from.part > FlowPoint::Middle || to.part == FlowPoint::Start)
            continue;
        const SliceId target = boundSlice(trace, to);
        // A launch's flow only repeats its correlation, and less surely.
        if (target == noSlice || (isDeviceWork(trace.label(target).kind) && launches.of(target).launch != noSlice))
            continue;
        if (const SliceId source = boundSlice(trace, from); source != noSlice && source != target)
            m_forward.emplace_back(source, target);
    }
}

std::vector<SliceId> Flows::partners(const Links& links, SliceId slice)
{
    std::vector<SliceId> found;
    for (const auto& link : std::ranges::equal_range(links, slice, {}, &Links::value_type::first))
        found.push_back(link.second);
    return found;
}

} // namespace oplens
