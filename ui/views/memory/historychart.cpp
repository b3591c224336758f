#include "ui/views/memory/historychart.h"

#include "core/analysis/analysers/memory/answers.h"
#include "core/base/units.h"
#include "ui/kit/widgets/labels.h"
#include "ui/views/memory/historypainter.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

namespace oplens {

HistoryChart::HistoryChart()
{
    setAccessibleName(tr("Memory over time"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(11 * fontMetrics().height());
}

void HistoryChart::setData(HistoryData data)
{
    if (data.history != m_data.history) {
        m_places = m_bytes = std::nullopt;
        m_moment.reset();
        m_selected.reset();
    }
    m_data = std::move(data);
    m_plot.reset();
    update();
}

void HistoryChart::setPrefersTime(bool prefersTime)
{
    if (prefersTime == m_prefersTime || !m_places) {
        m_prefersTime = prefersTime;
        return update();
    }
    const snapshot::IndexRange shown{axis().indexAt(m_places->begin), axis().indexAt(m_places->end)};
    m_prefersTime = prefersTime;
    showPlaces({axis().placeOf(shown.first), axis().placeOf(shown.last + 1)});
}

void HistoryChart::setMoment(std::optional<snapshot::Index> moment)
{
    m_moment = moment;
    if (moment && m_places && !m_places->contains(axis().placeOf(*moment))) {
        const std::int64_t begin = axis().placeOf(*moment) - m_places->length() / 2;
        showPlaces({begin, begin + m_places->length()});
    }
    update();
}

void HistoryChart::setSelected(std::optional<snapshot::AllocationId> allocation)
{
    m_selected = allocation;
    update();
}

void HistoryChart::showEntries(std::optional<snapshot::IndexRange> entries)
{
    m_bytes.reset();
    if (m_data.history)
        showPlaces(entries ? withMargin({axis().placeOf(entries->first), axis().placeOf(entries->last + 1)})
                           : axis().whole());
}

void HistoryChart::zoomToSelected()
{
    if (!m_data.history || !m_selected)
        return;
    const snapshot::History& history = *m_data.history;
    const snapshot::Allocation& allocation = history.allocations()[*m_selected];
    const snapshot::Index moment = m_moment && allocation.isLiveAt(*m_moment) ? *m_moment : allocation.from;
    std::int64_t below = 0;
    for (const snapshot::AllocationId id : stackedIn(history, {moment, moment})) {
        if (id == m_selected)
            break;
        below += history.allocations()[id].size;
    }
    // Single allocations are drawn only where the window holds few enough entries.
    constexpr snapshot::Index reach = 10'000;
    showPlaces(withMargin({axis().placeOf(std::max(allocation.from, moment - reach)),
                           axis().placeOf(moment + std::min(allocation.freed - std::max(moment, 0), reach))},
                          4));
    m_bytes.reset();
    showBytes({below - 5 * allocation.size, below + 6 * allocation.size});
}

void HistoryChart::showPlaces(Interval places)
{
    const Interval whole = axis().whole();
    const std::int64_t lack = std::max<std::int64_t>(4 * HistoryAxis::entryWidth - places.length(), 0);
    places = keptInside({places.begin - lack / 2, places.end + lack / 2}, whole);
    m_places = places == whole ? std::nullopt : std::optional(places);
    update();
}

void HistoryChart::showBytes(Interval bytes)
{
    constexpr std::int64_t least = 32;
    const auto peak = m_data.history->peakIn(m_data.history->whole());
    const Interval whole{0, std::max({peak.active, peak.reserved, least})};
    bytes = keptInside({bytes.begin, std::max(bytes.end, bytes.begin + least)}, whole);
    m_bytes = bytes == whole ? std::nullopt : std::optional(bytes);
    update();
}

void HistoryChart::zoomAbout(QPointF position, double factor, bool isOfSize)
{
    const QRect area = plot().window.area;
    if (isOfSize)
        showBytes(
            Viewport{plot().bytes, 0, static_cast<double>(area.height())}.zoomed(factor, area.bottom() - position.y()));
    else
        showPlaces(plot().viewport.zoomed(factor, position.x()));
}

const HistoryPlot& HistoryChart::plotFor(QSize size) const
{
    const HistoryPlot::Window window{historyAreaIn(size, fontMetrics(), m_data), m_places.value_or(axis().whole()),
                                     m_bytes, m_selected, axis().isTime()};
    return m_plot && m_plot->window == window ? *m_plot : m_plot.emplace(*m_data.history, window);
}

void HistoryChart::paintPicture(QPainter& painter, QSize size) const
{
    const HistoryPlot& shown = plotFor(size);
    paintHistory(painter, fontMetrics(), m_data, shown, m_moment);
    if (!m_drag)
        return;
    QColor veil = theme().accent;
    veil.setAlpha(50);
    const QRectF area = shown.window.area;
    const QRectF box = QRectF(m_drag->p1(), m_drag->p2()).normalized();
    const bool isOfSize = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
    painter.fillRect((isOfSize ? box : QRectF(box.left(), area.top(), box.width(), area.height())) & area, veil);
}

std::optional<snapshot::AllocationId> HistoryChart::allocationAt(QPointF position) const
{
    const snapshot::Index moment = plot().columnAt(position.x()).index;
    std::int64_t level = plot().levelAt(position.y() + 0.5);
    for (const snapshot::AllocationId id : stackedIn(*m_data.history, {moment, moment})) {
        level -= m_data.history->allocations()[id].size;
        if (level < 0)
            return id;
    }
    return std::nullopt;
}

QString HistoryChart::toolTipAt(QPointF position) const
{
    if (const auto* range = historyRangeAt(position, fontMetrics(), m_data, plot()))
        return titleOfRange(*range) + '\n' + formatDuration(range->time.length());
    if (!plot().window.area.contains(position.toPoint()))
        return {};
    const snapshot::History& history = *m_data.history;
    const snapshot::Index moment = plot().columnAt(position.x()).index;
    const snapshot::Levels levels = history.levelsAt(moment);
    const auto line = [](const QString& title, std::int64_t bytes) {
        return tr("%1: %2").arg(title, formatBytes(bytes));
    };
    QStringList lines;
    if (const auto id = allocationAt(position))
        lines << line(titleOfAllocation(history, *id), history.allocations()[*id].size) << QString();
    const auto time = history.timeOf(moment);
    lines << (time ? formatTime(*time - m_data.origin, 1000) + " · " : QString()) + tr("Entry %1").arg(moment)
          << line(tr("Reserved"), levels.reserved) << line(tr("Active"), levels.active);
    if (levels.allocated != levels.active)
        lines << line(tr("Allocated"), levels.allocated);
    for (std::size_t place = levels.byCategory.size(); place-- > 0;) {
        if (levels.byCategory[place] > 0)
            lines << line(titleOfCategory(nameOf(static_cast<snapshot::Category>(place))), levels.byCategory[place]);
    }
    return lines.join('\n');
}

bool HistoryChart::event(QEvent* event)
{
    const auto* help = event->type() == QEvent::ToolTip && m_data.history ? static_cast<QHelpEvent*>(event) : nullptr;
    if (help)
        showToolTipAt(*help, toolTipAt(help->pos()), this);
    return help || QWidget::event(event);
}

void HistoryChart::choose(snapshot::Index moment, std::optional<snapshot::AllocationId> allocation)
{
    setMoment(moment);
    setSelected(allocation);
    emit chosen(moment, allocation ? static_cast<qint64>(*allocation) : -1);
}

void HistoryChart::chooseNeighbour(int key)
{
    const snapshot::History& history = *m_data.history;
    snapshot::Index moment = m_moment.value_or(m_data.peak);
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        moment = std::clamp(moment + (key == Qt::Key_Left ? -1 : 1), -1, history.end());
        return choose(moment, history.subjectOf(moment));
    }
    const auto stacked = stackedIn(history, {moment, moment});
    if (stacked.empty())
        return;
    const auto place = std::ranges::find(stacked, m_selected.value_or(stacked.back())) - stacked.begin();
    choose(moment,
           stacked[std::clamp<std::ptrdiff_t>(place + (key == Qt::Key_Up ? 1 : -1), 0, std::ssize(stacked) - 1)]);
}

void HistoryChart::mousePressEvent(QMouseEvent* event)
{
    m_grip = event->position();
    if (m_data.history && event->button() == Qt::LeftButton)
        m_drag = QLineF(m_grip, m_grip);
}

void HistoryChart::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - std::exchange(m_grip, event->position());
    if (m_drag) {
        m_drag->setP2(m_grip);
    } else if (m_data.history && event->buttons().testFlag(Qt::MiddleButton)) {
        if (m_bytes)
            showBytes(Viewport{*m_bytes, 0, static_cast<double>(plot().window.area.height())}.panned(moved.y()));
        showPlaces(plot().viewport.panned(-moved.x()));
    }
    update();
}

void HistoryChart::mouseReleaseEvent(QMouseEvent* event)
{
    constexpr double shortestDrag = 6;
    const auto drag = std::exchange(m_drag, std::nullopt);
    if (!drag)
        return;
    const QRectF box = QRectF(drag->p1(), event->position()).normalized();
    const Interval places{plot().viewport.timeAt(box.left()), plot().viewport.timeAt(box.right())};
    const bool isOfSize = event->modifiers().testFlag(Qt::ShiftModifier) && box.height() >= shortestDrag;
    if (isOfSize)
        showBytes({plot().levelAt(box.bottom()), plot().levelAt(box.top())});
    if (box.width() >= shortestDrag)
        showPlaces(places);
    else if (const auto* range = historyRangeAt(drag->p1(), fontMetrics(), m_data, plot()))
        showPlaces(withMargin(axis().extentOf(*range)));
    else if (!isOfSize)
        choose(plot().columnAt(drag->x1()).index, allocationAt(drag->p1()));
}

void HistoryChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_data.history && plot().window.area.contains(event->pos()))
        zoomToSelected();
}

void HistoryChart::wheelEvent(QWheelEvent* event)
{
    if (!m_data.history || !event->modifiers().testFlag(Qt::ControlModifier))
        return event->ignore();
    const QPoint turn = event->angleDelta();
    zoomAbout(event->position(), std::pow(0.998, turn.x() + turn.y()), event->modifiers().testFlag(Qt::ShiftModifier));
}

void HistoryChart::keyPressEvent(QKeyEvent* event)
{
    if (!m_data.history || event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return event->ignore();
    const int key = event->key();
    const QRect area = plot().window.area;
    QPointF centre = area.center();
    if (m_moment && plot().window.places.contains(axis().placeOf(*m_moment)))
        centre.setX(plot().viewport.xOf(axis().placeOf(*m_moment)));
    const bool isShifted = event->modifiers().testFlag(Qt::ShiftModifier);
    if (key == Qt::Key_W || key == Qt::Key_S)
        zoomAbout(centre, key == Qt::Key_W ? 0.5 : 2, isShifted);
    else if (key == Qt::Key_Plus || key == Qt::Key_Minus)
        zoomAbout(centre, key == Qt::Key_Plus ? 0.5 : 2, false);
    else if ((key == Qt::Key_A || key == Qt::Key_D) && isShifted)
        showBytes(Viewport{plot().bytes, 0, 4}.panned(key == Qt::Key_A ? -1 : 1));
    else if (key == Qt::Key_A || key == Qt::Key_D)
        showPlaces(plot().viewport.panned(area.width() * (key == Qt::Key_A ? -0.25 : 0.25)));
    else if (key == Qt::Key_F || key == Qt::Key_Return || key == Qt::Key_Enter)
        zoomToSelected();
    else if (key >= Qt::Key_Left && key <= Qt::Key_Down)
        chooseNeighbour(key);
    else if (key == Qt::Key_Escape && (m_places || m_bytes))
        showEntries(std::nullopt);
    else
        event->ignore();
}

} // namespace oplens
