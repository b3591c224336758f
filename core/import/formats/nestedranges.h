#pragma once

#include "core/base/sort.h"
#include "core/model/tracebuilder.h"

namespace oplens {

/// Grows a long list fourfold, since each move faults in new pages and interrupts the other threads.
template <typename Entry>
std::vector<Entry>& withRoom(std::vector<Entry>& list)
{
    if (list.size() == list.capacity() && list.size() >= 1024) [[unlikely]]
        list.reserve(4 * list.size());
    return list;
}

/// Pairs the begins of ranges that nest with their ends. That must wait for the end of the file, since events come in
/// any order. A begin is a slice in the builder from the start, so that slices lie in recorded order.
class NestedRanges {
public:
    /// The duration that a slice has until its end is found.
    static constexpr Nanos open = -1;

    /// `track` may be any small number that the begin and the end share.
    void begin(std::uint32_t track, Nanos time, SliceId slice) { edgesOf(track).push_back({time, slice, false}); }
    /// `tag` is the reader's own, and has at most 62 bits and a sign.
    void end(std::uint32_t track, Nanos time, std::int64_t tag) { edgesOf(track).push_back({time, tag, true}); }

    std::size_t trackCount() const { return m_edges.size(); }
    std::int64_t memoryBytes() const { return static_cast<std::int64_t>(m_edgeCount * sizeof(Edge)); }

    /// Gives a track's slices their durations, and calls `ended(tag, slice)` for each end; with noSlice if nothing was
    /// open. Tracks can be paired side by side.
    void pair(std::size_t track, TraceBuilder& builder, auto ended)
    {
        std::vector<Edge> edges = std::move(m_edges[track]);
        sortNearlySorted(edges, [](const Edge& a, const Edge& b) { return a.time < b.time; });
        std::vector<const Edge*> begun;
        for (const Edge& edge : edges) {
            if (!edge.isEnd) {
                begun.push_back(&edge);
            } else if (begun.empty()) {
                ended(edge.subject, noSlice);
            } else {
                const auto slice = static_cast<SliceId>(begun.back()->subject);
                builder.segments()[segmentOf(slice)]->duration[rowOf(slice)] = edge.time - begun.back()->time;
                begun.pop_back();
                ended(edge.subject, slice);
            }
        }
    }

    /// Takes out the slices that are open or absurdly long, after `leaving(row)` for each. That changes the ids of
    /// others.
    static void removeUnusable(Segment& segment, auto leaving)
    {
        const auto isUsable = [](Nanos duration) {
            return duration != open && duration <= TraceBuilder::longestDuration;
        };
        if (std::ranges::all_of(segment.duration, isUsable))
            return;
        constexpr SegmentRow removed = std::numeric_limits<SegmentRow>::max();
        const auto forColumns = [&segment](auto change) {
            std::apply([&](auto&... columns) { (change(columns), ...); },
                       std::tie(segment.start, segment.duration, segment.label, segment.track, segment.signature,
                                segment.offset));
        };
        std::vector<SegmentRow> newRows(segment.size(), removed);
        SegmentRow kept = 0;
        for (SegmentRow row = 0; row < newRows.size(); ++row) {
            if (isUsable(segment.duration[row])) {
                forColumns([&](auto& column) { column[kept] = column[row]; });
                newRows[row] = kept++;
            } else {
                leaving(row);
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

private:
    struct Edge {
        Nanos time;
        std::int64_t subject : 63; ///< A begin's slice, or an end's tag.
        bool isEnd : 1;
    };

    std::vector<Edge>& edgesOf(std::uint32_t track)
    {
        if (track >= m_edges.size()) [[unlikely]]
            m_edges.resize(track + 1);
        ++m_edgeCount;
        return withRoom(m_edges[track]);
    }

    std::vector<std::vector<Edge>> m_edges;
    std::size_t m_edgeCount = 0;
};

} // namespace oplens
