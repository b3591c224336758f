#include "ui/views/memory/allocationfigures.h"

#include "core/base/units.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

CurveData allocationCurve(const Table& levels, const Cells& device, Nanos origin)
{
    CurveData curve;
    curve.origin = origin;
    curve.isBytes = true;
    curve.series = {{Tr::tr("Allocated"), Hue::Memory, {}}, {Tr::tr("Reserved"), Hue::Other, {}}};
    curve.marks = {{device.integer(u"peak_at_ns"), Tr::tr("Peak")}};
    const std::size_t time = *levels.find(u"time_ns");
    const std::array columns{*levels.find(u"allocated_bytes"), *levels.find(u"reserved_bytes")};
    for (std::size_t row = 0; row < levels.rowCount(); ++row) {
        for (std::size_t series = 0; series < columns.size(); ++series) {
            if (const auto bytes = levels.at(row, columns[series]).real())
                curve.series[series].points.push_back({*levels.at(row, time).integer(), *bytes});
        }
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
    for (const std::uint32_t row : allRowsOf(steps)) {
        const Cells step(steps, row);
        const std::int64_t kept = std::max<std::int64_t>(step.integer(u"end_bytes"), 0);
        chart.bars.push_back({step.shown(u"step"),
                              {kept, std::max<std::int64_t>(step.integer(u"peak_bytes") - kept, 0)},
                              step.lines({"step", "peak_bytes", "end_bytes", "growth_bytes"})});
    }
    return chart;
}

/// The first step is left out, because it makes the gradients and the optimizer's state.
QString growthSentence(const Table& steps)
{
    if (steps.rowCount() < 2)
        return Tr::tr("Growth shows from the second step on.");
    const std::int64_t growth =
        Cells(steps, steps.rowCount() - 1).integer(u"end_bytes") - Cells(steps, 0).integer(u"end_bytes");
    const QString each = formatBytes(std::abs(growth) / static_cast<std::int64_t>(steps.rowCount() - 1));
    return growth == 0 ? Tr::tr("After the first step, memory does not grow.")
         : growth > 0  ? Tr::tr("After the first step, memory grows by %1 a step on average.").arg(each)
                       : Tr::tr("After the first step, memory shrinks by %1 a step on average.").arg(each);
}

} // namespace

Result<AllocationFigures> AllocationFigures::of(const Asker& asker, const QString& wanted, Nanos origin, Task& task)
{
    AllocationFigures figures;
    OPLENS_LET(devices, asker.table("memory", task));
    if (devices->rowCount() == 0)
        return missingData(Tr::tr("Nothing was allocated or released in this scope."));
    figures.devices = devices;
    for (const std::uint32_t row : allRowsOf(*devices))
        figures.deviceRow = Cells(*devices, row).text(u"device") == wanted ? row : figures.deviceRow;

    const Cells device(*devices, figures.deviceRow);
    const std::vector<Filter> within{{"device", Filter::In, {device.text(u"device")}}};
    OPLENS_LET(levels, asker.table("memory", task, {.table = "curve", .within = within}));
    figures.curve = allocationCurve(*levels, device, origin);
    if (const auto failures = asker.table("memory", task, {.table = "out_of_memory", .within = within});
        failures && (*failures)->rowCount() > 0) {
        const Cells last(**failures, (*failures)->rowCount() - 1);
        const Nanos time = last.integer(u"time_ns");
        figures.curve.marks.push_back({time, Tr::tr("Out of memory")});
        for (auto& series : figures.curve.series) { // It is often the last event.
            if (series.points.back().x < time)
                series.points.push_back({time, series.points.back().y});
        }
        figures.failure = Tr::tr("A request for %1 failed.").arg(last.shown(u"requested_bytes"));
    }
    if (const auto steps = asker.wholeRun().table("memory", task, {.table = "steps", .within = within})) {
        figures.steps = *steps;
        figures.stepChart = memoryOfSteps(**steps);
        figures.growth = growthSentence(**steps);
    }
    return figures;
}

} // namespace oplens
