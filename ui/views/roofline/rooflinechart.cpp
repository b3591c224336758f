#include "ui/views/roofline/rooflinechart.h"

#include "core/analysis/tables/operators.h"
#include "core/base/shapetext.h"
#include "core/base/units.h"
#include "ui/kit/widgets/labels.h"
#include "ui/views/common/cells.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace oplens {
namespace {

/// More would only hide each other, and they are the shortest.
constexpr std::size_t mostRooflinePoints = 2000;
/// Lighter ones would stretch the axes until the points that matter run together.
constexpr double leastWeight = 0.001;

Hue hueOfOperatorClass(std::string_view name)
{
    return name == "matmul"      ? Hue::Compute
         : name == "convolution" ? Hue::Input
         : name == "attention"   ? Hue::Optimizer
                                 : Hue::Other;
}

double radiusOf(const RooflineData::Point& point)
{
    return 3 + 9 * std::sqrt(point.weight);
}

/// The powers of ten that some values span, with a margin.
struct Decades {
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();

    void include(double value)
    {
        constexpr double margin = 0.5;
        low = std::min(low, std::log10(value) - margin);
        high = std::max(high, std::log10(value) + margin);
    }
    int firstTick() const { return static_cast<int>(std::ceil(low)); }
    double shareOf(double value) const { return (std::log10(value) - low) / (high - low); }
};

class RooflineAxes {
public:
    RooflineAxes(const RooflineData& data, const QFontMetrics& metrics, QSize size)
        : m_line(metrics.height())
        , m_plot(QRectF({}, size).adjusted(metrics.horizontalAdvance("0000 M") + 6, m_line * 1.8, -m_line,
                                           -2 * m_line - 6))
    {
        for (const RooflineData::Point& point : data.points) {
            m_x.include(point.intensity);
            m_y.include(point.flopsPerSecond);
        }
        for (const RooflineData::Roof& roof : data.roofs) {
            m_x.include(roof.flopsPerSecond / data.bytesPerSecond);
            m_y.include(roof.flopsPerSecond);
        }
    }

    const QRectF& plot() const { return m_plot; }
    double lowestIntensity() const { return std::pow(10, m_x.low); }
    QPointF place(double intensity, double rate) const
    {
        return {m_plot.left() + m_plot.width() * m_x.shareOf(intensity),
                m_plot.bottom() - m_plot.height() * m_y.shareOf(rate)};
    }

    void paintGrid(QPainter& painter) const
    {
        painter.setPen(theme().muted);
        const int skip = 1 + static_cast<int>((m_y.high - m_y.low) * m_line / std::max(m_plot.height(), 1.0));
        for (int power = m_y.firstTick(); power <= m_y.high; power += skip) {
            const double y = std::round(place(1, std::pow(10, power)).y());
            painter.fillRect(QRectF(m_plot.left(), y, m_plot.width(), 1), theme().hover);
            painter.drawText(QRectF(0, y - m_line / 2, m_plot.left() - 6, m_line), Qt::AlignRight | Qt::TextDontClip,
                             formatMetric(std::pow(10, power)).remove(QRegularExpression("\\.0+\\b")));
        }
        for (int power = m_x.firstTick(); power <= m_x.high; ++power) {
            const double x = std::round(place(std::pow(10, power), 1).x());
            painter.fillRect(QRectF(x, m_plot.top(), 1, m_plot.height()), theme().hover);
            painter.drawText(QRectF(x - 50, m_plot.bottom() + 4, 100, m_line), Qt::AlignCenter,
                             QString::number(std::pow(10, power)));
        }
        painter.drawText(QRectF(0, 0, m_plot.right(), m_line), Qt::AlignLeft, RooflineChart::tr("FLOP/s"));
        painter.drawText(QRectF(m_plot.left(), m_plot.bottom() + 4 + m_line, m_plot.width(), m_line), Qt::AlignCenter,
                         RooflineChart::tr("FLOPs for each byte moved"));
    }

private:
    double m_line;
    QRectF m_plot;
    Decades m_x;
    Decades m_y;
};

void paintRoofs(QPainter& painter, const RooflineData& data, const RooflineAxes& axes)
{
    const double line = painter.fontMetrics().height();
    painter.save();
    painter.setClipRect(axes.plot().adjusted(0, -line, 0, 0), Qt::IntersectClip);
    painter.setPen(QPen(theme().text, 1.5));
    double bottom = axes.plot().bottom();
    for (const auto& [precision, rate] : data.roofs) {
        const QPointF ridge = axes.place(rate / data.bytesPerSecond, rate);
        const QPointF end(axes.plot().right(), ridge.y());
        painter.drawPolyline(
            QPolygonF({axes.place(axes.lowestIntensity(), axes.lowestIntensity() * data.bytesPerSecond), ridge, end}));
        // No point can lie to the left of a ridge.
        bottom = std::min(bottom - line, ridge.y());
        painter.drawText(QRectF(0, bottom - line, ridge.x(), line), Qt::AlignRight,
                         precision + "  " + displayText(rate, Quantity::FlopsPerSecond));
    }
    if (!data.roofs.empty()) { // Along the slope, which all roofs share.
        const QPointF ridge =
            axes.place(data.roofs[0].flopsPerSecond / data.bytesPerSecond, data.roofs[0].flopsPerSecond);
        QLineF slope(axes.place(axes.lowestIntensity(), axes.lowestIntensity() * data.bytesPerSecond), ridge);
        if (QPointF crossing; slope.y1() > axes.plot().bottom()
                              && slope.intersects({axes.plot().bottomLeft(), axes.plot().bottomRight()}, &crossing)
                                     != QLineF::NoIntersection)
            slope.setP1(crossing);
        painter.translate(slope.pointAt(0.08));
        painter.rotate(-slope.angle());
        painter.drawText(QPointF(0, -5),
                         RooflineChart::tr("Memory  %1")
                             .arg(displayText(data.bytesPerSecond, tables::roofs.bytesPerSecond.quantity)));
    }
    painter.restore();
}

/// The costliest points and the chosen one get their names, where those cover nothing else.
void paintPointNames(QPainter& painter, const RooflineData& data, const RooflineAxes& axes,
                     std::optional<std::uint32_t> chosen)
{
    constexpr std::size_t mostNames = 8;
    constexpr int widestName = 190;
    std::vector<RooflineData::Point> named(
        data.points.begin(), data.points.begin() + static_cast<int>(std::min(data.points.size(), mostNames)));
    if (const auto own =
            std::ranges::find(data.points, chosen, [](const auto& point) { return std::optional(point.row); });
        own != data.points.end())
        named.insert(named.begin(), *own);
    std::vector<QRectF> taken;
    for (const RooflineData::Point& point : named) {
        const double radius = radiusOf(point);
        taken.emplace_back(axes.place(point.intensity, point.flopsPerSecond) - QPointF(radius, radius),
                           QSizeF(2 * radius, 2 * radius));
    }
    for (const RooflineData::Roof& roof : data.roofs) {
        const QPointF ridge = axes.place(roof.flopsPerSecond / data.bytesPerSecond, roof.flopsPerSecond);
        taken.emplace_back(ridge, QPointF(axes.plot().right(), ridge.y() + 1));
    }
    painter.setPen(theme().text);
    QSet<std::uint32_t> done;
    for (std::size_t place = 0; place < named.size(); ++place) {
        const QString name =
            elidedName(painter.fontMetrics(), (*data.table)[named[place].row].text(tables::roofline.name), widestName);
        const QRectF dot = taken[place].adjusted(-3, -1, 3, 1);
        const QSizeF size = painter.fontMetrics().size(Qt::TextSingleLine, name);
        const double middle = dot.center().y() - size.height() / 2;
        for (const QPointF corner :
             {QPointF(dot.right(), middle), QPointF(dot.center().x(), dot.bottom()),
              QPointF(dot.left() - size.width(), middle), QPointF(dot.center().x() - size.width(), dot.bottom())}) {
            const QRectF box(corner, size);
            if (done.contains(named[place].row) || !axes.plot().contains(box)
                || std::ranges::any_of(taken, [&box](const QRectF& other) { return other.intersects(box); }))
                continue;
            painter.drawText(box, Qt::TextSingleLine, name);
            taken.push_back(box);
            done << named[place].row;
        }
    }
}

void paintClassLegend(QPainter& painter, const RooflineData& data, double right)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const QList<std::pair<Hue, QString>> entries{{Hue::Other, RooflineChart::tr("Other")},
                                                 {Hue::Optimizer, RooflineChart::tr("Attention")},
                                                 {Hue::Input, RooflineChart::tr("Convolution")},
                                                 {Hue::Compute, RooflineChart::tr("Matrix product")}};
    for (const auto& [hue, title] : entries) {
        if (std::ranges::find(data.points, hue, &RooflineData::Point::hue) == data.points.end())
            continue;
        right -= metrics.horizontalAdvance(title);
        painter.setPen(theme().muted);
        painter.drawText(QPointF(right, metrics.ascent()), title);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(hue));
        painter.drawEllipse(QPointF(right - 9, metrics.height() / 2.0), 4.5, 4.5);
        right -= 28;
    }
}

} // namespace

RooflineData RooflineData::of(const TablePtr& operators, const Table& roofs)
{
    RooflineData data{operators, {}, {}, 0};
    QSet<QString> precisions;
    const auto& of = tables::roofline;
    for (std::uint32_t row = 0; row < operators->rowCount() && data.points.size() < mostRooflinePoints; ++row) {
        const TableRow cells(*operators, row);
        if (cells.real(of.intensity) <= 0 || cells.real(of.flopsPerSecond) <= 0)
            continue;
        if (!data.points.empty()
            && cells.real(of.total) < leastWeight * (*operators)[data.points[0].row].real(of.total)) {
            data.omitsShortest = true;
            break;
        }
        precisions << cells.text(of.precision);
        data.points.push_back({row, cells.real(of.intensity), cells.real(of.flopsPerSecond),
                               cells.real(of.total) / TableRow(*operators, 0).real(of.total),
                               hueOfOperatorClass(cells[of.opClass].text())});
    }
    for (const TableRow& roof : roofs.rows()) {
        // A TPU's one peak serves all precisions.
        if (roofs.rowCount() > 1 && !precisions.contains(roof.text(tables::roofs.precision)))
            continue;
        data.bytesPerSecond = roof.real(tables::roofs.bytesPerSecond);
        if (const auto same =
                std::ranges::find(data.roofs, roof.real(tables::roofs.flopsPerSecond), &Roof::flopsPerSecond);
            same != data.roofs.end())
            same->precision += ", " + roof.text(tables::roofs.precision);
        else
            data.roofs.push_back({roof.text(tables::roofs.precision), roof.real(tables::roofs.flopsPerSecond)});
    }
    std::ranges::sort(data.roofs, {}, &Roof::flopsPerSecond);
    data.omitsShortest |= data.points.size() == mostRooflinePoints;
    return data;
}

RooflineChart::RooflineChart()
{
    setAccessibleName(tr("Roofline"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(150);
}

void RooflineChart::setData(RooflineData data)
{
    m_data = std::move(data);
    setChosenRow(std::nullopt);
}

void RooflineChart::setChosenRow(std::optional<std::uint32_t> row)
{
    m_chosen = row;
    update();
}

QPointF RooflineChart::centreOf(const RooflineData::Point& point) const
{
    return RooflineAxes(m_data, fontMetrics(), size()).place(point.intensity, point.flopsPerSecond);
}

void RooflineChart::paintPicture(QPainter& painter, QSize size) const
{
    if (m_data.points.empty())
        return;
    const RooflineAxes axes(m_data, fontMetrics(), size);
    axes.paintGrid(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRoofs(painter, m_data, axes);
    if (m_data.omitsShortest)
        painter.drawText(QRectF(axes.plot().left(), 0, axes.plot().width(), size.height() - 2),
                         Qt::AlignRight | Qt::AlignBottom,
                         tr("The %1 that take longest").arg(formatCount(std::ssize(m_data.points))));
    paintClassLegend(painter, m_data, axes.plot().right());
    for (const RooflineData::Point& point : m_data.points) {
        QColor color = colorOf(point.hue);
        color.setAlphaF(0.75F);
        painter.setPen(theme().surface);
        painter.setBrush(color);
        painter.drawEllipse(axes.place(point.intensity, point.flopsPerSecond), radiusOf(point), radiusOf(point));
    }
    paintPointNames(painter, m_data, axes, m_chosen);
    for (const RooflineData::Point& point : m_data.points) {
        if (point.row != m_chosen)
            continue;
        painter.setPen(QPen(theme().text, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(axes.place(point.intensity, point.flopsPerSecond), radiusOf(point) + 2,
                            radiusOf(point) + 2);
    }
}

std::optional<std::uint32_t> RooflineChart::rowAt(QPointF position) const
{
    if (m_data.points.empty())
        return std::nullopt;
    const RooflineAxes axes(m_data, fontMetrics(), size());
    std::optional<std::uint32_t> nearest;
    double least = std::numeric_limits<double>::max();
    for (const RooflineData::Point& point : m_data.points) {
        const double distance = QLineF(position, axes.place(point.intensity, point.flopsPerSecond)).length();
        if (distance <= radiusOf(point) + 3 && distance < least) {
            least = distance;
            nearest = point.row;
        }
    }
    return nearest;
}

void RooflineChart::choose(std::optional<std::uint32_t> row)
{
    setChosenRow(row);
    if (row)
        emit chosen(*row);
}

bool RooflineChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Canvas::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    QString text;
    if (const auto row = rowAt(help.pos())) {
        const auto& of = tables::roofline;
        const TableRow cells(*m_data.table, *row);
        text = cells.text(of.name) + '\n' + shapesInShort(cells.text(of.shape)) + '\n'
             + linesOf(cells,
                       {of.total, of.count, of.flopsPerSecond, of.intensity, of.precision, of.roofPercent, of.bound});
    }
    showToolTipAt(help, text, this);
    return true;
}

void RooflineChart::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        choose(rowAt(event->position()));
}

void RooflineChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto row = rowAt(event->position()))
        emit activated(*row);
}

void RooflineChart::keyPressEvent(QKeyEvent* event)
{
    const auto& points = m_data.points;
    const int step = event->key() == Qt::Key_Right || event->key() == Qt::Key_Down ? 1
                   : event->key() == Qt::Key_Left || event->key() == Qt::Key_Up    ? -1
                                                                                   : 0;
    if (step != 0 && !points.empty()) {
        const auto current = std::ranges::find_if(points, [this](const auto& point) { return point.row == m_chosen; });
        const auto place = current == points.end() ? 0 : current - points.begin() + step;
        choose(points[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(points) - 1)].row);
    } else if (m_chosen && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit activated(*m_chosen);
    } else {
        Canvas::keyPressEvent(event);
    }
}

} // namespace oplens
