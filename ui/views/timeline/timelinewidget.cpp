#include "ui/views/timeline/timelinewidget.h"

#include "core/base/units.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

namespace oplens {

TimelineWidget::TimelineWidget()
{
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    m_scene.laneHeight = fontMetrics().height() + 3;
}

void TimelineWidget::edit(const std::function<void(Scene&)>& change)
{
    change(m_scene);
    m_scene.arrange();
    if (m_frame.pick && (!m_scene.ranks.contains(m_frame.pick->rank) || !m_scene.ranks[m_frame.pick->rank].content))
        select({});
    m_painter.forgetCaches();
    m_frame.viewport.window = m_showsAll ? m_scene.wholeRun() : keptInside(visibleTime(), m_scene.bounds());
    layOut();
}

void TimelineWidget::takeRanks(const std::map<int, Scene::Entry>& loaded)
{
    std::optional<Pick> pick = m_frame.pick;
    if (const auto later = pick ? loaded.find(pick->rank) : loaded.end(); later != loaded.end()) {
        const auto& content = later->second.content;
        const auto slice = content && !pick->isInstant
                             ? content->trace().sameSlice(m_scene.contentOf(pick->rank).trace(), pick->item)
                             : std::nullopt;
        pick = slice ? std::optional(Pick{pick->rank, *slice}) : std::nullopt;
    }
    edit([&](Scene& scene) {
        for (const auto& [rank, entry] : loaded) {
            if (const auto shown = scene.ranks.find(rank); shown != scene.ranks.end())
                shown->second = {entry.content, entry.matches, entry.problem, 0, shown->second.firstBegin};
        }
    });
    if (m_frame.pick && pick != m_frame.pick)
        select(pick);
}

void TimelineWidget::layOut()
{
    m_frame.size = viewport()->size();
    m_frame.fitViewport(fontMetrics());
    const int content = m_scene.rows().empty() ? 0 : m_scene.rows().back().top + m_scene.rows().back().height;
    verticalScrollBar()->setRange(0, std::max(0, content - areas().rows.height()));
    verticalScrollBar()->setPageStep(areas().rows.height());
    verticalScrollBar()->setSingleStep(m_scene.laneHeight);
    viewport()->update();
}

void TimelineWidget::setVisibleTime(Interval time)
{
    constexpr int gesturePauseMs = 400; // Changes closer together than this are undone as one.
    constexpr std::size_t mostUndos = 200;
    time = keptInside(time, m_scene.bounds());
    if (time == visibleTime())
        return;
    if (!m_sinceZoom.isValid() || m_sinceZoom.elapsed() > gesturePauseMs)
        m_earlierZooms.push_back(visibleTime());
    if (m_earlierZooms.size() > mostUndos)
        m_earlierZooms.erase(m_earlierZooms.begin());
    m_sinceZoom.start();
    m_frame.viewport.window = time;
    m_showsAll = time == m_scene.wholeRun();
    viewport()->update();
}

void TimelineWidget::undoZoom()
{
    if (m_earlierZooms.empty())
        return;
    m_sinceZoom.start();
    setVisibleTime(m_earlierZooms.back());
    m_earlierZooms.pop_back();
    m_sinceZoom.invalidate();
}

double TimelineWidget::anchorX() const
{
    const Viewport& view = m_frame.viewport;
    if (m_pointer && m_pointer->x() >= view.left)
        return m_pointer->x();
    const auto selected = selectedTime();
    const Nanos middle = selected ? selected->begin + selected->length() / 2 : 0;
    return selected && view.window.contains(middle) ? view.xOf(middle) : view.left + view.width / 2;
}

void TimelineWidget::zoomBy(double factor)
{
    setVisibleTime(m_frame.viewport.zoomed(factor, anchorX()));
}

void TimelineWidget::panBy(double shareOfWidth)
{
    setVisibleTime(m_frame.viewport.panned(shareOfWidth * m_frame.viewport.width));
}

void TimelineWidget::select(std::optional<Pick> pick)
{
    m_frame.pick = pick;
    m_frame.arrows.clear();
    m_frame.measured.reset();
    viewport()->update();
    emit selectionChanged();
}

void TimelineWidget::reveal(const Pick& pick)
{
    constexpr double smallestWidth = 12;
    select(pick);
    revealBand(pick.rank, m_scene.placeOf(pick).band);
    const Interval time = m_scene.timeOf(pick);
    const Interval window = visibleTime();
    const Nanos middle = time.begin + time.length() / 2;
    if (time.length() > 0 && time.length() < m_frame.viewport.lengthOf(smallestWidth))
        setVisibleTime({middle - 4 * time.length(), middle + 4 * time.length()});
    else if (time.length() > window.length())
        setVisibleTime(withMargin(time));
    else if (time.begin < window.begin || time.end > window.end)
        setVisibleTime({middle - window.length() / 2, middle - window.length() / 2 + window.length()});
    if (!m_scene.rowOf(pick.rank, m_scene.placeOf(pick).band)->isPinned)
        scrollTo(areas().barOf(pick)->toRect());
}

void TimelineWidget::revealBand(int rank, std::size_t band)
{
    if (const Row* row = m_scene.rowOf(rank, band); !row || row->isFolded) {
        m_scene.uncover(rank, band);
        layOut();
    }
    if (const Row* row = m_scene.rowOf(rank, band); !row->isPinned && !areas().rectOf(*row).intersects(areas().rows))
        verticalScrollBar()->setValue(row->top - 2 * m_scene.laneHeight);
}

void TimelineWidget::scrollTo(const QRect& rect)
{
    const QRect shown = areas().rows;
    if (rect.top() < shown.top() || rect.bottom() > shown.bottom())
        verticalScrollBar()->setValue(m_frame.scroll + rect.top() - shown.center().y());
}

void TimelineWidget::setArrows(std::vector<std::pair<SliceId, SliceId>> arrows)
{
    m_frame.arrows = std::move(arrows);
    viewport()->update();
}

void TimelineWidget::setMeasured(std::optional<Interval> time)
{
    m_frame.measured = time;
    m_frame.pick.reset();
    m_frame.arrows.clear();
    viewport()->update();
    emit selectionChanged();
}

void TimelineWidget::setScope(std::optional<Interval> time)
{
    m_frame.scope = time;
    viewport()->update();
}

std::optional<Interval> TimelineWidget::selectedTime() const
{
    return m_frame.measured || !m_frame.pick ? m_frame.measured : m_scene.timeOf(*m_frame.pick);
}

void TimelineWidget::toggleFold(const Row& row)
{
    if (!row.canFold)
        return;
    edit([key = row.key](Scene& scene) {
        if (!scene.arrangement.folded.remove(key))
            scene.arrangement.folded << key;
    });
    emit arrangementChanged();
}

std::optional<TimelineWidget::Hit> TimelineWidget::hitAt(QPoint position) const
{
    const Row* row = areas().rowAt(position);
    if (!row || position.x() < m_frame.viewport.left || (row->kind != Row::Band && row->kind != Row::Steps))
        return std::nullopt;
    const int index =
        std::max(0, position.y() - areas().rectOf(*row).top() - RowPainter::topPadding) / m_scene.laneHeight;
    if (row->kind == Row::Band && index >= (row->isFolded ? 1 : std::ssize(m_scene.bandOf(*row).lanes)))
        return std::nullopt;
    const Lane& lane = row->kind == Row::Steps ? m_scene.contentOf(row->rank).steps : m_scene.bandOf(*row).lanes[index];
    const Viewport view{m_scene.inRank(row->rank, visibleTime()), m_frame.viewport.left, m_frame.viewport.width};
    for (const double reach : {0.0, 4.0}) { // What is right under the pointer, or else a thin bar near it.
        const Interval near{view.timeAt(position.x() - reach) - 1, view.timeAt(position.x() + 1 + reach) + 1};
        std::optional<Bar> best;
        for (const Bar& bar : lane.visible(near, view.lengthOf(0.5))) {
            const bool isNear =
                view.xOf(bar.start) < position.x() + 1 + reach && view.xOf(bar.end) >= position.x() - reach;
            if (isNear && (!best || bar.end - bar.start > best->end - best->start))
                best = bar;
        }
        if (best)
            return Hit{row, *best, lane.touching({view.timeAt(position.x()), view.timeAt(position.x() + 1)}).size()};
    }
    return std::nullopt;
}

std::optional<std::size_t> TimelineWidget::markAt(QPoint position) const
{
    for (std::size_t index = m_scene.marks.size(); areas().marks.contains(position) && index-- > 0;) {
        const Mark& mark = m_scene.marks[index];
        const double left = m_frame.viewport.xOf(mark.time.begin);
        if (position.x() >= left - 3
            && position.x() <= std::max(m_frame.viewport.xOf(mark.time.end),
                                        left + fontMetrics().horizontalAdvance(mark.note) + 10))
            return index;
    }
    return std::nullopt;
}

QString TimelineWidget::toolTipAt(QPoint position) const
{
    if (const auto mark = markAt(position))
        return m_scene.marks[*mark].note + '\n' + tr("Double-click to edit the note");
    const Row* row = areas().rowAt(position);
    if (!row || position.x() < m_frame.viewport.left)
        return row ? row->title : QString();
    if (row->kind == Row::Band && m_scene.bandOf(*row).series) {
        const auto& band = m_scene.bandOf(*row);
        const auto range = band.series->rangeIn(m_scene.inRank(
            row->rank, {m_frame.viewport.timeAt(position.x()), m_frame.viewport.timeAt(position.x() + 1)}));
        return range ? row->title + '\n'
                           + formatCounterValue(range->most,
                                                m_scene.contentOf(row->rank).trace().catalogue().counters[band.source])
                     : QString();
    }
    const auto hit = hitAt(position);
    if (!hit)
        return {};
    const RankScene& content = m_scene.contentOf(row->rank);
    const QString duration = formatDuration(hit->bar.end - hit->bar.start);
    if (row->kind == Row::Steps)
        return tr("Step %1 · %2\nClick to narrow every view to it")
            .arg(content.stepNumbers[hit->bar.item])
            .arg(duration);
    const QString name = toQString(content.trace().text(content.trace().catalogue().labels[hit->bar.label].name));
    return name + (hit->bar.end > hit->bar.start ? '\n' + duration : QString())
         + (hit->barsInPixel > 2 ? '\n'
                                       + tr("The longest of %1 here. Zoom in to see them.")
                                             .arg(formatCount(static_cast<std::int64_t>(hit->barsInPixel)))
                                 : QString());
}

void TimelineWidget::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    m_painter.paint(painter, m_scene, m_frame);
}

void TimelineWidget::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

void TimelineWidget::changeEvent(QEvent* event)
{
    QAbstractScrollArea::changeEvent(event);
    m_painter.forgetCaches();
}

void TimelineWidget::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    m_frame.scroll = verticalScrollBar()->value();
    viewport()->update();
}

bool TimelineWidget::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        showToolTipAt(*help, toolTipAt(help->pos()), viewport());
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event); pinch->gestureType() == Qt::ZoomNativeGesture)
            setVisibleTime(m_frame.viewport.zoomed(std::exp(-pinch->value()), pinch->position().x()));
        return true;
    }
    if (event->type() == QEvent::Leave)
        m_pointer.reset();
    return QAbstractScrollArea::viewportEvent(event);
}

void TimelineWidget::wheelEvent(QWheelEvent* event)
{
    constexpr double zoomPerNotch = 1.4;
    const QPoint pixels = event->pixelDelta().isNull() ? event->angleDelta() * 2 / 3 : event->pixelDelta();
    if (event->modifiers() & Qt::ControlModifier)
        setVisibleTime(m_frame.viewport.zoomed(std::pow(zoomPerNotch, event->angleDelta().y() / -120.0),
                                               std::max(event->position().x(), m_frame.viewport.left)));
    else if ((event->modifiers() & Qt::ShiftModifier) || std::abs(pixels.x()) > std::abs(pixels.y()))
        setVisibleTime(m_frame.viewport.panned(-(pixels.x() != 0 ? pixels.x() : pixels.y())));
    else
        verticalScrollBar()->setValue(m_frame.scroll - pixels.y());
    event->accept();
}

void TimelineWidget::mousePressEvent(QMouseEvent* event)
{
    Drag drag{Drag::Measure, event->pos(), m_frame.viewport, m_frame.scroll};
    if (event->button() == Qt::RightButton || (event->modifiers() & Qt::ShiftModifier))
        drag.kind = Drag::Pan;
    else if (event->button() == Qt::MiddleButton)
        drag.kind = Drag::ZoomTo;
    else if (areas().minimap.contains(event->pos()))
        drag.kind = Drag::Minimap;
    m_drag = drag;
}

void TimelineWidget::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->pos();
    if (!m_drag)
        return;
    const QPoint moved = event->pos() - m_drag->from;
    m_drag->hasMoved |= moved.manhattanLength() > 4;
    if (!m_drag->hasMoved)
        return;
    const auto between = [&](const Viewport& view) {
        const auto timeAt = [&view](int x) {
            return view.timeAt(std::clamp<double>(x, view.left, view.left + view.width));
        };
        return Interval{timeAt(std::min(m_drag->from.x(), event->pos().x())),
                        timeAt(std::max(m_drag->from.x(), event->pos().x()))};
    };
    if (m_drag->kind == Drag::Pan) {
        viewport()->setCursor(Qt::ClosedHandCursor);
        setVisibleTime(m_drag->viewport.panned(-moved.x()));
        verticalScrollBar()->setValue(m_drag->scroll - moved.y());
    } else if (m_drag->kind == Drag::Minimap) { // Dragging the frame moves it, and dragging elsewhere draws a new one.
        const Viewport overview = areas().overview();
        const Interval held = m_drag->viewport.window;
        const bool holdsFrame = held.length() < m_scene.wholeRun().length()
                             && m_drag->from.x() >= overview.xOf(held.begin) - 4
                             && m_drag->from.x() <= overview.xOf(held.end) + 4;
        const Nanos shift = overview.lengthOf(moved.x());
        setVisibleTime(holdsFrame ? Interval{held.begin + shift, held.end + shift} : between(overview));
    } else {
        m_frame.measured = between(m_drag->viewport);
        viewport()->update();
    }
}

void TimelineWidget::mouseReleaseEvent(QMouseEvent* event)
{
    const auto drag = std::exchange(m_drag, std::nullopt);
    viewport()->unsetCursor();
    if (!drag)
        return;
    if (!drag->hasMoved && event->button() == Qt::RightButton)
        emit menuRequested(event->pos());
    else if (!drag->hasMoved && event->button() == Qt::LeftButton)
        click(event->pos());
    else if (drag->hasMoved && drag->kind == Drag::ZoomTo)
        setVisibleTime(*std::exchange(m_frame.measured, std::nullopt));
    else if (drag->hasMoved && drag->kind == Drag::Measure)
        setMeasured(m_frame.measured->length() > 0 ? m_frame.measured : std::nullopt);
}

void TimelineWidget::click(QPoint position)
{
    const Row* row = areas().rowAt(position);
    if (areas().minimap.contains(position))
        return panBy((m_frame.viewport.xOf(areas().overview().timeAt(position.x())) - m_frame.viewport.left)
                         / m_frame.viewport.width
                     - 0.5);
    if (const auto mark = markAt(position))
        return setMeasured(m_scene.marks[*mark].time);
    if (row && (position.x() < m_frame.viewport.left || row->kind == Row::Rank || row->kind == Row::Process))
        return toggleFold(*row);
    const auto hit = hitAt(position);
    if (hit && row->kind == Row::Steps)
        return emit stepClicked(row->rank, m_scene.contentOf(row->rank).stepNumbers[hit->bar.item]);
    select(
        hit ? std::optional(Pick{row->rank, hit->bar.item, m_scene.bandOf(*row).kind == TimelineIndex::Band::Instants})
            : std::nullopt);
}

void TimelineWidget::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto mark = markAt(event->pos()))
        emit markActivated(*mark);
    else if (const auto hit = hitAt(event->pos()); hit && event->button() == Qt::LeftButton)
        setVisibleTime(withMargin(m_scene.onAxis(hit->row->rank, {hit->bar.start, hit->bar.end})));
    else
        mousePressEvent(event);
}

void TimelineWidget::contextMenuEvent(QContextMenuEvent* event)
{
    // The right button opens the menu only on release, since it also pans.
    const auto bar = m_frame.pick ? areas().barOf(*m_frame.pick) : std::nullopt;
    if (event->reason() != QContextMenuEvent::Mouse)
        emit menuRequested(bar ? (bar->toAlignedRect() & areas().rows).center() : event->pos());
}

} // namespace oplens
