#include "ui/views/timeline/overlays.h"

#include "core/base/units.h"

#include <QPainter>
#include <QPainterPath>

namespace oplens {
namespace {

void paintMarks(QPainter& painter, const Scene& scene, const Viewport& viewport, const QRect& strip, const QRect& below)
{
    const QColor color = colorOf(Hue::Communication);
    for (const Mark& mark : scene.marks) {
        const QRect range = spanning(viewport, mark.time, strip.united(below));
        painter.fillRect(QRect(range.left(), range.top(), 1, range.height()), color);
        painter.fillRect(QRect(range.right(), range.top(), 1, range.height()), color);
        int end = strip.right();
        for (const Mark& other : scene.marks)
            end =
                other.time.begin > mark.time.begin ? std::min(end, qRound(viewport.clampedXOf(other.time.begin))) : end;
        const QString note = painter.fontMetrics().elidedText(mark.note.simplified(), Qt::ElideRight,
                                                              std::max(end - range.left() - 10, 60));
        QRect flag(range.left(), strip.top() + 1,
                   std::max(range.width(), painter.fontMetrics().horizontalAdvance(note) + 10), strip.height() - 2);
        painter.fillRect(flag, blend(color, Qt::white, 0.55));
        flag.setLeft(std::max(flag.left(), static_cast<int>(viewport.left)) + 5);
        painter.setPen(textOnTint);
        painter.drawText(flag, Qt::AlignVCenter, note);
    }
}

/// The part of the lanes in which a row can be seen.
QRect visiblePartOf(const TimelineAreas& areas, const Row& row)
{
    return areas.rectOf(row) & (row.isPinned ? areas.pinned : areas.rows);
}

void paintArea(QPainter& painter, const TimelineAreas& areas, const Area& area)
{
    const QRect lanes = areas.pinned.united(areas.rows);
    const QRect range = spanning(areas.frame.viewport, area.time, areas.ruler.united(lanes));
    for (const std::vector<Row>* rows : {&areas.scene.pinnedRows(), &areas.scene.rows()}) {
        for (const Row& row : *rows) {
            if (area.rows.contains(row.key))
                painter.fillRect(range & visiblePartOf(areas, row), translucent(theme().accent, 0.2F));
        }
    }
    painter.fillRect(QRect(range.left(), range.top(), 1, range.height()), theme().accent);
    painter.fillRect(QRect(range.right(), range.top(), 1, range.height()), theme().accent);
    const QRect shown = range & areas.ruler & painter.clipBoundingRect().toRect();
    if (shown.isEmpty())
        return;
    const QString text = formatDuration(area.time.length());
    QRect label(0, 0, std::max(painter.fontMetrics().horizontalAdvance(text) + 12, shown.width()), shown.height());
    label.moveCenter(shown.center());
    label.moveLeft(std::max(std::min(label.left(), lanes.right() + 1 - label.width()),
                            static_cast<int>(areas.frame.viewport.left)));
    painter.fillRect(label, theme().accent);
    painter.setPen(theme().onAccent);
    painter.drawText(label, Qt::AlignCenter, text);
}

/// A line under each piece in its track, or else in its rank's row, with thin ones from track to track.
void paintCriticalPath(QPainter& painter, const TimelineAreas& areas)
{
    constexpr int thickness = 3;
    const Scene& scene = areas.scene;
    const Viewport viewport = areas.viewportOf(scene.path->rank);
    std::map<std::tuple<int, std::size_t, std::size_t>, std::optional<int>> levels;
    const auto levelOf = [&](const PathOverlay::Piece& piece) {
        const auto [known, isNew] = levels.try_emplace({piece.rank, piece.place->band, piece.place->lane});
        const Row* rank = isNew ? scene.rowOf(Row::Rank, piece.rank) : nullptr;
        if (const auto bar = isNew ? areas.barOf({piece.rank, piece.slice}) : std::nullopt; bar || rank)
            known->second = bar ? qRound(bar->bottom()) : areas.rectOf(*rank).bottom();
        return known->second;
    };
    QRect line; // Not painted yet, since the next piece may go on with it.
    for (const Bar& bar : scene.path->lane.visible(viewport.window, viewport.lengthOf(2))) {
        const PathOverlay::Piece& piece = scene.path->pieces[bar.item];
        const auto level = piece.place ? levelOf(piece) : std::nullopt;
        if (!level)
            continue;
        const QRect own = spanning(viewport, {bar.start, bar.end}, QRect(0, *level - 1, 0, thickness));
        if (line.top() == own.top() && own.left() <= line.right() + 4) {
            line |= own;
            continue;
        }
        if (!line.isNull()) {
            painter.fillRect(line, theme().text);
            painter.setPen(translucent(theme().text, 0.35F));
            painter.drawLine(line.right(), line.center().y(), own.left(), own.center().y());
        }
        line = own;
    }
    painter.fillRect(line, theme().text);
}

void paintArrow(QPainter& painter, const Viewport& viewport, const QRectF& from, const QRectF& to)
{
    // One that comes from out of sight enters at the edge, in the row that it comes from.
    const QPointF start(
        std::max(std::clamp(to.left(), from.left(), from.right()), std::min(viewport.left - 3, to.left())),
        from.center().y());
    const QPointF end(to.left(), to.center().y());
    const double bend = std::clamp(std::abs(end.x() - start.x()) / 2, 24.0, 400.0);
    QPainterPath path(start);
    path.cubicTo(start + QPointF(bend, 0), end - QPointF(bend, 0), end);
    painter.strokePath(path, QPen(theme().text, 1.3));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().text);
    painter.drawEllipse(start, 2.5, 2.5);
    painter.drawPolygon(QPolygonF({{0, 0}, {-7, -4}, {-7, 4}}).translated(end));
}

void paintOutline(QPainter& painter, const std::optional<QRectF>& bar)
{
    if (!bar)
        return;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().text, 2));
    painter.drawRect(bar->width() < 3 ? bar->adjusted(-2, 0, 2, 0) : *bar);
}

/// The same collective on every rank, and a line at the moment when the last one joins.
void paintPartners(QPainter& painter, const TimelineAreas& areas, std::span<const PairedCalls::Call> calls)
{
    std::optional<QRectF> last;
    QRectF all;
    for (const PairedCalls::Call& call : calls) {
        if (call.slice == noSlice || !areas.scene.isLoaded(call.rank))
            continue;
        const auto bar = areas.barInRank({call.rank, call.slice});
        paintOutline(painter, bar);
        paintOutline(painter, areas.barOf({call.rank, call.slice}));
        all |= bar.value_or(QRectF());
        last = call.isLast ? bar : last;
    }
    if (!last)
        return;
    painter.fillRect(QRectF(last->left() - 1, all.top() - 4, 2, all.height() + 8), theme().problem);
    const QString text = Tr::tr("came last");
    QRectF label(0, 0, painter.fontMetrics().horizontalAdvance(text) + 10, painter.fontMetrics().height());
    label.moveCenter(last->center());
    label.moveRight(last->left() - 3);
    if (label.left() < areas.frame.viewport.left)
        label.moveLeft(last->right() + 3);
    painter.fillRect(label, theme().problem);
    painter.setPen(theme().surface);
    painter.drawText(label, Qt::AlignCenter, text);
}

void paintPick(QPainter& painter, const TimelineAreas& areas, const Pick& pick)
{
    // A row that is scrolled out of sight must not show through the pinned ones.
    const Row* row = areas.scene.rowOf(Row::Track, pick.rank, areas.scene.placeOf(pick).band);
    if (!row || !row->isPinned)
        painter.setClipRect(areas.rows, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOutline(painter, areas.barOf(pick));
    paintOutline(painter, areas.barInRank(pick));
    if (areas.scene.pairedCalls && !pick.isInstant)
        paintPartners(painter, areas, areas.scene.pairedCalls->partnersOf(pick.rank, pick.item));
    for (const auto& [source, target] : areas.frame.arrows) {
        const auto from = areas.barOf({pick.rank, source});
        if (const auto to = areas.barOf({pick.rank, target}); from && to)
            paintArrow(painter, areas.frame.viewport, *from, *to);
    }
}

} // namespace

QColor translucent(QColor color, float alpha)
{
    color.setAlphaF(alpha);
    return color;
}

QRect spanning(const Viewport& viewport, Interval time, const QRect& area)
{
    const int left = qRound(viewport.clampedXOf(time.begin));
    return {left, area.top(), std::max(1, qRound(viewport.clampedXOf(time.end)) - left), area.height()};
}

void paintOverlays(QPainter& painter, const TimelineAreas& areas)
{
    const TimelineFrame& frame = areas.frame;
    const QRect lanes(QPoint(static_cast<int>(frame.viewport.left), areas.pinned.top()), areas.rows.bottomRight());
    painter.save();
    painter.setClipRect(lanes & areas.rows);
    if (areas.scene.rowOf(Row::Path, areas.scene.lead))
        paintCriticalPath(painter, areas);
    painter.setClipRect(QRect(QPoint(lanes.left(), areas.ruler.top()), lanes.bottomRight()));
    if (frame.scope) {
        for (const QRect& outside : QRegion(lanes) - spanning(frame.viewport, *frame.scope, lanes))
            painter.fillRect(outside, translucent(theme().window, 0.55F));
    }
    paintMarks(painter, areas.scene, frame.viewport, areas.marks, lanes);
    if (frame.area)
        paintArea(painter, areas, *frame.area);
    painter.setClipRect(lanes);
    if (frame.pick)
        paintPick(painter, areas, *frame.pick);
    painter.restore();
}

} // namespace oplens
