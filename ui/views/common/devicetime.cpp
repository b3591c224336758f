#include "ui/views/common/devicetime.h"

#include "core/analysis/tables/derived.h"
#include "core/analysis/tables/steps.h"
#include "core/base/sentences.h"
#include "ui/views/common/cells.h"

#include <QPainter>

namespace oplens {
namespace {

struct DevicePart {
    Field time;
    Field percent;
    Hue hue;
};
constexpr auto deviceTimeParts = std::to_array<DevicePart>({
    {tables::deviceTime.compute, tables::deviceTotal.computePercent, Hue::Compute},
    {tables::deviceTime.communication, tables::deviceTotal.communicationPercent, Hue::Communication},
    {tables::deviceTime.memory, tables::deviceTotal.memoryPercent, Hue::Memory},
    {tables::deviceTime.idle, tables::deviceTotal.idlePercent, Hue::Idle},
});
constexpr int stripHeight = 12;

} // namespace

ChartData deviceTimeChart(const TablePtr& steps)
{
    ChartData chart;
    Fields described{columns::step};
    for (const TableRow& step : steps->rows())
        chart.bars.push_back({step.shown(columns::step), {}});
    for (const DevicePart& part : deviceTimeParts) {
        addSeries(chart, *steps, part.time, part.hue);
        described << part.time;
    }
    chart.describeBar = [steps, described](const ChartData& /*chart*/, std::size_t bar) {
        return linesOf((*steps)[bar], described);
    };
    return chart;
}

QString deviceTimeBasis(const Table& total, const QString& besides)
{
    const auto count = static_cast<int>(total[0].integer(tables::deviceTotal.count));
    const QString span = total[0].shown(tables::deviceTotal.meanSpan);
    if (!besides.isEmpty())
        return DeviceTimeStrip::tr("Of %1, with %2").arg(span, besides);
    return count == 1 ? DeviceTimeStrip::tr("Of %1 in all").arg(span)
                      : DeviceTimeStrip::tr("Of %1, on %n device(s)", nullptr, count).arg(span);
}

QString deviceTimeSentence(const Table& total)
{
    const auto& of = tables::deviceTotal;
    const TableRow all = total[0];
    return sentencesOf(
        {DeviceTimeStrip::tr("The device computes for %1 of this time, and is idle for %2.")
             .arg(all.shown(of.computePercent), all.shown(of.idlePercent)),
         all.has(of.overlapPercent)
             ? DeviceTimeStrip::tr("Compute hides %1 of the communication.").arg(all.shown(of.overlapPercent))
             : QString(),
         total.note()});
}

DeviceTimeStrip::DeviceTimeStrip()
{
    setAccessibleName(tr("Device time"));
    setFixedHeight(stripHeight + 6 + fontMetrics().height());
}

void DeviceTimeStrip::setTable(const Table& total)
{
    m_parts.clear();
    QStringList texts;
    for (const auto& [time, percent, hue] : deviceTimeParts) {
        if (total[0].real(percent) <= 0)
            continue;
        texts << titleOf(total, percent) + ' ' + total[0].shown(percent);
        m_parts.push_back({texts.last(), hue, total[0].real(percent) / 100});
    }
    setAccessibleDescription(texts.join(", "));
    setToolTip(deviceTimeSentence(total).toHtmlEscaped());
    update();
}

void DeviceTimeStrip::paintPicture(QPainter& painter, QSize size) const
{
    const QFontMetrics metrics = fontMetrics();
    const double middle = stripHeight + 6 + metrics.height() / 2.0;
    double left = 0;
    double textLeft = 0;
    painter.setPen(theme().muted);
    for (const auto& [text, hue, share] : m_parts) {
        painter.fillRect(QRectF(left, 0, share * size.width(), stripHeight), colorOf(hue));
        left += share * size.width();
        painter.fillRect(QRectF(textLeft, middle - 4.5, 9, 9), colorOf(hue));
        painter.drawText(QPointF(textLeft + 14, stripHeight + 6 + metrics.ascent()), text);
        textLeft += metrics.horizontalAdvance(text) + 30;
    }
}

} // namespace oplens
