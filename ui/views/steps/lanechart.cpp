#include "ui/views/steps/lanechart.h"

#include "core/base/tr.h"
#include "core/base/units.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"

#include <QHelpEvent>
#include <QPainter>

namespace oplens {
namespace {

constexpr int laneTitleWidth = 92;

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
    for (std::size_t row = 0; row < m_table->rowCount(); ++row) {
        m_lanes << toQString(m_table->at(row, u"lane").text());
        const std::int64_t offset = *m_table->at(row, u"offset_ns").integer();
        m_begin = std::min(m_begin, offset);
        m_end = std::max(m_end, offset + *m_table->at(row, u"duration_ns").integer());
    }
    m_lanes.removeDuplicates();
    setAccessibleDescription(m_lanes.join(", "));
    setFixedHeight(pictureHeight(width()));
    update();
}

QRectF LaneChart::barOf(std::size_t row, int chartWidth) const
{
    const double scale = (chartWidth - laneTitleWidth) / static_cast<double>(m_end - m_begin);
    const auto lane = static_cast<double>(m_lanes.indexOf(toQString(m_table->at(row, u"lane").text())));
    return {laneTitleWidth + (*m_table->at(row, u"offset_ns").real() - static_cast<double>(m_begin)) * scale,
            lane * laneHeight() + 1, std::max(1.0, *m_table->at(row, u"duration_ns").real() * scale),
            laneHeight() - 3.0};
}

QString LaneChart::nameOf(std::size_t row) const
{
    const QMap<QString, QString> titles{{"total", tr("Whole step")},
                                        {"iteration_interval", tr("Step interval")},
                                        {"fp", tr("Forward")},
                                        {"fp_and_bp", tr("Forward and backward")},
                                        {"tail", tr("Step tail")}};
    const QString name = toQString(m_table->at(row, u"name").text());
    return titles.value(name, name.section('_', 2));
}

QString LaneChart::titleOf(std::size_t row) const
{
    return nameOf(row) + " · " + formatDuration(*m_table->at(row, u"duration_ns").integer());
}

QColor LaneChart::colorOfRow(std::size_t row) const
{
    return colorOf(isCollective(row) ? Hue::Communication : hueNamed(toQString(m_table->at(row, u"name").text())));
}

QList<Picture::LegendEntry> LaneChart::legend() const
{
    QList<LegendEntry> entries;
    for (std::size_t row = 0; row < m_table->rowCount(); ++row) {
        if (std::ranges::count(entries, colorOfRow(row), &LegendEntry::color) == 0)
            entries.append({isCollective(row) ? tr("Collectives") : titleOf(row), colorOfRow(row)});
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
    for (std::size_t row = 0; m_table && row < m_table->rowCount(); ++row) {
        const QColor color = colorOfRow(row);
        const QRectF bar = barOf(row, size.width());
        painter.fillRect(bar.width() > 3 ? bar.adjusted(0, 0, -1, 0) : bar, color);
        painter.setPen(qGray(color.rgb()) < 130 ? Qt::white : textOnTint);
        if (bar.width() > 40)
            painter.drawText(bar.adjusted(5, 0, -3, 0), Qt::AlignVCenter,
                             fontMetrics().elidedText(titleOf(row), Qt::ElideRight, static_cast<int>(bar.width()) - 8));
    }
}

bool LaneChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !m_table)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    for (std::size_t row = 0; row < m_table->rowCount(); ++row) {
        if (barOf(row, width()).adjusted(-2, 0, 2, 0).contains(help->pos()))
            text = tr("%1\nStarts %2 into the step")
                       .arg(titleOf(row), formatDuration(*m_table->at(row, u"offset_ns").integer()));
    }
    showToolTipAt(*help, text, this);
    return true;
}

} // namespace oplens
