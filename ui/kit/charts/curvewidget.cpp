#include "ui/kit/charts/curvewidget.h"

#include "core/base/units.h"
#include "ui/kit/charts/chartdata.h"
#include "ui/kit/widgets/labels.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace oplens {
namespace {

using CurvePoints = std::vector<CurveData::Point>;

/// The last point at or before `x`, or else the first.
CurvePoints::const_iterator pointAt(const CurvePoints& points, std::int64_t x)
{
    const auto after = std::ranges::upper_bound(points, x, {}, &CurveData::Point::x);
    return after == points.begin() ? after : after - 1;
}

/// With the one before, whose value holds at its begin.
std::span<const CurveData::Point> pointsIn(const CurvePoints& points, Interval span)
{
    const auto first = pointAt(points, span.begin);
    return {first, std::max(first, std::ranges::upper_bound(points, span.end, {}, &CurveData::Point::x))};
}

QString valueText(const CurveData& data, double value)
{
    if (data.yQuantity != Quantity::Real)
        return displayText(std::llround(value), data.yQuantity);
    if (std::abs(value) >= 1e5)
        return formatMetric(value);
    return value == std::round(value) ? formatCount(std::llround(value)) : formatReal(value);
}

} // namespace

/// Where values lie in a widget of one size.
class CurveWidget::Axes {
public:
    Axes(const CurveWidget& widget, QSize size)
        : m_data(widget.m_data)
        , m_metrics(widget.fontMetrics())
    {
        m_span = widget.m_zoom.value_or(widget.wholeSpan());
        for (const CurveData::Series& series : m_data.series) {
            for (const auto& [x, y] : pointsIn(series.points, m_span)) {
                m_low = std::min(m_low, y);
                m_high = std::max(m_high, y);
            }
        }
        const double line = m_metrics.height();
        m_plot = QRectF({}, size).adjusted(0, line * 1.7, -2, -line - 4);

        m_high = m_high > m_low ? m_high : 1;
        const double least = (m_high - m_low) / std::max(2.0, m_plot.height() / (2.2 * line));
        const double unit = std::pow(10, std::floor(std::log10(least)));
        m_step = m_data.yQuantity == Quantity::Bytes
                   ? std::exp2(std::ceil(std::log2(std::max(least, 1.0))))
                   : unit * static_cast<double>(roundStep(static_cast<std::int64_t>(std::ceil(least / unit))));
        m_high += (m_high - m_low) / 25;
        m_plot.setLeft(m_metrics.horizontalAdvance(m_data.yQuantity == Quantity::Real ? "00,000" : "0000.0 MiB") + 8);
    }

    const QRectF& plot() const { return m_plot; }
    double xOf(std::int64_t x) const
    {
        return m_plot.left()
             + m_plot.width() * static_cast<double>(x - m_span.begin) / static_cast<double>(m_span.length());
    }
    double yOf(double y) const { return m_plot.bottom() - m_plot.height() * (y - m_low) / (m_high - m_low); }
    std::int64_t valueAt(double x) const
    {
        return m_span.begin
             + std::llround(std::clamp((x - m_plot.left()) / m_plot.width(), 0.0, 1.0)
                            * static_cast<double>(m_span.length()));
    }

    void paintGrid(QPainter& painter) const
    {
        const double line = m_metrics.height();
        painter.setPen(theme().muted);
        for (auto tick = static_cast<int>(std::ceil(m_low / m_step)); tick * m_step <= m_high; ++tick) {
            const double y = std::round(yOf(tick * m_step));
            painter.fillRect(QRectF(m_plot.left(), y, m_plot.width(), 1), tick == 0 ? theme().border : theme().hover);
            painter.drawText(QRectF(0, y - line / 2, m_plot.left() - 6, line), Qt::AlignRight | Qt::TextDontClip,
                             valueText(m_data, tick * m_step));
        }
        const std::int64_t step =
            roundStep(m_span.length() / std::max(1, static_cast<int>(m_plot.width() / (7 * line))) + 1);
        const std::int64_t first = m_span.begin - m_data.origin;
        for (std::int64_t tick = first + (step - first % step) % step; tick <= m_span.end - m_data.origin;
             tick += step) {
            const QString text =
                m_data.xQuantity == Quantity::Timestamp ? formatTime(tick, step) : displayText(tick, m_data.xQuantity);
            const double width = m_metrics.horizontalAdvance(text);
            const double left = std::min(xOf(tick + m_data.origin) - width / 2, m_plot.right() - width);
            painter.drawText(QRectF(left, m_plot.bottom() + 4, width, line), Qt::AlignCenter | Qt::TextDontClip, text);
        }
    }

    /// Steps, with at most four corners in a pixel column.
    QPolygonF outline(const CurvePoints& all) const
    {
        const auto points = pointsIn(all, m_span);
        const auto columnOf = [this](const CurveData::Point& point) {
            return std::round(xOf(std::max(point.x, m_span.begin)));
        };
        QPolygonF corners;
        for (auto first = points.begin(); first != points.end();) {
            const double x = columnOf(*first);
            const auto end = std::find_if(first, points.end(), [&](const auto& point) { return columnOf(point) != x; });
            const auto [least, most] = std::ranges::minmax(std::span(first, end), {}, &CurveData::Point::y);
            if (!corners.isEmpty())
                corners << QPointF(x, corners.last().y());
            if (least.y != most.y)
                corners << QPointF(x, yOf(least.y)) << QPointF(x, yOf(most.y));
            corners << QPointF(x, yOf(end[-1].y));
            first = end;
        }
        if (corners.size() == 1 || (!corners.isEmpty() && all.back().x > m_span.end))
            corners << QPointF(m_plot.right(), corners.last().y());
        return corners;
    }

private:
    const CurveData& m_data;
    QFontMetrics m_metrics;
    QRectF m_plot;
    Interval m_span;
    double m_low = 0;
    double m_high = 0;
    double m_step = 1;
};

CurveWidget::CurveWidget(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(110);
}

void CurveWidget::setData(CurveData data)
{
    m_data = std::move(data);
    if (isEmpty() || !m_zoom || m_zoom->end <= wholeSpan().begin || m_zoom->begin >= wholeSpan().end)
        m_zoom.reset();
    update();
}

Interval CurveWidget::wholeSpan() const
{
    std::optional<Interval> span;
    for (const CurveData::Series& series : m_data.series) {
        if (!series.points.empty())
            extend(span, {series.points.front().x, series.points.back().x});
    }
    return span ? Interval{span->begin, std::max(span->end, span->begin + 1)} : Interval{0, 1};
}

void CurveWidget::zoomTo(Interval span)
{
    constexpr std::int64_t shortest = 4;
    const Interval whole = wholeSpan();
    const std::int64_t length = std::min(std::max(span.length(), shortest), whole.length());
    const std::int64_t begin = std::clamp(span.begin, whole.begin, whole.end - length);
    m_zoom = length == whole.length() ? std::nullopt : std::optional(Interval{begin, begin + length});
    update();
}

void CurveWidget::zoomAbout(std::int64_t x, double factor)
{
    const Interval shown = m_zoom.value_or(wholeSpan());
    const auto moved = [&](std::int64_t edge) { return x + std::llround(static_cast<double>(edge - x) * factor); };
    zoomTo({moved(shown.begin), moved(shown.end)});
}

bool CurveWidget::navigate(int key)
{
    const Interval shown = m_zoom.value_or(wholeSpan());
    const std::int64_t centre = m_chosen && shown.contains(*m_chosen) ? *m_chosen : shown.begin + shown.length() / 2;
    const std::int64_t pan = key == Qt::Key_A ? -shown.length() / 4 : shown.length() / 4;
    if (key == Qt::Key_W || key == Qt::Key_Plus || key == Qt::Key_S || key == Qt::Key_Minus)
        zoomAbout(centre, key == Qt::Key_W || key == Qt::Key_Plus ? 0.5 : 2);
    else if (key == Qt::Key_A || key == Qt::Key_D)
        zoomTo({shown.begin + pan, shown.end + pan});
    else if (key == Qt::Key_Escape && m_zoom)
        zoomTo(wholeSpan());
    else
        return false;
    return true;
}

void CurveWidget::setChosen(std::optional<std::int64_t> x)
{
    m_chosen = x;
    update();
}

void CurveWidget::setHighlight(std::optional<Interval> span)
{
    m_highlight = span;
    update();
}

QList<Picture::LegendEntry> CurveWidget::legend() const
{
    if (m_data.series.size() != 1)
        return {};
    return {{m_data.series[0].title, colorOf(m_data.series[0].hue)}};
}

void CurveWidget::paintPicture(QPainter& painter, QSize size) const
{
    const Axes axes(*this, size);
    const QRectF& plot = axes.plot();
    const double line = fontMetrics().height();
    if (m_highlight) {
        const QRectF band(QPointF(axes.xOf(m_highlight->begin), plot.top()),
                          QPointF(axes.xOf(m_highlight->end), plot.bottom()));
        painter.fillRect(band.adjusted(0, 0, 1, 0) & plot, blend(colorOf(Hue::Input), theme().surface, 0.22));
    }
    axes.paintGrid(painter);

    painter.setPen(theme().muted);
    painter.drawText(QRectF(0, 0, size.width(), line), Qt::AlignVCenter, m_data.unit);
    double legend = m_data.unit.isEmpty() ? 1 : fontMetrics().horizontalAdvance(m_data.unit) + 16;
    for (const CurveData::Series& series : m_data.series) {
        const QPolygonF outline = axes.outline(series.points);
        const QColor color = colorOf(series.hue);
        if (&series == &m_data.series.front() && (m_data.series.size() == 1 || m_data.yQuantity == Quantity::Bytes)
            && !outline.isEmpty()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(QColor(color.red(), color.green(), color.blue(), 70));
            painter.drawPolygon(QPolygonF(outline) << QPointF(outline.last().x(), axes.yOf(0))
                                                   << QPointF(outline.first().x(), axes.yOf(0)));
        }
        if (m_data.series.size() > 1) {
            painter.fillRect(QRectF(legend, line / 2 - 4.5, 9, 9), color);
            painter.setPen(theme().muted);
            painter.drawText(QRectF(legend + 14, 0, size.width(), line), Qt::AlignVCenter, series.title);
            legend += fontMetrics().horizontalAdvance(series.title) + 26;
        }
        painter.setPen(
            QPen(color, outline.size() > qRound(plot.width()) ? 1 : 1.5, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(outline);
    }

    for (double row = 0; const auto& [at, label] : m_data.marks) {
        const double x = std::round(axes.xOf(at));
        if (x < plot.left() - 1 || x > plot.right() + 1)
            continue;
        const double textWidth = fontMetrics().horizontalAdvance(label) + 4;
        painter.setPen(QPen(theme().muted, 1, Qt::DashLine));
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
        painter.setPen(theme().text);
        painter.drawText(QRectF(x + textWidth > plot.right() ? x - textWidth : x + 4, plot.bottom() - ++row * line - 2,
                                textWidth, line),
                         Qt::AlignVCenter, label);
    }
    if (m_chosen)
        painter.fillRect(QRectF(std::round(axes.xOf(*m_chosen)) - 1, plot.top(), 2, plot.height())
                             & plot.adjusted(-1, 0, 1, 0),
                         theme().accent);
    if (m_drag) {
        QColor veil = theme().accent;
        veil.setAlpha(40);
        painter.fillRect(
            QRectF(QPointF(m_drag->x1(), plot.top()), QPointF(m_drag->x2(), plot.bottom())).normalized() & plot, veil);
    }
    if (m_zoom) {
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, 0, plot.right(), line), Qt::AlignRight, tr("Zoomed in"));
    }
}

QString CurveWidget::toolTipAt(std::int64_t x) const
{
    const std::int64_t at = pointAt(m_data.series.front().points, x)->x;
    QStringList lines{m_data.describe ? m_data.describe(at) : displayText(at, m_data.xQuantity, m_data.origin)};
    for (const CurveData::Series& series : m_data.series) {
        if (!series.points.empty())
            lines << QString("%1: %2 %3")
                         .arg(series.title, valueText(m_data, pointAt(series.points, x)->y), m_data.unit)
                         .trimmed();
    }
    return lines.join('\n');
}

bool CurveWidget::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || isEmpty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    showToolTipAt(*help, toolTipAt(Axes(*this, size()).valueAt(help->x())), this);
    return true;
}

void CurveWidget::choose(std::int64_t x)
{
    setChosen(x);
    emit chosen(x);
}

void CurveWidget::mousePressEvent(QMouseEvent* event)
{
    if (!isEmpty() && event->button() == Qt::LeftButton)
        m_drag = QLineF(event->position(), event->position());
}

void CurveWidget::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag)
        m_drag->setP2(event->position());
    update();
}

void CurveWidget::mouseReleaseEvent(QMouseEvent* event)
{
    constexpr double shortestDrag = 6;
    const auto drag = std::exchange(m_drag, std::nullopt);
    if (!drag || isEmpty())
        return;
    const Axes axes(*this, size());
    const auto [left, right] = std::minmax({drag->x1(), event->position().x()});
    if (right - left < shortestDrag)
        choose(pointAt(m_data.series.front().points, axes.valueAt(drag->x1()))->x);
    else
        zoomTo({axes.valueAt(left), axes.valueAt(right)});
}

void CurveWidget::wheelEvent(QWheelEvent* event)
{
    if (isEmpty() || !(event->modifiers() & Qt::ControlModifier))
        return event->ignore();
    zoomAbout(Axes(*this, size()).valueAt(event->position().x()), std::pow(0.998, event->angleDelta().y()));
}

void CurveWidget::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    if (m_chosen)
        emit activated(*m_chosen);
}

void CurveWidget::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (m_chosen && (key == Qt::Key_Return || key == Qt::Key_Enter))
        return emit activated(*m_chosen);
    if (!isEmpty() && navigate(key))
        return;
    if (isEmpty() || (key != Qt::Key_Left && key != Qt::Key_Right))
        return event->ignore();
    const CurvePoints& points = m_data.series.front().points;
    if (!m_chosen)
        return choose(points.front().x);
    const auto after = std::ranges::upper_bound(points, *m_chosen, {}, &CurveData::Point::x);
    choose(key == Qt::Key_Left     ? pointAt(points, *m_chosen - 1)->x
           : after == points.end() ? points.back().x
                                   : after->x);
}

} // namespace oplens
