#include "ui/views/timeline/timelineframe.h"

namespace oplens {

void TimelineFrame::fitViewport(const QFontMetrics& metrics)
{
    viewport.left = std::min(metrics.averageCharWidth() * 33, size.width() / 3);
    viewport.width = std::max(1.0, size.width() - viewport.left);
}

TimelineAreas::TimelineAreas(const Scene& ofScene, const TimelineFrame& ofFrame)
    : scene(ofScene)
    , frame(ofFrame)
{
    int top = 0;
    const auto next = [&](int height) {
        return QRect(0, std::exchange(top, top + height), frame.size.width(), height);
    };
    const auto& pins = scene.pinnedRows();
    minimap = next(frame.hasMinimap ? scene.laneHeight + 2 : 0);
    ruler = next(scene.laneHeight + 2);
    marks = next(scene.marks.empty() ? 0 : scene.laneHeight + 2);
    pinned =
        next(pins.empty() ? 0 : std::min(pins.back().top + pins.back().height, (frame.size.height() - top) * 3 / 5));
    rows = next(frame.size.height() - top);
}

QRect TimelineAreas::rectOf(const Row& row) const
{
    return {0, row.top + (row.isPinned ? pinned.top() : rows.top() - frame.scroll), frame.size.width(), row.height};
}

const Row* TimelineAreas::rowAt(QPoint position) const
{
    if (!pinned.contains(position) && !rows.contains(position))
        return nullptr;
    const auto& candidates = pinned.contains(position) ? scene.pinnedRows() : scene.rows();
    const auto row =
        std::ranges::lower_bound(candidates, position.y(), {}, [this](const Row& r) { return rectOf(r).bottom(); });
    return row == candidates.end() ? nullptr : &*row;
}

std::vector<const Row*> TimelineAreas::rowsBetween(const Row* one, const Row* other) const
{
    std::vector<const Row*> between;
    int endsPassed = (one ? 0 : 1) + (other ? 0 : 1);
    for (const std::vector<Row>* list : {&scene.pinnedRows(), &scene.rows()}) {
        for (auto row = list->begin(); row != list->end() && endsPassed < 2; ++row) {
            endsPassed += (&*row == one ? 1 : 0) + (&*row == other ? 1 : 0);
            if (endsPassed > 0)
                between.push_back(&*row);
        }
    }
    return between;
}

std::optional<TimelineAreas::Hit> TimelineAreas::hitAt(QPoint position) const
{
    const Row* row = rowAt(position);
    if (!row || row->lanes.empty() || position.x() < frame.viewport.left)
        return std::nullopt;
    std::size_t place = row->lanes.size() - 1;
    while (place > 0 && rectOf(*row).top() + scene.extentOf(*row, place).first > position.y())
        --place;
    const Lane& lane = scene.laneOf(*row, row->lanes[place]);
    const Viewport view = viewportOf(row->rank);
    for (const double reach : {0.0, row->kind == Row::Group ? 1.0 : 4.0}) {
        const Interval near{view.timeAt(position.x() - reach) - 1, view.timeAt(position.x() + 1 + reach) + 1};
        std::optional<Bar> best;
        for (const Bar& bar : lane.visible(near, view.lengthOf(0.5))) {
            const bool isNear =
                view.xOf(bar.start) < position.x() + 1 + reach && view.xOf(bar.end) >= position.x() - reach;
            if (isNear && (!best || bar.end - bar.start > best->end - best->start))
                best = bar;
        }
        // A gap that is too thin to see is not what the pointer is on.
        if (best && (row->kind != Row::Group || best->end - best->start >= view.lengthOf(1)))
            return Hit{row, *best, lane.touching({view.timeAt(position.x()), view.timeAt(position.x() + 1)}).size()};
    }
    return std::nullopt;
}

std::optional<Pick> TimelineAreas::pickOf(const Hit& hit) const
{
    const Row& row = *hit.row;
    if (row.kind == Row::Path) {
        const PathOverlay::Piece& piece = scene.path->pieces[hit.bar.item];
        return piece.place ? std::optional(Pick{piece.rank, piece.slice}) : std::nullopt;
    }
    if (row.kind == Row::Rank || (row.kind == Row::Track && scene.itemOf(row).band))
        return Pick{row.rank, hit.bar.item,
                    row.kind == Row::Track && scene.itemOf(row).is(TimelineIndex::Band::Instants)};
    return std::nullopt;
}

Area TimelineAreas::areaOf(const Hit& hit) const
{
    const Area area = scene.areaOver(scene.onAxis(hit.row->rank, {hit.bar.start, hit.bar.end}), {hit.row});
    return hit.row->kind == Row::Group ? scene.withHostIfIdle(area, hit.row->rank) : area;
}

QRectF TimelineAreas::boxIn(const Row& row, int lane, Interval time) const
{
    const auto place = std::min(std::ranges::lower_bound(row.lanes, lane) - row.lanes.begin(),
                                std::max<std::ptrdiff_t>(std::ssize(row.lanes) - 1, 0));
    const auto [top, height] = scene.extentOf(row, static_cast<std::size_t>(place));
    const double left = frame.viewport.clampedXOf(time.begin);
    return {left, static_cast<double>(rectOf(row).top() + top), frame.viewport.clampedXOf(time.end) - left,
            static_cast<double>(height)};
}

std::optional<QRectF> TimelineAreas::barOf(const Pick& pick) const
{
    const auto [band, lane, bar] = scene.placeOf(pick);
    const Row* row = scene.rowOf(Row::Track, pick.rank, band);
    return row ? boxIn(*row, static_cast<int>(lane), scene.timeOf(pick)) : barInRank(pick);
}

std::optional<QRectF> TimelineAreas::barInRank(const Pick& pick) const
{
    const Row* row = scene.rowOf(Row::Rank, pick.rank);
    if (!row || pick.isInstant || !scene.isLoaded(pick.rank))
        return std::nullopt;
    const RankScene& content = scene.contentOf(pick.rank);
    const auto lane = content.laneInStrip(pick.item);
    return lane ? std::optional(boxIn(*row, *lane, scene.timeOf(pick))) : std::nullopt;
}

Viewport TimelineAreas::viewportOf(int rank) const
{
    return {scene.inRank(rank, frame.viewport.window), frame.viewport.left, frame.viewport.width};
}

Viewport TimelineAreas::overview() const
{
    return {scene.wholeRun(), frame.viewport.left, frame.viewport.width};
}

} // namespace oplens
