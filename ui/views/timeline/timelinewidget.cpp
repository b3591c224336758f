#include "ui/views/timeline/timelinewidget.h"

#include "core/timeline/slicefacts.h"
#include "ui/kit/widgets/labels.h"
#include "ui/views/timeline/tooltips.h"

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
    m_scene.laneHeight = fontMetrics().height() + 2;
}

void TimelineWidget::edit(const std::function<void(Scene&)>& change)
{
    const int lead = m_scene.lead;
    const auto offset = m_scene.isLoaded(lead) ? std::optional(m_scene.ranks[lead].offset) : std::nullopt;
    change(m_scene);
    if (m_scene.path && m_scene.path->rank != m_scene.lead)
        m_scene.path.reset();
    m_scene.arrange();
    // Where the lead's clock is set anew, the view moves with it.
    if (const Nanos shift = offset && m_scene.isLoaded(lead) ? m_scene.ranks[lead].offset - *offset : 0; shift != 0) {
        for (Interval* time : {&m_frame.viewport.window, m_frame.area ? &m_frame.area->time : nullptr,
                               m_frame.scope ? &*m_frame.scope : nullptr}) {
            if (time)
                *time = {time->begin + shift, time->end + shift};
        }
    }
    m_painter.forgetCaches();
    m_frame.viewport.window = m_showsAll ? m_scene.wholeRun() : keptInside(visibleTime(), m_scene.bounds());
    if (m_frame.pick && !m_scene.isLoaded(m_frame.pick->rank))
        select({});
    layOut();
    emit sceneChanged();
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
    const bool isMoved = std::exchange(m_frame.pick, pick) != pick;
    edit([&](Scene& scene) {
        for (const auto& [rank, entry] : loaded) {
            const auto shown = scene.ranks.find(rank);
            if (shown == scene.ranks.end())
                continue;
            // These two point at slices of the snapshot before.
            if (shown->second.content && (!entry.content || shown->second.content->rank != entry.content->rank)) {
                scene.path.reset();
                scene.pairedCalls.reset();
            }
            shown->second = {entry.content, entry.matches, entry.problem, false, 0, shown->second.firstBegin};
        }
    });
    if (isMoved)
        select(pick);
}

void TimelineWidget::layOut()
{
    m_frame.size = viewport()->size();
    m_frame.fitViewport(fontMetrics());
    // Rows grow and shrink with what is in view, and the one at the top stays where it is.
    const Row* anchor = m_frame.scroll > 0 && !m_drag ? areas().rowAt(areas().rows.topLeft()) : nullptr;
    const int into = anchor ? m_frame.scroll - anchor->top : 0;
    m_scene.roomForRanks = window()->height() * 11 / 20;
    Viewport fitted = m_frame.viewport;
    if (m_drag && m_drag->kind == Drag::Pan) // Nothing shrinks under the hand.
        fitted.window = {std::min(fitted.window.begin, m_drag->viewport.window.begin),
                         std::max(fitted.window.end, m_drag->viewport.window.end)};
    m_scene.fit(fitted);

    const int content = m_scene.rows().empty() ? 0 : m_scene.rows().back().top + m_scene.rows().back().height;
    verticalScrollBar()->setRange(0, std::max(0, content - areas().rows.height()));
    verticalScrollBar()->setPageStep(areas().rows.height());
    verticalScrollBar()->setSingleStep(m_scene.laneHeight);
    if (anchor)
        verticalScrollBar()->setValue(anchor->top + std::min(into, anchor->height - 1));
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
    layOut();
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
    m_frame.area.reset();
    viewport()->update();
    emit selectionChanged();
}

void TimelineWidget::selectArea(const Area& area)
{
    m_frame.area = area;
    m_frame.pick.reset();
    m_frame.arrows.clear();
    viewport()->update();
    emit selectionChanged();
}

void TimelineWidget::reveal(const Pick& wanted)
{
    const Pick pick =
        wanted.isInstant ? wanted : Pick{wanted.rank, drawnSlice(m_scene.contentOf(wanted.rank).trace(), wanted.item)};
    bringIntoView(m_scene.timeOf(pick));
    // From one rank's row to another's, the tracks stay as they are.
    const Row* current = currentRow();
    if (current && current->kind == Row::Rank && areas().barInRank(pick))
        setCurrentRow(*m_scene.rowOf(Row::Rank, pick.rank));
    else
        revealTrack(pick.rank, m_scene.placeOf(pick).band);
    select(pick);
    keepSelectionInSight();
}

void TimelineWidget::revealArea(const Area& area)
{
    bringIntoView(area.time);
    const auto isOwn = [&](const Row& row) { return row.kind != Row::Rank && area.rows.contains(row.key); };
    if (const auto first = std::ranges::find_if(m_scene.rows(), isOwn); first != m_scene.rows().end())
        setCurrentRow(*first);
    selectArea(area);
}

void TimelineWidget::bringIntoView(Interval time)
{
    constexpr double smallestWidth = 12;
    const Interval window = visibleTime();
    const Nanos middle = time.begin + time.length() / 2;
    if (time.length() > 0 && time.length() < m_frame.viewport.lengthOf(smallestWidth))
        setVisibleTime({middle - 4 * time.length(), middle + 4 * time.length()});
    else if (time.length() > window.length())
        setVisibleTime(withMargin(time));
    else if (time.begin < window.begin || time.end > window.end)
        setVisibleTime({middle - window.length() / 2, middle - window.length() / 2 + window.length()});
}

void TimelineWidget::revealTrack(int rank, std::size_t item)
{
    if (const Row* row = m_scene.rowOf(Row::Track, rank, item); !row || row->isFolded)
        edit([&](Scene& scene) { scene.uncover(rank, item); });
    setCurrentRow(*m_scene.rowOf(Row::Track, rank, item));
}

void TimelineWidget::setCurrentRow(const Row& row)
{
    m_frame.currentRow = row.key;
    // A tall row that is partly in sight stays where it is.
    if (QRect rect = areas().rectOf(row); !row.isPinned && (rect & areas().rows).height() < 2 * m_scene.laneHeight) {
        rect.setHeight(std::min(rect.height(), areas().rows.height() / 2));
        scrollTo(rect);
    }
    viewport()->update();
}

void TimelineWidget::keepSelectionInSight()
{
    const Row* row = currentRow();
    if (!row || row->isPinned || !selectedTime())
        return;
    const auto bar = !m_frame.pick          ? std::nullopt
                   : row->kind == Row::Rank ? areas().barInRank(*m_frame.pick)
                                            : areas().barOf(*m_frame.pick);
    if (bar)
        scrollTo(bar->toAlignedRect().adjusted(0, -m_scene.laneHeight, 0, m_scene.laneHeight));
    else
        setCurrentRow(*row);
}

void TimelineWidget::scrollToRank(int rank)
{
    QRect group;
    for (const Row& row : m_scene.rows()) {
        if (row.kind == Row::Group && !group.isNull())
            break;
        if (row.rank == rank && (row.kind == Row::Group || row.kind == Row::Track))
            group |= areas().rectOf(row);
    }
    if (!group.isNull())
        scrollTo(group);
}

void TimelineWidget::scrollTo(const QRect& rect)
{
    const QRect shown = areas().rows;
    verticalScrollBar()->setValue(m_frame.scroll
                                  + std::min(rect.top() - shown.top(), std::max(rect.bottom() - shown.bottom(), 0)));
}

void TimelineWidget::setArrows(std::vector<std::pair<SliceId, SliceId>> arrows)
{
    m_frame.arrows = std::move(arrows);
    viewport()->update();
}

void TimelineWidget::setScope(std::optional<Interval> time)
{
    m_frame.scope = time;
    viewport()->update();
}

std::optional<Interval> TimelineWidget::selectedTime() const
{
    if (m_frame.area)
        return m_frame.area->time;
    return m_frame.pick ? std::optional(m_scene.timeOf(*m_frame.pick)) : std::nullopt;
}

void TimelineWidget::toggleFold(const Row& row)
{
    if (!row.canFold)
        return;
    const Row toggled = row;
    edit([&toggled](Scene& scene) { scene.arrangement.setFolded(toggled.key, !toggled.isFolded); });
    if (toggled.kind == Row::Rank && toggled.isFolded)
        scrollToRank(toggled.rank);
    emit arrangementChanged();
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
    return describePlace(areas(), position);
}

void TimelineWidget::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    m_painter.paint(painter, m_scene, m_frame);
}

void TimelineWidget::resizeEvent(QResizeEvent* event)
{
    layOut();
    if (event->size().height() < event->oldSize().height()) // As when the panel about the selection opens.
        keepSelectionInSight();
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
    const Row* row = areas().rowAt(event->pos());
    Drag drag{Drag::Select, event->pos(), m_frame.viewport, m_frame.scroll, row ? row->key : QString()};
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
        dragArea(event->pos(), between(m_drag->viewport));
    }
}

void TimelineWidget::dragArea(QPoint position, Interval time)
{
    const TimelineAreas all = areas();
    const auto rowNear = [&](int y) {
        const Row* row = all.rowAt({0, std::min(y, all.rows.bottom())});
        return row || y < all.rows.top() || m_scene.rows().empty() ? row : &m_scene.rows().back();
    };
    const Row* from = m_drag->row.isEmpty() ? rowNear(m_drag->from.y()) : m_scene.rowOf(m_drag->row);
    m_frame.area = m_scene.areaOver(time, all.rowsBetween(from, rowNear(position.y())));
    m_frame.pick.reset();
    viewport()->update();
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
    else if (drag->kind == Drag::Pan)
        layOut();
    if (!drag->hasMoved || (drag->kind != Drag::ZoomTo && drag->kind != Drag::Select) || !m_frame.area)
        return;
    const Area area = *m_frame.area;
    m_frame.currentRow = drag->row;
    if (drag->kind == Drag::ZoomTo)
        setVisibleTime(area.time);
    if (drag->kind == Drag::Select && area.time.length() > 0)
        selectArea(area);
    else
        select({});
}

void TimelineWidget::click(QPoint position)
{
    const Row* row = areas().rowAt(position);
    if (areas().minimap.contains(position))
        return panBy((m_frame.viewport.xOf(areas().overview().timeAt(position.x())) - m_frame.viewport.left)
                         / m_frame.viewport.width
                     - 0.5);
    if (const auto mark = markAt(position))
        return selectArea(m_scene.usualArea(m_scene.marks[*mark].time, m_scene.lead));
    m_frame.currentRow = row ? row->key : QString();
    const bool isBareHeading = row && (row->kind == Row::Ranks || (row->kind == Row::Group && !m_scene.deviceOf(*row)));
    if (row && (position.x() < m_frame.viewport.left || isBareHeading || !m_scene.isLoaded(row->rank))) {
        viewport()->update();
        return toggleFold(*row);
    }
    const auto hit = areas().hitAt(position);
    if (!hit)
        return select({});
    if (row->kind == Row::Steps && row->rank != Scene::baseline)
        return emit stepClicked(row->rank, m_scene.contentOf(row->rank).numberOfStep(hit->bar.item));
    if (const auto pick = areas().pickOf(*hit))
        return select(pick);
    selectArea(areas().areaOf(*hit));
}

void TimelineWidget::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto mark = markAt(event->pos()))
        emit markActivated(*mark);
    else if (const auto hit = areas().hitAt(event->pos()); hit && event->button() == Qt::LeftButton)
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
