#include "ui/views/timeline/navigator.h"

#include "core/timeline/slicefacts.h"

#include <numeric>

namespace oplens {

void Navigator::showStep(std::size_t step)
{
    m_canvas.setVisibleTime(
        withMargin(m_scene.onAxis(m_scene.lead, m_scene.contentOf(m_scene.lead).timeOfStep(step)), 40));
}

void Navigator::showTypicalStep()
{
    if (const auto step = m_scene.isLoaded(m_scene.lead) ? m_scene.contentOf(m_scene.lead).typicalStep() : std::nullopt)
        showStep(*step);
}

void Navigator::showNextStep(int direction)
{
    if (!m_scene.isLoaded(m_scene.lead))
        return;
    const RankScene& content = m_scene.contentOf(m_scene.lead);
    const Interval window = m_scene.inRank(m_scene.lead, m_canvas.visibleTime());
    const auto step = content.stepNear(window.begin + window.length() / 2);
    if (const std::size_t next = step.value_or(0) + static_cast<std::size_t>(direction);
        next < content.steps.bars().size())
        showStep(next);
}

void Navigator::focusSelection()
{
    const auto time = m_canvas.selectedTime();
    if (!time)
        return;
    const Interval window = m_canvas.visibleTime();
    const Nanos begin = time->begin + time->length() / 2 - window.length() / 2;
    const Interval centred = keptInside({begin, begin + window.length()}, m_scene.bounds());
    m_canvas.setVisibleTime(centred == window ? withMargin(*time) : centred);
}

void Navigator::moveRow(int direction, bool widens)
{
    if (m_scene.rows().empty())
        return;
    const auto rows = m_canvas.areas().rowsBetween(&m_scene.rows().back(), nullptr);
    const auto current = std::ranges::find(rows, m_canvas.currentRow()) - rows.begin();
    const Row& next = current == std::ssize(rows)
                        ? m_scene.rows().front()
                        : *rows[std::clamp<std::ptrdiff_t>(current + direction, 0, std::ssize(rows) - 1)];
    m_canvas.setCurrentRow(next);
    if (const auto time = m_canvas.selectedTime(); widens && time && current < std::ssize(rows)) {
        Area area = m_scene.areaOver(*time, {rows[current], &next});
        area.rows |= m_canvas.frame().area.value_or(area).rows;
        m_canvas.selectArea(area);
    }
}

void Navigator::selectBar(const Row& row, const Bar& bar)
{
    const TimelineAreas areas = m_canvas.areas();
    const auto pick = areas.pickOf({&row, bar});
    if (pick && row.kind != Row::Path)
        return m_canvas.reveal(*pick);
    // The path stays the current row, so that it can be walked along.
    const Area area = areas.areaOf({&row, bar});
    m_walked = area.time;
    m_canvas.bringIntoView(area.time);
    pick ? m_canvas.select(pick) : m_canvas.selectArea(area);
}

void Navigator::selectNeighbour(int direction)
{
    const auto& pick = m_canvas.frame().pick;
    const Row* row = m_canvas.currentRow();
    if (pick) {
        const auto [band, lane, bar] = m_scene.placeOf(*pick);
        const auto bars = m_scene.contentOf(pick->rank).outline.items[band].lanes[lane].bars();
        if (!row || row == m_scene.rowOf(Row::Track, pick->rank, band)) {
            if (const std::size_t next = bar + static_cast<std::size_t>(direction); next < bars.size())
                m_canvas.reveal({pick->rank, bars[next].item, pick->isInstant});
            return;
        }
    }
    if (!row || row->lanes.empty())
        return;
    // A rank's row is stepped through by its collectives, if it has any.
    const auto bars = m_scene.laneOf(*row, row->kind == Row::Rank ? row->lanes.back() : row->lanes.front()).bars();
    const auto selected = m_canvas.selectedTime();
    // A slice may be longer than its piece of the path.
    const bool isOnPath =
        row->kind == Row::Path && selected && selected->begin < m_walked.end && m_walked.begin < selected->end;
    const Interval from = m_scene.inRank(row->rank, isOnPath ? m_walked : selected.value_or(m_canvas.visibleTime()));
    const auto next = direction > 0
                        ? std::ranges::upper_bound(bars, selected ? from.end - 1 : from.begin, {}, &Bar::start)
                        : std::ranges::lower_bound(bars, selected ? from.begin : from.end, {}, &Bar::start);
    if (next != (direction > 0 ? bars.end() : bars.begin()))
        selectBar(*row, direction > 0 ? *next : next[-1]);
}

void Navigator::selectFirstChild()
{
    const auto& pick = m_canvas.frame().pick;
    if (!pick || pick->isInstant)
        return;
    const RankScene& content = m_scene.contentOf(pick->rank);
    const auto [band, lane, bar] = m_scene.placeOf(*pick);
    for (const Lane& below : content.outline.items[band].lanes.subspan(lane + 1)) {
        for (const Bar& child : below.touching(content.trace().interval(pick->item))) {
            if (content.trace().derived<Hierarchy>().parent(child.item) == pick->item)
                return m_canvas.reveal({pick->rank, child.item});
        }
    }
}

void Navigator::selectSameName(int direction)
{
    const auto& pick = m_canvas.frame().pick;
    if (!pick || pick->isInstant)
        return;
    const RankScenePtr content = m_scene.ranks.at(pick->rank).content;
    m_seekJob.start([content, from = pick->item,
                     direction](Task&) { return Result<SliceId>(nextOfSameName(content->trace(), from, direction)); },
                    [this, content, rank = pick->rank](const Result<SliceId>& slice) {
                        if (slice && m_scene.isLoaded(rank) && m_scene.ranks.at(rank).content == content)
                            m_canvas.reveal({rank, *slice});
                    });
}

void Navigator::selectAllInView()
{
    const Row* row = m_canvas.currentRow();
    m_canvas.selectArea(m_scene.areaOver(m_canvas.visibleTime(), row ? std::vector{row} : std::vector<const Row*>()));
}

void Navigator::selectLongestGap()
{
    if (!m_scene.isLoaded(m_scene.lead))
        return;
    const Viewport viewport = m_canvas.areas().viewportOf(m_scene.lead);
    Interval longest;
    for (const DeviceTracks& device : m_scene.contentOf(m_scene.lead).devices) {
        for (const Bar& gap : device.gaps.visible(viewport.window, viewport.lengthOf(1))) {
            if (gap.end - gap.start > longest.length() && viewport.window.contains(std::midpoint(gap.start, gap.end)))
                longest = {gap.start, gap.end};
        }
    }
    if (longest.length() > 0)
        m_canvas.revealArea(m_scene.withHostIfIdle(
            m_scene.usualArea(m_scene.onAxis(m_scene.lead, longest), m_scene.lead), m_scene.lead));
}

std::optional<std::size_t> Navigator::selectNextMatch(int direction)
{
    // Matches of all ranks are in one order: by time on the axis, then by rank, then by id.
    using Order = std::tuple<Nanos, int, SliceId>;
    const auto orderOf = [this](int rank, SliceId slice) {
        return Order(m_scene.timeOf({rank, slice}).begin, rank, slice);
    };
    const auto& pick = m_canvas.frame().pick;
    const Order from = pick && !pick->isInstant
                         ? orderOf(pick->rank, pick->item)
                         : Order(direction > 0 ? m_canvas.visibleTime().begin : m_canvas.visibleTime().end, -1, 0);

    std::vector<Order> onward;
    std::vector<Order> wrapped;
    for (const auto& [id, entry] : m_scene.ranks) {
        if (!entry.matches || entry.matches->slices.empty())
            continue;
        const auto& slices = entry.matches->slices;
        const auto [before, after] = std::ranges::equal_range(slices, from, {}, std::bind_front(orderOf, id));
        if (direction > 0 ? after != slices.end() : before != slices.begin())
            onward.push_back(orderOf(id, direction > 0 ? *after : before[-1]));
        wrapped.push_back(orderOf(id, direction > 0 ? slices.front() : slices.back()));
    }
    const std::vector<Order>& candidates = onward.empty() ? wrapped : onward;
    if (candidates.empty())
        return std::nullopt;
    const Order next = direction > 0 ? std::ranges::min(candidates) : std::ranges::max(candidates);
    std::size_t position = 0;
    for (const auto& [id, entry] : m_scene.ranks) {
        if (entry.matches)
            position += static_cast<std::size_t>(
                std::ranges::lower_bound(entry.matches->slices, next, {}, std::bind_front(orderOf, id))
                - entry.matches->slices.begin());
    }
    m_canvas.reveal({std::get<1>(next), std::get<2>(next)});
    return position;
}

} // namespace oplens
