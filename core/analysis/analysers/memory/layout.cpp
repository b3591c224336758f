#include "core/analysis/analysers/memory/layout.h"

namespace oplens::snapshot {
namespace {

Segment outlineOf(const Segment& segment)
{
    return {segment.address, segment.size, segment.stream, segment.isPrivate, segment.isExpandable};
}

Layout recordedLayout(const History& history)
{
    std::unordered_map<std::uint64_t, AllocationId> byAddress;
    for (const AllocationId id : history.liveAt(history.end()))
        byAddress[history.allocations()[id].address] = id;
    Layout layout;
    for (const Segment& segment : history.device().segments) {
        std::vector<Layout::Piece> pieces;
        std::int64_t offset = 0;
        for (const Block& block : segment.blocks) {
            pieces.push_back({offset, block.size});
            if (block.state != Block::Free)
                pieces.back().allocation = byAddress.at(block.address);
            offset += block.size;
        }
        layout.add(segment, std::move(pieces));
    }
    return layout;
}

} // namespace

void Layout::add(const Segment& segment, std::vector<Piece> pieces)
{
    Region& region = regions.emplace_back(Region{outlineOf(segment), std::move(pieces)});
    for (const Piece& piece : region.pieces) {
        region.free += piece.allocation ? 0 : piece.size;
        region.largestFree = std::max(region.largestFree, piece.allocation ? 0 : piece.size);
    }
    free += region.free;
    largestFree = std::max(largestFree, region.largestFree);
    if (segment.isPrivate) {
        privateBytes += segment.size;
        privateFree += region.free;
    } else {
        largestSharedFree = std::max(largestSharedFree, region.largestFree);
        releasable += region.free == segment.size ? segment.size : 0;
    }
}

LayoutCursor::LayoutCursor(const History& history)
    : m_history(history)
    , m_applied(history.segmentEntries().size())
{
    for (const Segment& segment : history.device().segments)
        insert(outlineOf(segment));
}

void LayoutCursor::remove(std::uint64_t begin, std::uint64_t end)
{
    auto next = m_segments.upper_bound(begin);
    if (next != m_segments.begin() && std::prev(next)->second.end() > begin)
        --next;
    while (next != m_segments.end() && next->first < end) {
        Segment before = next->second;
        Segment after = before;
        next = m_segments.erase(next);
        if (before.address < begin) {
            before.size = static_cast<std::int64_t>(begin - before.address);
            m_segments[before.address] = before;
        }
        if (after.end() > end) {
            after.size = static_cast<std::int64_t>(after.end() - end);
            after.address = end;
            m_segments[end] = after;
        }
    }
}

void LayoutCursor::insert(Segment segment)
{
    if (segment.size == 0)
        return;
    remove(segment.address, segment.end());
    // The mapped parts of an expandable segment join where they touch.
    const auto joins = [&segment](const Segment& other) {
        return segment.isExpandable && other.isExpandable && other.stream == segment.stream
            && other.isPrivate == segment.isPrivate;
    };
    if (const auto after = m_segments.find(segment.end()); after != m_segments.end() && joins(after->second)) {
        segment.size += after->second.size;
        m_segments.erase(after);
    }
    if (const auto next = m_segments.lower_bound(segment.address); next != m_segments.begin()) {
        if (Segment& before = std::prev(next)->second; before.end() == segment.address && joins(before)) {
            before.size += segment.size;
            return;
        }
    }
    m_segments[segment.address] = segment;
}

void LayoutCursor::undo(const Entry& entry)
{
    const Segment range{entry.address, entry.size, entry.stream, entry.isPrivate, entry.action == Action::Unmap};
    if (entry.action == Action::AddSegment || entry.action == Action::Map)
        remove(range.address, range.end());
    else
        insert(range);
}

Layout LayoutCursor::layoutAt(Index index)
{
    if (index == m_history.end())
        return recordedLayout(m_history);
    for (const auto& entries = m_history.segmentEntries(); m_applied > 0 && entries[m_applied - 1] > index; --m_applied)
        undo(m_history.device().entries[entries[m_applied - 1]]);

    constexpr std::int64_t grain = 512;
    const std::vector<Allocation>& allocations = m_history.allocations();
    std::vector<AllocationId> live = m_history.liveAt(index);
    std::ranges::sort(live, {}, [&allocations](AllocationId id) { return allocations[id].address; });
    Layout layout;
    auto next = live.begin();
    for (const auto& [address, segment] : m_segments) {
        std::vector<Layout::Piece> pieces;
        std::int64_t filled = 0;
        for (; next != live.end() && allocations[*next].address < segment.end(); ++next) {
            const Allocation& allocation = allocations[*next];
            if (allocation.address < address + static_cast<std::uint64_t>(filled))
                continue;
            const auto offset = static_cast<std::int64_t>(allocation.address - address);
            if (offset > filled)
                pieces.push_back({filled, offset - filled});
            filled = std::min(offset + (allocation.size + grain - 1) / grain * grain, segment.size);
            pieces.push_back({offset, filled - offset, *next});
        }
        if (filled < segment.size)
            pieces.push_back({filled, segment.size - filled});
        layout.add(segment, std::move(pieces));
    }
    return layout;
}

} // namespace oplens::snapshot
