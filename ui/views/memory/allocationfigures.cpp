#include "ui/views/memory/allocationfigures.h"

#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "ui/views/common/cells.h"
#include "ui/views/memory/snapshotfigures.h"

namespace oplens {
namespace {

CurveData allocationCurve(const Table& levels, const TableRow& device, Nanos origin)
{
    CurveData curve;
    curve.origin = origin;
    curve.yQuantity = Quantity::Bytes;
    curve.series = {{Tr::tr("Allocated"), Hue::Memory, {}}, {Tr::tr("Reserved"), Hue::Other, {}}};
    curve.marks = {{device.integer(tables::memoryPeaks.peakAt), Tr::tr("Peak")}};
    const auto& of = tables::memoryCurve;
    for (const TableRow& level : levels.rows()) {
        curve.series[0].points.push_back({level.integer(of.time), level.real(of.allocatedBytes)});
        if (level.has(of.reservedBytes))
            curve.series[1].points.push_back({level.integer(of.time), level.real(of.reservedBytes)});
    }
    if (curve.series.back().points.empty())
        curve.series.pop_back();
    return curve;
}

ChartData memoryOfSteps(const Table& steps)
{
    ChartData chart;
    chart.quantity = Quantity::Bytes;
    chart.series = {{Tr::tr("Kept"), Hue::Memory}, {Tr::tr("More at the peak"), Hue::Other}};
    for (const auto& of = tables::memorySteps; const TableRow& step : steps.rows()) {
        const std::int64_t kept = std::max<std::int64_t>(step.integer(of.endBytes), 0);
        chart.bars.push_back({step.shown(of.step),
                              {kept, std::max<std::int64_t>(step.integer(of.peakBytes) - kept, 0)},
                              linesOf(step, {of.step, of.peakBytes, of.endBytes, of.growthBytes})});
    }
    return chart;
}

QString growthSentence(const Result<TablePtr>& found)
{
    const auto& of = tables::memoryGrowth;
    if (!found || (*found)->rowCount() == 0 || (**found)[0].integer(of.steps) < 2)
        return Tr::tr("Several steady steps are needed to tell whether memory grows.");
    const TableRow growth(**found, 0);
    if (growth.integer(of.bytesPerStep) <= 0)
        return Tr::tr("In the median steady step, memory does not grow.");
    return (growth.flag(of.isLeak)
                ? Tr::tr("In the median steady step, memory grows by %1, which looks like a leak.")
                : Tr::tr("In the median steady step, memory grows by %1, but too little or too seldom for a leak."))
        .arg(growth.shown(of.bytesPerStep));
}

} // namespace

Result<AllocationFigures> AllocationFigures::of(const Asker& asker, const QString& wanted, Nanos origin, Task& task)
{
    AllocationFigures figures;
    OPLENS_LET(devices, asker.table(tables::memoryPeaks, task, {.within = {ofTrace()}}));
    OPLENS_LET(answer, MemoryAnswer::of(asker, task, {ofTrace()}));
    if (answer && answer->isFailure)
        figures.failure = sentencesOf({answer->message, answer->evidence, answer->remedy});
    if (devices->rowCount() == 0)
        return missingData(sentencesOf({figures.failure, Tr::tr("Nothing was allocated or released in this scope.")}));
    const QString shown = wanted.isEmpty() && !figures.failure.isEmpty() ? answer->device : wanted;
    figures.devices = devices;
    for (const TableRow& row : devices->rows())
        figures.deviceRow = row.text(columns::deviceName) == shown ? row.index() : figures.deviceRow;

    const TableRow device(*devices, figures.deviceRow);
    const std::vector<Filter> within{{columns::deviceName, Filter::In, {device.text(columns::deviceName)}}, ofTrace()};
    OPLENS_LET(levels, asker.table(tables::memoryCurve, task, {.within = within}));
    figures.curve = allocationCurve(*levels, device, origin);
    if (const auto failures = asker.table(tables::failedAllocations, task, {.within = within});
        failures && (*failures)->rowCount() > 0) {
        const TableRow last(**failures, (*failures)->rowCount() - 1);
        const Nanos time = last.integer(tables::failedAllocations.time);
        figures.curve.marks.push_back({time, Tr::tr("Out of memory")});
        for (auto& series : figures.curve.series) { // It is often the last event.
            if (series.points.back().x < time)
                series.points.push_back({time, series.points.back().y});
        }
    }
    if (const auto steps = asker.wholeRun().table(tables::memorySteps, task, {.within = within})) {
        figures.steps = *steps;
        figures.stepChart = memoryOfSteps(**steps);
        figures.growth = growthSentence(asker.table(tables::memoryGrowth, task, {.within = within}));
    }
    return figures;
}

} // namespace oplens
