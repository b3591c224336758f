#include "ui/views/timeline/timelinepainter.h"

#include "core/base/units.h"
#include "ui/kit/charts/chartdata.h"

#include <QPainterPath>

#include <utility>

namespace oplens {
namespace {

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

void paintRuler(QPainter& painter, const Scene& scene, const Viewport& viewport, const QRect& area)
{
    painter.fillRect(area, theme().surface);
    painter.fillRect(QRect(0, area.bottom(), area.width(), 1), theme().border);
    const Nanos begin = viewport.window.begin - scene.origin();
    const Nanos step = roundStep(viewport.lengthOf(100));
    // Far into a run, ticks count on from one time that is written in full.
    const Nanos coarse = roundStep(viewport.window.length()) * 10;
    const Nanos base = std::abs(begin) / step > 1000 ? begin - begin % coarse : 0;
    painter.setPen(theme().text);
    if (base != 0)
        painter.drawText(area.adjusted(0, 0, static_cast<int>(viewport.left) - area.width() - 6, 0),
                         Qt::AlignRight | Qt::AlignVCenter, formatTime(base, coarse) + " +");
    painter.setPen(theme().muted);
    for (Nanos tick = begin - begin % step; tick <= begin + viewport.window.length(); tick += step) {
        const int x = qRound(viewport.xOf(tick + scene.origin()));
        if (x < viewport.left)
            continue;
        painter.fillRect(QRect(x, area.top() + 4, 1, area.height() - 4), theme().border);
        if (const QString text = formatTime(tick - base, step);
            x + 4 + painter.fontMetrics().horizontalAdvance(text) < area.right())
            painter.drawText(QRect(x + 4, area.top(), 200, area.height()), Qt::AlignVCenter, text);
    }
}

void paintMarks(QPainter& painter, const Scene& scene, const Viewport& viewport, const QRect& strip, const QRect& below)
{
    const QColor color = colorOf(Hue::Communication);
    for (const Mark& mark : scene.marks) {
        const QRect range = spanning(viewport, mark.time, strip.united(below));
        painter.fillRect(QRect(range.left(), range.top(), 1, range.height()), color);
        painter.fillRect(QRect(range.right(), range.top(), 1, range.height()), color);
        const QString note = painter.fontMetrics().elidedText(mark.note.simplified(), Qt::ElideRight, 260);
        QRect flag(range.left(), strip.top() + 1,
                   std::max(range.width(), painter.fontMetrics().horizontalAdvance(note) + 10), strip.height() - 2);
        painter.fillRect(flag, blend(color, Qt::white, 0.55));
        flag.setLeft(std::max(flag.left(), static_cast<int>(viewport.left)) + 5);
        painter.setPen(textOnTint);
        painter.drawText(flag, Qt::AlignVCenter, note);
    }
}

void paintMeasure(QPainter& painter, const Viewport& viewport, Interval time, const QRect& ruler, const QRect& below)
{
    const QRect range = spanning(viewport, time, ruler.united(below));
    painter.fillRect(range & below, translucent(theme().accent, 0.12F));
    painter.fillRect(QRect(range.left(), range.top(), 1, range.height()), theme().accent);
    painter.fillRect(QRect(range.right(), range.top(), 1, range.height()), theme().accent);
    const QString text = formatDuration(time.length());
    QRect label(0, ruler.top() + 1, painter.fontMetrics().horizontalAdvance(text) + 12, ruler.height() - 2);
    label.moveCenter((range & ruler & painter.clipBoundingRect().toRect()).center());
    painter.fillRect(label, theme().accent);
    painter.setPen(theme().onAccent);
    painter.drawText(label, Qt::AlignCenter, text);
}

void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to)
{
    const QPointF start(std::clamp(to.left(), from.left(), from.right()), from.center().y());
    const QPointF end(to.left(), to.top() + 1);
    const double bend = std::clamp(std::abs(end.x() - start.x()) / 2, 24.0, 90.0);
    QPainterPath path(start);
    // A long arrow changes rows at once, and does not run through its neighbours' names.
    const QPointF turned(std::min(end.x(), start.x() + 2 * bend), end.y());
    path.cubicTo(start + QPointF(bend, 0), turned - QPointF(bend, 0), turned);
    path.lineTo(end);
    painter.strokePath(path, QPen(theme().text, 1.3));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().text);
    painter.drawEllipse(start, 2.5, 2.5);
    painter.drawPolygon(QPolygonF({{0, 0}, {-7, -4}, {-7, 4}}).translated(end));
}

void paintPick(QPainter& painter, const TimelineFrame& frame, const TimelineAreas& areas)
{
    painter.setRenderHint(QPainter::Antialiasing);
    if (const auto bar = areas.barOf(*frame.pick)) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(theme().text, 2));
        painter.drawRect(bar->width() < 3 ? bar->adjusted(-2, 0, 2, 0) : *bar);
    }
    for (const auto& [source, target] : frame.arrows) {
        const auto from = areas.barOf({frame.pick->rank, source});
        if (const auto to = areas.barOf({frame.pick->rank, target}); from && to)
            paintArrow(painter, *from, *to);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace

void TimelineFrame::fitViewport(const QFontMetrics& metrics)
{
    viewport.left = std::min(metrics.averageCharWidth() * 29, size.width() / 3);
    viewport.width = std::max(1.0, size.width() - viewport.left);
}

TimelineAreas::TimelineAreas(const Scene& scene, const TimelineFrame& frame)
    : m_scene(scene)
    , m_frame(frame)
{
    int top = 0;
    const auto next = [&](int height) {
        return QRect(0, std::exchange(top, top + height), frame.size.width(), height);
    };
    const auto& pins = scene.pinnedRows();
    minimap = next(frame.hasMinimap ? 2 * scene.laneHeight : 0);
    ruler = next(scene.laneHeight + 4);
    marks = next(scene.marks.empty() ? 0 : scene.laneHeight + 2);
    pinned = next(
        pins.empty() ? 0 : std::min(pins.back().top + pins.back().height + 2, (frame.size.height() - top) * 3 / 5));
    rows = next(frame.size.height() - top);
}

QRect TimelineAreas::rectOf(const Row& row) const
{
    return {0, row.top + (row.isPinned ? pinned.top() : rows.top() - m_frame.scroll), m_frame.size.width(), row.height};
}

const Row* TimelineAreas::rowAt(QPoint position) const
{
    if (!pinned.contains(position) && !rows.contains(position))
        return nullptr;
    const auto& candidates = pinned.contains(position) ? m_scene.pinnedRows() : m_scene.rows();
    const auto row =
        std::ranges::lower_bound(candidates, position.y(), {}, [this](const Row& r) { return rectOf(r).bottom(); });
    return row == candidates.end() ? nullptr : &*row;
}

std::optional<QRectF> TimelineAreas::barOf(const Pick& pick) const
{
    const auto [band, lane, bar] = m_scene.placeOf(pick);
    const Row* row = m_scene.rowOf(pick.rank, band);
    if (!row || std::cmp_greater_equal(lane, m_scene.mostLanes))
        return std::nullopt;
    const Interval time = m_scene.timeOf(pick);
    const double top =
        rectOf(*row).top() + RowPainter::topPadding + (row->isFolded ? 0 : static_cast<int>(lane)) * m_scene.laneHeight;
    return QRectF(QPointF(m_frame.viewport.clampedXOf(time.begin), top),
                  QPointF(m_frame.viewport.clampedXOf(time.end), top + m_scene.laneHeight - 1));
}

Viewport TimelineAreas::overview() const
{
    return {m_scene.wholeRun(), m_frame.viewport.left, m_frame.viewport.width};
}

void TimelinePainter::forgetCaches()
{
    m_rows.forgetTexts();
    m_minimap = {};
}

void TimelinePainter::paint(QPainter& painter, const Scene& scene, const TimelineFrame& frame)
{
    const TimelineAreas areas(scene, frame);
    const Viewport& viewport = frame.viewport;
    const int rowsEnd = scene.rows().empty() ? areas.rows.top() : areas.rectOf(scene.rows().back()).bottom();
    painter.fillRect(areas.marks.united(areas.pinned), theme().surface);
    painter.fillRect(QRect(QPoint(0, rowsEnd), areas.rows.bottomRight()) & areas.rows, theme().surface);
    if (frame.hasMinimap)
        paintMinimap(painter, scene, frame);
    paintRuler(painter, scene, viewport, areas.ruler);
    paintRows(painter, scene, frame, scene.pinnedRows(), areas.pinned);
    paintRows(painter, scene, frame, scene.rows(), areas.rows);
    if (!areas.pinned.isEmpty())
        painter.fillRect(QRect(0, areas.pinned.bottom() - 1, frame.size.width(), 2), theme().faint);

    const QRect lanes(QPoint(static_cast<int>(viewport.left), areas.pinned.top()), areas.rows.bottomRight());
    painter.save();
    painter.setClipRect(QRect(QPoint(lanes.left(), areas.ruler.top()), lanes.bottomRight()));
    if (frame.scope) {
        for (const QRect& outside : QRegion(lanes) - spanning(viewport, *frame.scope, lanes))
            painter.fillRect(outside, translucent(theme().window, 0.55F));
    }
    paintMarks(painter, scene, viewport, areas.marks, lanes);
    if (frame.measured)
        paintMeasure(painter, viewport, *frame.measured, areas.ruler, lanes);
    painter.setClipRect(lanes);
    if (frame.pick)
        paintPick(painter, frame, areas);
    painter.restore();
}

void TimelinePainter::paintRows(QPainter& painter, const Scene& scene, const TimelineFrame& frame,
                                const std::vector<Row>& rows, const QRect& area)
{
    const TimelineAreas areas(scene, frame);
    painter.save();
    painter.setClipRect(area);
    auto row = std::ranges::lower_bound(rows, area.top(), {}, [&](const Row& r) { return areas.rectOf(r).bottom(); });
    for (; row != rows.end() && areas.rectOf(*row).top() <= area.bottom(); ++row)
        m_rows.paint(painter, scene, *row, frame.viewport, areas.rectOf(*row), area);
    painter.restore();
}

void TimelinePainter::paintMinimap(QPainter& painter, const Scene& scene, const TimelineFrame& frame)
{
    constexpr std::size_t mostStrips = 7;
    const TimelineAreas areas(scene, frame);
    const Viewport overview = areas.overview();
    const double ratio = painter.device()->devicePixelRatioF();
    if (m_minimap.size() != areas.minimap.size() * ratio) {
        m_minimap = QImage(areas.minimap.size() * ratio, QImage::Format_RGB32);
        m_minimap.setDevicePixelRatio(ratio);
        m_minimap.fill(theme().surface);
        QPainter picture(&m_minimap);
        picture.setFont(painter.font());
        picture.setPen(theme().muted);
        picture.drawText(areas.minimap.adjusted(19, 0, 0, 0), Qt::AlignVCenter,
                         Tr::tr("Whole run · %1").arg(formatDuration(scene.span().length())));

        // Of each of the busiest tracks, the first lane that has much of its detail.
        const auto sizeOf = [](const Lane& lane) { return lane.bars().size(); };
        std::vector<std::pair<int, const Lane*>> strips;
        for (const Row& row : scene.allBands()) {
            const auto& band = scene.bandOf(row);
            if (band.kind != TimelineIndex::Band::Slices)
                continue;
            const std::size_t most = sizeOf(*std::ranges::max_element(band.lanes, {}, sizeOf));
            strips.emplace_back(row.rank, &*std::ranges::find_if(
                                              band.lanes, [&](const Lane& lane) { return sizeOf(lane) * 4 >= most; }));
        }
        std::ranges::stable_sort(strips, std::greater(), [&](const auto& strip) { return sizeOf(*strip.second); });
        strips.resize(std::min(strips.size(), mostStrips));
        std::erase_if(strips, [&, most = strips.empty() ? 0 : sizeOf(*strips[0].second)](const auto& strip) {
            return sizeOf(*strip.second) * 100 < most;
        });
        const double height =
            (areas.minimap.height() - 8.0) / static_cast<double>(std::max<std::size_t>(strips.size(), 1));
        double top = 4;
        for (const auto& [rank, lane] : strips) {
            m_rows.paintStrip(picture, *lane, scene.contentOf(rank),
                              {scene.inRank(rank, overview.window), overview.left, overview.width},
                              QRectF(overview.left, std::exchange(top, top + height), overview.width, height - 1));
        }
    }
    painter.drawImage(areas.minimap.topLeft(), m_minimap);
    const QRect window =
        spanning(overview, keptInside(frame.viewport.window, overview.window), areas.minimap).adjusted(-1, 1, -1, -2);
    painter.setPen(theme().accent);
    painter.setBrush(translucent(theme().accent, 0.14F));
    painter.drawRect(window);
}

} // namespace oplens
