#include "core/import/formats/perfetto/ranges.h"

#include "core/base/sort.h"

namespace oplens::perfetto {
namespace {

constexpr TrackId noTrack = std::numeric_limits<TrackId>::max();

} // namespace

void Ranges::end(std::uint32_t track, Nanos time, std::int64_t offset, bool hasArguments, std::size_t firstFlowPoint)
{
    if (!hasArguments && firstFlowPoint == m_flowPoints.size())
        return m_nested.end(track, time, offset);
    m_nested.end(track, time, ~std::ssize(m_ends));
    m_ends.push_back({offset, hasArguments, firstFlowPoint, m_flowPoints.size()});
}

Ranges::Leftovers Ranges::pair(std::size_t track)
{
    Leftovers left;
    m_nested.pair(track, m_builder, [&](std::int64_t tag, SliceId slice) {
        RichEnd* rich = tag < 0 ? &m_ends[static_cast<std::size_t>(~tag)] : nullptr;
        if (rich)
            rich->slice = slice;
        if (slice == noSlice && left.strayEnds++ == 0)
            left.firstStrayEnd = rich ? rich->offset : tag;
    });
    return left;
}

void Ranges::attachRichEnds()
{
    for (const RichEnd& end : m_ends) {
        Segment* segment = end.slice == noSlice ? nullptr : m_builder.segments()[segmentOf(end.slice)].get();
        const SegmentRow row = rowOf(end.slice);
        if (segment && end.hasArguments)
            segment->endOffsets.emplace_back(row, end.offset);
        for (std::size_t index = end.firstFlowPoint; index < end.endOfFlowPoints; ++index) {
            FlowPoint& point = m_flowPoints[index];
            point.track = segment ? segment->track[row] : noTrack;
            if (!segment)
                continue;
            point.category = m_builder.catalogue().labels[segment->label[row]].category;
            point.time -= segment->duration[row] > 0 ? 1 : 0; // The end itself may be the next slice's start.
        }
    }
    if (!m_ends.empty())
        std::erase_if(m_flowPoints, [](const FlowPoint& point) { return point.track == noTrack; });
}

/// A flow gets the category of its first slice, since it has none of its own.
void Ranges::joinFlows()
{
    sortNearlySorted(m_flowPoints, [](const FlowPoint& a, const FlowPoint& b) {
        return a.id != b.id ? a.id < b.id : a.time < b.time;
    });
    std::uint64_t flowCount = 0;
    auto kept = m_flowPoints.begin();
    for (auto first = m_flowPoints.begin(); first != m_flowPoints.end();) {
        auto end = first + 1;
        while (end != m_flowPoints.end() && end->id == first->id && end[-1].part == FlowPoint::Middle)
            ++end;
        if (end - first > 1) { // An id may be used again, so each flow gets a new one.
            const StringId category = first->category;
            ++flowCount;
            for (auto point = first; point != end; ++point) {
                const FlowPoint::Part later = point + 1 == end ? FlowPoint::EndInEnclosing : FlowPoint::Middle;
                *kept++ = {point->time, flowCount, point->track, category, point == first ? FlowPoint::Start : later};
            }
        }
        first = end;
    }
    m_flowPoints.erase(kept, m_flowPoints.end());
    m_builder.openEnd().flowPoints = std::move(m_flowPoints);
}

void Ranges::finish(const Warn& warn)
{
    // Flows on ends need their slices. Without those, flows can be joined meanwhile.
    const bool flowsMustWait =
        std::ranges::any_of(m_ends, [](const RichEnd& end) { return end.endOfFlowPoints > end.firstFlowPoint; });
    std::vector<Leftovers> leftovers(m_nested.trackCount());
    parallelFor(m_nested.trackCount() + 1, [&](std::size_t turn) {
        if (turn > 0)
            leftovers[turn - 1] = pair(turn - 1);
        else if (!flowsMustWait)
            joinFlows();
    });
    attachRichEnds();
    if (flowsMustWait)
        joinFlows();

    for (const Leftovers& left : leftovers) {
        if (left.strayEnds > 0)
            warn(WarningKind::UnmatchedEnd, left.firstStrayEnd, left.strayEnds);
    }
    for (const auto& segment : m_builder.segments()) {
        std::ranges::sort(segment->endOffsets);
        NestedRanges::removeUnusable(*segment, [&](SegmentRow row) {
            const std::int64_t offset = segment->firstOffset + segment->offset[row];
            const bool isOpen = segment->duration[row] == NestedRanges::open;
            warn(isOpen ? WarningKind::UnfinishedSpan : WarningKind::InvalidTime, offset, 1);
            if (isOpen)
                segment->instants.push_back({segment->start[row], offset, segment->label[row], segment->track[row]});
        });
    }
}

std::int64_t Ranges::memoryBytes() const
{
    return m_nested.memoryBytes()
         + static_cast<std::int64_t>(m_ends.size() * sizeof(RichEnd) + m_flowPoints.size() * sizeof(FlowPoint));
}

} // namespace oplens::perfetto
