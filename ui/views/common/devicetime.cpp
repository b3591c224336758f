#include "ui/views/common/devicetime.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"

#include <QPainter>

namespace oplens {
namespace {

const QStringList deviceTimeParts{"compute_ns", "communication_ns", "memory_ns", "idle_ns"};
constexpr int stripHeight = 12;

double sumOfColumn(const Table& table, const QString& column)
{
    double sum = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        sum += Cells(table, row).real(column);
    return sum;
}

} // namespace

ChartData deviceTimeChart(const TablePtr& steps)
{
    ChartData chart;
    chart.bars.resize(steps->rowCount());
    for (std::size_t row = 0; row < steps->rowCount(); ++row)
        chart.bars[row].label = Cells(*steps, row).shown(u"step");
    for (const QString& part : deviceTimeParts) {
        const std::size_t column = *steps->find(part);
        chart.series.push_back({steps->columns()[column].title, hueNamed(part)});
        for (std::size_t row = 0; row < steps->rowCount(); ++row)
            chart.bars[row].values.push_back(steps->at(row, column).integer().value_or(0));
    }
    chart.describeBar = [steps](const ChartData& /*chart*/, std::size_t bar) {
        return Cells(*steps, bar).lines(QStringList{"step"} + deviceTimeParts);
    };
    return chart;
}

double busyPercentOf(const Table& table)
{
    return 100 - 100 * sumOfColumn(table, "idle_ns") / std::max(sumOfColumn(table, "span_ns"), 1.0);
}

QString deviceTimeBasis(const Table& devices, const QString& besides)
{
    const auto count = static_cast<int>(devices.rowCount());
    const QString span = formatDuration(std::llround(sumOfColumn(devices, "span_ns") / count));
    if (!besides.isEmpty())
        return DeviceTimeStrip::tr("Of %1, with %2").arg(span, besides);
    return count == 1 ? DeviceTimeStrip::tr("Of %1 in all").arg(span)
                      : DeviceTimeStrip::tr("Of %1, on %n device(s)", nullptr, count).arg(span);
}

QString deviceTimeSentence(const Table& table)
{
    const double span = std::max(sumOfColumn(table, "span_ns"), 1.0);
    const double exposed = sumOfColumn(table, "communication_ns");
    const double hidden = sumOfColumn(table, "overlap_ns");
    return sentencesOf({DeviceTimeStrip::tr("The device computes for %1 of this time, and is idle for %2.")
                            .arg(formatPercent(100 * sumOfColumn(table, "compute_ns") / span),
                                 formatPercent(100 * sumOfColumn(table, "idle_ns") / span)),
                        exposed + hidden > 0 ? DeviceTimeStrip::tr("Compute hides %1 of the communication.")
                                                   .arg(formatPercent(100 * hidden / (exposed + hidden)))
                                             : QString(),
                        table.note()});
}

DeviceTimeStrip::DeviceTimeStrip()
{
    setAccessibleName(tr("Device time"));
    setFixedHeight(stripHeight + 6 + fontMetrics().height());
}

void DeviceTimeStrip::setTable(const Table& table)
{
    m_parts.clear();
    QStringList texts;
    const double span = sumOfColumn(table, "span_ns");
    for (const QString& part : deviceTimeParts) {
        const double time = sumOfColumn(table, part);
        if (time <= 0)
            continue;
        texts << table.columns()[*table.find(part)].title + ' ' + formatPercent(100 * time / span);
        m_parts.push_back({texts.last(), hueNamed(part), time / span});
    }
    setAccessibleDescription(texts.join(", "));
    setToolTip(deviceTimeSentence(table).toHtmlEscaped());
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
