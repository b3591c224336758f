#include "core/import/formats/perfetto/ranges.h"

#include "core/base/sort.h"

namespace oplens::perfetto {
namespace {

constexpr TrackId noTrack = std::numeric_limits<TrackId>::max();

/// Takes out the slices that are open or absurdly long.
void removeUnusable(Segment& segment, const Ranges::Warn& warn)
{
    constexpr SegmentRow removed = std::numeric_limits<SegmentRow>::max();
    const auto forColumns = [&segment](auto change) {
        std::apply(
            [&](auto&... columns) { (change(columns), ...); },
            std::tie(segment.start, segment.duration, segment.label, segment.track, segment.signature, segment.offset));
    };
    std::vector<SegmentRow> newRows(segment.size(), removed);
    SegmentRow kept = 0;
    for (SegmentRow row = 0; row < newRows.size(); ++row) {
        const std::int64_t offset = segment.firstOffset + segment.offset[row];
        if (segment.duration[row] == Ranges::open) {
            warn(WarningKind::UnfinishedSpan, offset, 1);
            segment.instants.push_back({segment.start[row], offset, segment.label[row], segment.track[row]});
        } else if (segment.duration[row] > TraceBuilder::longestDuration) {
            warn(WarningKind::InvalidTime, offset, 1);
        } else {
            forColumns([&](auto& column) { column[kept] = column[row]; });
            newRows[row] = kept++;
        }
    }
    forColumns([kept](auto& column) { column.resize(kept); });

    const auto renumber = [&newRows](auto& entries, auto rowIn) {
        for (auto& entry : entries)
            std::invoke(rowIn, entry) = newRows[std::invoke(rowIn, entry)];
        std::erase_if(entries, [&](const auto& entry) { return std::invoke(rowIn, entry) == removed; });
    };
    renumber(segment.correlations, &Correlation::row);
    renumber(segment.unfinished, std::identity());
    renumber(segment.endOffsets, &std::pair<SegmentRow, std::int64_t>::first);
}

} // namespace

void Ranges::end(std::uint32_t track, Nanos time, std::int64_t offset, bool hasArguments, std::size_t firstFlowPoint)
{
    constexpr std::uint64_t subjectBits = (std::uint64_t(1) << 62) - 1;
    if (!hasArguments && firstFlowPoint == m_flowPoints.size())
        return edgesOf(track).push_back({time, static_cast<std::uint64_t>(offset) & subjectBits, Edge::End});
    edgesOf(track).push_back({time, m_ends.size() & subjectBits, Edge::EndWithMore});
    m_ends.push_back({offset, hasArguments, firstFlowPoint, m_flowPoints.size()});
}

Ranges::Leftovers Ranges::pair(std::vector<Edge> edges)
{
    sortNearlySorted(edges, [](const Edge& a, const Edge& b) { return a.time < b.time; });
    const auto segments = m_builder.segments();
    Leftovers left;
    std::vector<const Edge*> begun;
    for (const Edge& edge : edges) {
        RichEnd* rich = edge.kind == Edge::EndWithMore ? &m_ends[edge.subject] : nullptr;
        if (edge.kind == Edge::Begin) {
            begun.push_back(&edge);
        } else if (begun.empty()) {
            if (left.strayEnds++ == 0)
                left.firstStrayEnd = rich ? rich->offset : static_cast<std::int64_t>(edge.subject);
        } else {
            const auto slice = static_cast<SliceId>(begun.back()->subject);
            const Nanos duration = edge.time - begun.back()->time;
            begun.pop_back();
            segments[segmentOf(slice)]->duration[rowOf(slice)] = duration;
            left.hasUnusableSlices |= duration > TraceBuilder::longestDuration;
            if (rich)
                rich->slice = slice;
        }
    }
    left.hasUnusableSlices |= !begun.empty();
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
    std::vector<Leftovers> leftovers(m_edges.size());
    parallelFor(m_edges.size() + 1, [&](std::size_t turn) {
        if (turn > 0)
            leftovers[turn - 1] = pair(std::move(m_edges[turn - 1]));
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
    if (std::ranges::any_of(leftovers, &Leftovers::hasUnusableSlices)) {
        for (const auto& segment : m_builder.segments())
            removeUnusable(*segment, warn);
    }
}

std::int64_t Ranges::memoryBytes() const
{
    return static_cast<std::int64_t>(m_edgeCount * sizeof(Edge) + m_ends.size() * sizeof(RichEnd)
                                     + m_flowPoints.size() * sizeof(FlowPoint));
}

} // namespace oplens::perfetto
