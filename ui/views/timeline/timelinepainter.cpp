#include "ui/views/timeline/timelinepainter.h"

#include "core/base/units.h"
#include "ui/kit/charts/chartdata.h"
#include "ui/views/timeline/overlays.h"
#include "ui/views/timeline/rowpainter.h"

namespace oplens {
namespace {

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

} // namespace

void TimelinePainter::paint(QPainter& painter, const Scene& scene, const TimelineFrame& frame)
{
    const TimelineAreas areas(scene, frame);
    const int rowsEnd = scene.rows().empty() ? areas.rows.top() : areas.rectOf(scene.rows().back()).bottom();
    painter.fillRect(areas.minimap.united(areas.marks), theme().surface);
    painter.fillRect(QRect(QPoint(0, rowsEnd), areas.rows.bottomRight()) & areas.rows, theme().surface);
    if (frame.hasMinimap && scene.isLoaded(scene.lead))
        paintMinimap(painter, areas);
    paintRuler(painter, scene, frame.viewport, areas.ruler);
    paintRows(painter, areas, scene.pinnedRows(), areas.pinned);
    paintRows(painter, areas, scene.rows(), areas.rows);
    if (!areas.pinned.isEmpty())
        painter.fillRect(QRect(0, areas.pinned.bottom(), frame.size.width(), 1), theme().faint);
    paintOverlays(painter, areas);
}

void TimelinePainter::paintRows(QPainter& painter, const TimelineAreas& areas, const std::vector<Row>& rows,
                                const QRect& area)
{
    painter.save();
    painter.setClipRect(area);
    auto row = std::ranges::lower_bound(rows, area.top(), {}, [&](const Row& r) { return areas.rectOf(r).bottom(); });
    for (; row != rows.end() && areas.rectOf(*row).top() <= area.bottom(); ++row)
        RowPainter(painter, m_lanes, areas, *row).paint(area);
    painter.restore();
}

void TimelinePainter::paintMinimap(QPainter& painter, const TimelineAreas& areas)
{
    const Scene& scene = areas.scene;
    const RankScene& content = scene.contentOf(scene.lead);
    const Viewport overview = areas.overview();
    painter.setPen(theme().muted);
    painter.drawText(areas.minimap.adjusted(19, 0, 0, 0), Qt::AlignVCenter,
                     Tr::tr("Whole run · %1").arg(formatDuration(scene.span().length())));
    const int lanes = content.strip[1]->bars().empty() ? 1 : 2;
    const int height = (areas.minimap.height() - 8) / lanes;
    for (int lane = 0; lane < lanes; ++lane) {
        m_lanes.begin(painter, {scene.inRank(scene.lead, overview.window), overview.left, overview.width},
                      QRectF(overview.left, 4 + lane * height, overview.width, height));
        m_lanes.plot(*content.strip[lane], [&colors = content.colors()](const Bar& bar) { return colors[bar.label]; });
        m_lanes.paintLine();
    }
    const QRect window = spanning(overview, keptInside(areas.frame.viewport.window, overview.window), areas.minimap);
    for (const QRect& outside : QRegion(spanning(overview, overview.window, areas.minimap)) - window)
        painter.fillRect(outside, translucent(theme().surface, 0.55F));
    painter.setPen(theme().accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(window.adjusted(-1, 1, -1, -2));
}

} // namespace oplens
