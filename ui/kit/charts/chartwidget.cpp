#include "ui/kit/charts/chartwidget.h"

#include "core/base/units.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QBarSet>
#include <QChart>
#include <QGraphicsLayout>
#include <QHorizontalStackedBarSeries>
#include <QKeyEvent>
#include <QStackedBarSeries>
#include <QValueAxis>

#include <bit>

namespace oplens {
namespace {

constexpr double narrowestSlot = 4;
constexpr double widestColumn = 64;
constexpr double tallestRow = 30;
constexpr double columnShareOfSlot = 0.8;

void paintMark(QPainter& painter, ChartData::Mark mark, QPointF centre)
{
    constexpr double r = 3.5;
    painter.setPen(QPen(mark == ChartData::Mark::Outlier ? theme().problem : theme().muted, 1.3));
    painter.setBrush(mark == ChartData::Mark::Partial ? QBrush() : QBrush(painter.pen().color()));
    if (mark == ChartData::Mark::Outlier)
        painter.drawPolygon(QPolygonF({centre + QPointF(-r, -r), centre + QPointF(r, -r), centre + QPointF(0, r)}));
    else if (mark == ChartData::Mark::Profiled)
        painter.drawRect(QRectF(centre - QPointF(r - 1, r - 1), centre + QPointF(r - 1, r - 1)));
    else if (mark != ChartData::Mark::None)
        painter.drawEllipse(centre, r - 0.5, r - 0.5);
}

} // namespace

ChartWidget::ChartWidget(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setScene(new QGraphicsScene(this));
    setFrameShape(QFrame::NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(NoViewportUpdate);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumHeight(110);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
}

void ChartWidget::setData(ChartData data)
{
    m_data = std::move(data);
    m_selection.reset();
    QStringList summary;
    for (const ChartData::Bar& bar : std::span(m_data.bars).first(std::min<std::size_t>(m_data.bars.size(), 10)))
        summary << bar.label + ": " + m_data.textOf(bar.total());
    setAccessibleDescription(summary.join("; "));
    rebuild();
}

void ChartWidget::setSelection(std::optional<Range> bars)
{
    m_selection = bars;
    viewport()->update();
}

void ChartWidget::paintPicture(QPainter& painter, QSize size) const
{
    const QRect area({}, size);
    ChartWidget copy({});
    copy.setFont(font());
    copy.m_data = m_data;
    if (isVertical()) // There it shows the scope. In a ranking it is only a cursor.
        copy.m_selection = m_selection;
    copy.layOut(area);
    if (copy.m_slots.empty())
        return;
    copy.addSeries();
    copy.drawBackground(&painter, area);
    copy.scene()->render(&painter, area, area);
    copy.drawForeground(&painter, area);
}

int ChartWidget::pictureHeight(int /*width*/) const
{
    const int rows =
        static_cast<int>(m_data.bars.size()) + (m_data.series.size() > 1 ? 1 : 0) + (m_data.leftOut > 0 ? 1 : 0);
    return m_data.bars.empty() ? 0 : isVertical() ? usualHeight : rows * (fontMetrics().height() + 7);
}

QList<Picture::LegendEntry> ChartWidget::legend() const
{
    QList<LegendEntry> entries;
    if (m_data.series.size() == 1 && !m_data.reference)
        entries.append({m_data.series[0].title, colorOf(m_data.series[0].hue)});
    if (isVertical() && m_selection)
        entries.append({tr("Pale bars are not selected.")});
    return entries;
}

void ChartWidget::layOut(const QRect& area)
{
    setSceneRect(area);

    delete std::exchange(m_chart, nullptr);
    m_slots.clear();
    viewport()->update();
    if (m_data.bars.empty())
        return;

    const double line = fontMetrics().height();
    const std::int64_t tallest =
        std::max<std::int64_t>(std::ranges::max(m_data.bars, {}, &ChartData::Bar::total).total(), 1);
    m_axisBegin =
        isVertical() ? 0 : std::min<std::int64_t>(std::ranges::min(m_data.bars, {}, &ChartData::Bar::total).total(), 0);
    m_plot = sceneRect().adjusted(0, layOutLegend(nullptr), -2, 0);
    if (isVertical()) {
        m_plot.adjust(0, line * 0.8, 0, -line - 4);
        const std::int64_t least = tallest / std::max(2, static_cast<int>(m_plot.height() / (2.2 * line))) + 1;
        m_axisStep = m_data.quantity == Quantity::Bytes || m_data.quantity == Quantity::Gibibytes // Both count bytes.
                       ? static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(least)))
                       : roundStep(least);
        m_axisStep = std::min(m_axisStep, tallest);
        m_axisEnd = tallest + tallest / 25;
        int widestValue = m_data.quantity == Quantity::Duration ? fontMetrics().horizontalAdvance("00.0 ms") : 0;
        for (std::int64_t value = 0; m_data.quantity != Quantity::Duration && value <= m_axisEnd; value += m_axisStep)
            widestValue = std::max(widestValue, fontMetrics().horizontalAdvance(m_data.textOf(value)));
        m_plot.setLeft(widestValue + 8);
    } else {
        m_axisStep = m_axisEnd = tallest;
        int widestLabel = 0;
        for (const ChartData::Bar& bar : m_data.bars)
            widestLabel = std::max(widestLabel, fontMetrics().horizontalAdvance(bar.label));
        m_plot.adjust(std::min(widestLabel + 10.0, m_plot.width() * 0.52), 0,
                      -fontMetrics().horizontalAdvance(m_axisBegin < 0 ? "−000.0 ms" : "000.0 ms"), 0);
    }
    if (m_plot.width() < 20 || m_plot.height() < 20)
        return;
    chooseSlots();
}

void ChartWidget::chooseSlots()
{
    const int count = static_cast<int>(m_data.bars.size());
    if (!isVertical()) { // A ranking shows fewer, and takes a row to say so.
        const int room = static_cast<int>(m_plot.height()) / (fontMetrics().height() + 3);
        const bool isCut = (count > room || m_data.leftOut > 0) && room > 1;
        m_plot.adjust(0, 0, 0, isCut ? -fontMetrics().height() - 3 : 0);
        for (int bar = 0; bar < std::min(count, isCut ? room - 1 : room); ++bar)
            m_slots.push_back({bar, bar, bar});
        m_plot.setHeight(std::min(m_plot.height(), tallestRow * static_cast<double>(m_slots.size())));
        return;
    }
    const int perSlot = static_cast<int>(std::ceil(count * narrowestSlot / m_plot.width()));
    for (int first = 0; first < count; first += perSlot) {
        const auto bars = std::span(m_data.bars).subspan(first, std::min(perSlot, count - first));
        const auto tallest = std::ranges::max_element(bars, {}, &ChartData::Bar::total) - bars.begin();
        m_slots.push_back({first, first + static_cast<int>(bars.size()) - 1, first + static_cast<int>(tallest)});
    }
}

/// Qt Charts makes an item of each part of each bar, which takes too long for a live job's updates.
bool ChartWidget::isCrowded() const
{
    constexpr std::size_t mostItemColumns = 40;
    return isVertical() && m_slots.size() > mostItemColumns;
}

void ChartWidget::paintCrowdedColumns(QPainter& painter) const
{
    for (std::size_t index = 0; index < m_slots.size(); ++index) {
        const QRectF band = slotBand(index);
        const double width = std::min(columnShareOfSlot * band.width(), widestColumn);
        const ChartData::Bar& bar = m_data.bars[m_slots[index].shown];
        std::int64_t below = 0;
        for (std::size_t part = 0; part < m_data.series.size(); ++part) {
            if (bar.values[part] <= 0)
                continue;
            const double bottom = positionOf(below);
            const double top = positionOf(below += bar.values[part]);
            painter.fillRect(QRectF(band.center().x() - width / 2, top, width, bottom - top),
                             colorOf(m_data.series[part].hue));
        }
    }
}

void ChartWidget::addSeries()
{
    if (isCrowded())
        return;
    const auto count = static_cast<double>(m_slots.size());
    QAbstractBarSeries* series =
        isVertical() ? static_cast<QAbstractBarSeries*>(new QStackedBarSeries) : new QHorizontalStackedBarSeries;
    series->setBarWidth(isVertical() ? std::min(columnShareOfSlot, widestColumn * count / m_plot.width()) : 0.62);
    QList<QBarSet*> sets;
    for (std::size_t index = 0; index < m_data.series.size(); ++index) {
        QList<qreal> values;
        for (const Slot& slot : m_slots)
            values << static_cast<double>(std::max(m_data.bars[slot.shown].values[index], m_axisBegin));
        auto* set = new QBarSet(m_data.series[index].title);
        set->append(values); // Before it is attached, when appending is cheap.
        set->setBrush(colorOf(m_data.series[index].hue));
        set->setPen(Qt::NoPen);
        sets << set;
    }
    series->append(sets);

    auto* places = new QValueAxis;
    places->setReverse(!isVertical());
    places->setVisible(false);
    auto* values = new QValueAxis;
    values->setVisible(false);

    m_chart = new QChart;
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->addAxis(places, isVertical() ? Qt::AlignBottom : Qt::AlignLeft);
    m_chart->addAxis(values, isVertical() ? Qt::AlignLeft : Qt::AlignBottom);
    m_chart->addSeries(series);
    series->attachAxis(places);
    series->attachAxis(values);
    places->setRange(-0.5, count - 0.5);
    values->setRange(static_cast<double>(m_axisBegin), static_cast<double>(m_axisEnd));
    m_chart->resize(sceneRect().size());
    m_chart->setPlotArea(m_plot);
    scene()->addItem(m_chart);
    m_chart->layout()->activate();
}

QRectF ChartWidget::slotBand(std::size_t slot) const
{
    const double size = (isVertical() ? m_plot.width() : m_plot.height()) / static_cast<double>(m_slots.size());
    const double offset = size * static_cast<double>(slot);
    return isVertical() ? QRectF(m_plot.left() + offset, m_plot.top(), size, m_plot.height())
                        : QRectF(0, m_plot.top() + offset, sceneRect().width(), size);
}

QRectF ChartWidget::bandOf(int bar) const
{
    const auto slot = std::ranges::lower_bound(m_slots, bar, {}, &Slot::last);
    return slot == m_slots.end() ? QRectF() : slotBand(static_cast<std::size_t>(slot - m_slots.begin()));
}

const ChartWidget::Slot* ChartWidget::slotAt(QPointF position) const
{
    const double share = isVertical() ? (position.x() - m_plot.left()) / m_plot.width()
                                      : (position.y() - m_plot.top()) / m_plot.height();
    return m_slots.empty() || share < 0 || share >= 1
             ? nullptr
             : &m_slots[static_cast<std::size_t>(share * static_cast<double>(m_slots.size()))];
}

double ChartWidget::positionOf(std::int64_t value) const
{
    const double share = (static_cast<double>(value) - static_cast<double>(m_axisBegin))
                       / (static_cast<double>(m_axisEnd) - static_cast<double>(m_axisBegin));
    return isVertical() ? m_plot.bottom() - share * m_plot.height() : m_plot.left() + share * m_plot.width();
}

void ChartWidget::drawBackground(QPainter* painter, const QRectF& rect)
{
    painter->fillRect(rect, theme().surface);
    for (std::int64_t value = 0; isVertical() && !m_slots.empty() && value <= m_axisEnd; value += m_axisStep)
        painter->fillRect(QRectF(m_plot.left(), std::round(positionOf(value)), m_plot.width(), 1),
                          value == 0 ? theme().border : theme().hover);
}

void ChartWidget::drawForeground(QPainter* painter, const QRectF& /*rect*/)
{
    if (m_slots.empty())
        return;
    painter->setFont(font());
    if (isCrowded())
        paintCrowdedColumns(*painter);
    QColor veil = theme().surface;
    veil.setAlphaF(0.62F);
    for (std::size_t slot = 0; m_selection && slot < m_slots.size(); ++slot) {
        const bool isSelected = m_slots[slot].last >= m_selection->first && m_slots[slot].first <= m_selection->second;
        if (isVertical() && !isSelected)
            painter->fillRect(slotBand(slot), veil);
        else if (!isVertical() && isSelected)
            painter->fillRect(slotBand(slot),
                              QColor(theme().accent.red(), theme().accent.green(), theme().accent.blue(), 30));
    }
    painter->setRenderHint(QPainter::Antialiasing);
    layOutLegend(painter);
    if (isVertical())
        paintColumnLabels(*painter);
    else
        paintRowLabels(*painter);
}

/// Without a painter it only measures. Returns the height that the legend takes.
double ChartWidget::layOutLegend(QPainter* painter) const
{
    if (m_data.series.size() < 2 && !m_data.reference)
        return 0;
    const double line = fontMetrics().height();
    QPointF next(1, 0);
    const auto add = [&](const QString& text, auto paintSymbol) {
        const double width = fontMetrics().horizontalAdvance(text) + 14;
        if (next.x() > 1 && next.x() + width > sceneRect().width())
            next = {1, next.y() + line + 2};
        if (painter) {
            paintSymbol(next + QPointF(4.5, line / 2));
            painter->setPen(theme().muted);
            painter->drawText(QRectF(next.x() + 14, next.y(), width, line), Qt::AlignVCenter, text);
        }
        next.rx() += width + 12;
    };
    const auto isUsed = [this](auto test) { return std::ranges::any_of(m_data.bars, test); };
    for (std::size_t index = 0; index < m_data.series.size(); ++index) {
        const ChartData::Series& series = m_data.series[index];
        if (isUsed([index](const ChartData::Bar& bar) {
                return std::abs(bar.values[index]) > std::abs(bar.total()) / 2000;
            }))
            add(series.title,
                [&](QPointF at) { painter->fillRect(QRectF(at.x() - 4.5, at.y() - 4.5, 9, 9), colorOf(series.hue)); });
    }
    using enum ChartData::Mark;
    for (const auto& entry : {std::pair(WarmUp, tr("Warm-up")), std::pair(Outlier, tr("Outlier")),
                              std::pair(Partial, tr("Partial")), std::pair(Profiled, tr("Profiled"))}) {
        if (isUsed([&entry](const ChartData::Bar& bar) { return bar.mark == entry.first; }))
            add(entry.second, [&](QPointF at) { paintMark(*painter, entry.first, at); });
    }
    if (m_data.reference) {
        add(m_data.reference->label, [&](QPointF at) {
            painter->setPen(QPen(theme().text, 1, Qt::DashLine));
            painter->drawLine(at - QPointF(5, 0), at + QPointF(5, 0));
        });
    }
    return next.y() + line + 8;
}

void ChartWidget::paintColumnLabels(QPainter& painter) const
{
    const double line = fontMetrics().height();
    painter.setPen(theme().muted);
    for (std::int64_t value = 0; value <= m_axisEnd; value += m_axisStep)
        painter.drawText(QRectF(0, positionOf(value) - line / 2, m_plot.left() - 6, line),
                         Qt::AlignRight | Qt::TextDontClip,
                         m_data.quantity == Quantity::Duration ? formatTime(value, m_axisStep) : m_data.textOf(value));

    double freeFrom = 0;
    for (std::size_t slot = 0; slot < m_slots.size(); ++slot) {
        const ChartData::Bar& bar = m_data.bars[m_slots[slot].shown];
        const double centre = slotBand(slot).center().x();
        const QString& label = m_data.bars[m_slots[slot].first].label;
        const double half = centre < freeFrom ? 0 : fontMetrics().horizontalAdvance(label) / 2.0;
        if (centre - half >= freeFrom && centre + half <= sceneRect().right()) {
            painter.setPen(theme().muted);
            painter.drawText(QRectF(centre - half, m_plot.bottom() + 4, 2 * half, line),
                             Qt::AlignCenter | Qt::TextDontClip, label);
            freeFrom = centre + half + (m_slots.size() > 30 ? 36 : 12);
        }
        paintMark(painter, bar.mark, {centre, positionOf(bar.total()) - 7});
    }

    if (m_data.reference) {
        const double y = std::round(positionOf(m_data.reference->value)) + 0.5;
        painter.setPen(QPen(theme().text, 1, Qt::DashLine));
        painter.drawLine(QLineF(m_plot.left(), y, m_plot.right(), y));
    }
}

void ChartWidget::paintRowLabels(QPainter& painter) const
{
    for (std::size_t slot = 0; slot < m_slots.size(); ++slot) {
        const ChartData::Bar& bar = m_data.bars[slot];
        QRectF box = slotBand(slot);
        painter.setPen(theme().text);
        painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                         elidedName(fontMetrics(), bar.label, static_cast<int>(m_plot.left()) - 8));
        box.setLeft(positionOf(std::max<std::int64_t>(bar.total(), 0)) + 6);
        painter.setPen(theme().muted);
        painter.drawText(box, Qt::AlignVCenter, m_data.textOf(bar.total()));
    }
    if (m_axisBegin < 0)
        painter.fillRect(QRectF(std::round(positionOf(0)), m_plot.top(), 1, m_plot.height()), theme().faint);
    painter.drawText(QRectF(0, m_plot.bottom(), sceneRect().width(), fontMetrics().height() + 3), Qt::AlignVCenter,
                     cutNote());
}

QString ChartWidget::cutNote() const
{
    const std::size_t all = m_data.bars.size() + m_data.leftOut;
    return isVertical() || m_slots.size() == all
             ? QString()
             : tr("The first %1 of %2").arg(m_slots.size()).arg(formatCount(static_cast<std::int64_t>(all)));
}

void ChartWidget::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    rebuild();
}

void ChartWidget::paintEvent(QPaintEvent* event)
{
    // Not before now: a layout that settles would build the chart several times over.
    if (!m_chart && !m_slots.empty())
        addSeries();
    QGraphicsView::paintEvent(event);
}

void ChartWidget::changeEvent(QEvent* event)
{
    QGraphicsView::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        rebuild();
}

bool ChartWidget::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QGraphicsView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    if (const Slot* slot = slotAt(help->pos())) {
        const auto shown = static_cast<std::size_t>(slot->shown);
        text = m_data.describeBar ? m_data.describeBar(m_data, shown) : m_data.bars[shown].toolTip;
        if (slot->last > slot->first)
            text +=
                '\n' + tr("The largest of %1 to %2").arg(m_data.bars[slot->first].label, m_data.bars[slot->last].label);
    }
    showToolTipAt(*help, text, this);
    return true;
}

void ChartWidget::mousePressEvent(QMouseEvent* event)
{
    const Slot* slot = slotAt(event->position());
    m_isDragging = slot && event->button() == Qt::LeftButton;
    if (!m_isDragging)
        return;
    if (!m_anchor || !m_selection || !(event->modifiers() & Qt::ShiftModifier))
        m_anchor = Range(slot->first, slot->last);
    mouseMoveEvent(event);
}

void ChartWidget::mouseMoveEvent(QMouseEvent* event)
{
    if (const Slot* slot = slotAt(event->position()); slot && m_isDragging)
        setSelection(isVertical()
                         ? Range(std::min(m_anchor->first, slot->first), std::max(m_anchor->second, slot->last))
                         : Range(slot->first, slot->last));
}

void ChartWidget::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (!std::exchange(m_isDragging, false) || !m_selection)
        return;
    const auto [first, last] = *m_selection;
    emit chosen(first, last);
    emit clicked(first);
}

void ChartWidget::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const Slot* slot = slotAt(event->position()))
        emit activated(slot->shown);
}

void ChartWidget::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const int move = key == Qt::Key_Right || key == Qt::Key_Down ? 1
                   : key == Qt::Key_Left || key == Qt::Key_Up    ? -1
                                                                 : 0;
    if (m_selection && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit activated(m_selection->first);
    } else if (move != 0 && !m_slots.empty()) {
        const int bar = std::clamp(!m_selection ? 0
                                   : move > 0   ? m_selection->second + 1
                                                : m_selection->first - 1,
                                   0, m_slots.back().last);
        const bool extends = m_selection && isVertical() && (event->modifiers() & Qt::ShiftModifier);
        setSelection(extends ? Range(std::min(bar, m_selection->first), std::max(bar, m_selection->second))
                             : Range(bar, bar));
        emit chosen(m_selection->first, m_selection->second);
    } else {
        event->ignore();
    }
}

void ChartWidget::wheelEvent(QWheelEvent* event)
{
    event->ignore(); // The page scrolls, not the chart.
}

} // namespace oplens
