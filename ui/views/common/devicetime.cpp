#include "ui/views/common/devicetime.h"

#include "core/analysis/tables/derived.h"
#include "core/analysis/tables/steps.h"
#include "core/base/sentences.h"
#include "ui/views/common/cells.h"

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
        return Tr::tr("Of %1, with %2").arg(span, besides);
    return count == 1 ? Tr::tr("Of %1 in all").arg(span) : Tr::tr("Of %1, on %n device(s)", nullptr, count).arg(span);
}

QString deviceTimeSentence(const Table& total)
{
    const auto& of = tables::deviceTotal;
    const TableRow all = total[0];
    return sentencesOf({Tr::tr("The device computes for %1 of this time, and is idle for %2.")
                            .arg(all.shown(of.computePercent), all.shown(of.idlePercent)),
                        all.has(of.overlapPercent)
                            ? Tr::tr("Compute hides %1 of the communication.").arg(all.shown(of.overlapPercent))
                            : QString(),
                        total.note()});
}

std::vector<Strip::Piece> deviceTimePieces(const Table& total)
{
    std::vector<Strip::Piece> pieces;
    for (const auto& [time, percent, hue] : deviceTimeParts) {
        if (total[0].real(percent) > 0)
            pieces.push_back({titleOf(total, percent) + ' ' + total[0].shown(percent), hue, total[0].real(percent)});
    }
    return pieces;
}

} // namespace oplens
