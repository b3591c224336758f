#include "ui/views/steps/lanechart.h"

#include "ui/kit/widgets/labels.h"
#include "ui/views/common/cells.h"

#include <QHelpEvent>
#include <QPainter>

namespace oplens {
namespace {

constexpr int laneTitleWidth = 92;

bool isCollective(const TableRow& row)
{
    return row[tables::stepLanes.lane].text().starts_with("stream");
}

QString titleOfBar(const TableRow& row)
{
    const QString name = row.text(tables::stepLanes.name);
    const auto* phase = std::ranges::find_if(tables::stepPhases, [&](const auto& one) { return name == one.name; });
    return (name == "total"                     ? LaneChart::tr("Whole step")
            : phase == tables::stepPhases.end() ? name.section('_', 2)
                                                : Column(phase->host).title)
         + " · " + row.shown(tables::stepLanes.duration);
}

QColor colorOfRow(const TableRow& row)
{
    return colorOf(isCollective(row) ? Hue::Communication : hueNamed(row[tables::stepLanes.name].text()));
}

} // namespace

LaneChart::LaneChart()
{
    setAccessibleName(tr("Phases and collectives of one step"));
}

void LaneChart::setTable(TablePtr lanes)
{
    m_table = std::move(lanes);
    m_lanes.clear();
    m_begin = 0;
    m_end = 1;
    const auto& of = tables::stepLanes;
    for (const TableRow& row : m_table->rows()) {
        m_lanes << row.text(of.lane);
        m_begin = std::min(m_begin, row.integer(of.offset));
        m_end = std::max(m_end, row.integer(of.offset) + row.integer(of.duration));
    }
    m_lanes.removeDuplicates();
    setAccessibleDescription(m_lanes.join(", "));
    setFixedHeight(pictureHeight(width()));
    update();
}

QRectF LaneChart::barOf(const TableRow& row, int chartWidth) const
{
    const auto& of = tables::stepLanes;
    const double scale = (chartWidth - laneTitleWidth) / static_cast<double>(m_end - m_begin);
    const auto lane = static_cast<double>(m_lanes.indexOf(row.text(of.lane)));
    return {laneTitleWidth + (row.real(of.offset) - static_cast<double>(m_begin)) * scale, lane * laneHeight() + 1,
            std::max(1.0, row.real(of.duration) * scale), laneHeight() - 3.0};
}

QList<Picture::LegendEntry> LaneChart::legend() const
{
    QList<LegendEntry> entries;
    for (const TableRow& row : m_table->rows()) {
        if (std::ranges::count(entries, colorOfRow(row), &LegendEntry::color) == 0)
            entries.append({isCollective(row) ? tr("Collectives") : titleOfBar(row), colorOfRow(row)});
    }
    return entries;
}

void LaneChart::paintPicture(QPainter& painter, QSize size) const
{
    // A picture that is too low squeezes its lanes, since none may be left out.
    painter.scale(1, std::min(1.0, static_cast<double>(size.height()) / pictureHeight(size.width())));
    painter.setPen(theme().muted);
    for (int lane = 0; lane < m_lanes.size(); ++lane) {
        const QString title = lane == 0 ? tr("Step")
                            : lane == 1 ? tr("Phases")
                                        : tr("Stream %1").arg(m_lanes[lane].section(' ', 1));
        painter.drawText(QRect(0, lane * laneHeight(), laneTitleWidth - 4, laneHeight()), Qt::AlignVCenter, title);
        painter.fillRect(QRect(laneTitleWidth, lane * laneHeight() + 1, size.width(), laneHeight() - 3),
                         theme().window);
    }
    for (const TableRow& row : m_table->rows()) {
        const QColor color = colorOfRow(row);
        const QRectF bar = barOf(row, size.width());
        painter.fillRect(bar.width() > 3 ? bar.adjusted(0, 0, -1, 0) : bar, color);
        painter.setPen(qGray(color.rgb()) < 130 ? Qt::white : textOnTint);
        if (bar.width() > 40)
            painter.drawText(
                bar.adjusted(5, 0, -3, 0), Qt::AlignVCenter,
                fontMetrics().elidedText(titleOfBar(row), Qt::ElideRight, static_cast<int>(bar.width()) - 8));
    }
}

bool LaneChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    for (const TableRow& row : m_table->rows()) {
        if (barOf(row, width()).adjusted(-2, 0, 2, 0).contains(help->pos()))
            text = tr("%1\nStarts %2 into the step").arg(titleOfBar(row), row.shown(tables::stepLanes.offset));
    }
    showToolTipAt(*help, text, this);
    return true;
}

} // namespace oplens
