#include "ui/views/common/stepfigures.h"

#include "core/analysis/analysers/derived/derived.h"
#include "core/analysis/tables/derived.h"
#include "core/analysis/time/causegroups.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/session/asker.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

using Rows = std::vector<std::size_t>;

QString describeStep(const TablePtr& table, const ChartData& chart, std::size_t row)
{
    const ChartData::Bar& bar = chart.bars[row];
    QStringList lines{Tr::tr("Step %1: %2 %3")
                          .arg(bar.label, formatDuration(bar.total()), (*table)[row].text(tables::stepTrace.kind))
                          .trimmed()};
    for (std::size_t phase = 0; phase < bar.values.size(); ++phase) {
        if (bar.values[phase] != 0)
            lines << QString("%1: %2").arg(chart.series[phase].title, formatDuration(bar.values[phase]));
    }
    return lines.join('\n');
}

ChartData emptyStepChart(const TablePtr& steps)
{
    using enum ChartData::Mark;
    const auto& of = tables::stepTrace;
    ChartData chart;
    chart.orientation = steps->rowCount() == 1 ? Qt::Horizontal : Qt::Vertical; // One column would fill the chart.
    chart.describeBar = std::bind_front(describeStep, steps);
    for (const TableRow& step : steps->rows()) {
        const auto mark = step.flag(of.profiled) ? Profiled
                        : step.flag(of.partial)  ? Partial
                        : step.flag(of.warmUp)   ? WarmUp
                        : step.flag(of.outlier)  ? Outlier
                                                 : None;
        chart.bars.push_back({step.shown(of.step), {}, {}, mark});
    }
    return chart;
}

void addTimes(ChartData& chart, const ChartData::Series& series, const std::vector<Nanos>& times)
{
    chart.series.push_back(series);
    for (std::size_t row = 0; row < times.size(); ++row)
        chart.bars[row].values.push_back(times[row]);
}

ChartData phaseChart(const TablePtr& steps, bool onDevice)
{
    ChartData chart = emptyStepChart(steps);
    for (const auto& [name, host, device] : tables::stepPhases) {
        if (steps->find(onDevice ? device : host))
            addSeries(chart, *steps, onDevice ? device : host, hueNamed(name));
    }
    return chart;
}

void addGaps(ChartData& chart, const Table& steps)
{
    std::vector<Nanos> gaps(steps.rowCount());
    for (std::size_t row = 0; row < gaps.size(); ++row)
        gaps[row] = steps[row].integer(columns::period) - chart.bars[row].total();
    if (std::ranges::any_of(gaps, [](Nanos gap) { return gap > 0; }))
        addTimes(chart, {Tr::tr("Between steps"), Hue::Idle}, gaps);
}

ChartData chartOfCauses(const TablePtr& steps, const Table& costs)
{
    ChartData chart = emptyStepChart(steps);
    const auto times = steptable::timesOfCauseGroups(*steps, costs);
    for (std::size_t group = 0; group < causeGroups.size(); ++group) {
        if (group == 0 || std::ranges::any_of(times[group], [](Nanos own) { return own > 0; }))
            addTimes(chart, {Tr::tr(causeGroups[group].title), hueOfStepPart(causeGroups[group].name)}, times[group]);
    }
    if (steps->find(tables::stepTrace.unprofiled)) {
        std::vector<Nanos> unknown;
        for (const TableRow& step : steps->rows())
            unknown.push_back(steptable::isOnlyTimed(step) ? step.integer(columns::period) : 0);
        addTimes(chart, {Tr::tr(tables::stepTrace.unprofiled.title), Hue::Idle}, unknown);
    }
    return chart;
}

/// A cause's share is left to the findings and the device's time, which give it for other sets of steps.
QString largestPartSentence(const ChartData& chart, const Rows& rows, bool isOfCauses)
{
    std::vector<double> sums(chart.series.size());
    double all = 0;
    for (const std::size_t row : rows) {
        for (std::size_t part = 0; part < sums.size(); ++part)
            sums[part] += static_cast<double>(chart.bars[row].values[part]);
        all += static_cast<double>(chart.bars[row].total());
    }
    if (all <= 0)
        return {};
    const auto largest = std::ranges::max_element(sums);
    const ChartData::Series& part = chart.series[static_cast<std::size_t>(largest - sums.begin())];
    if (isOfCauses || part.hue == Hue::Input)
        return Tr::tr("The largest part is \"%1\".").arg(part.title);
    const QString share = formatPercent(100 * *largest / all);
    if (part.hue == Hue::Other)
        return *largest == all ? QString() : Tr::tr("%1 of it lies outside any operator.").arg(share);
    return Tr::tr("The largest part is %1, with %2.").arg(inSentence(part.title), share);
}

QString kindInWords(const TableRow& kind)
{
    const auto& of = tables::stepSummary;
    return kind.has(of.kind) ? steptable::kindInWords(kind[of.kind].text()) : kind.text(of.network);
}

/// Prefill and decode steps, or two networks, differ so much that one median would describe neither.
QString kindsSentence(const Table& summary)
{
    constexpr qsizetype mostKinds = 4;
    QStringList parts;
    for (const TableRow& kind : summary.rows()) {
        if (const QString name = kindInWords(kind); !name.isEmpty() && parts.size() < mostKinds)
            parts << Tr::tr("%1 %2 (%n step(s))", nullptr, static_cast<int>(kind.integer(tables::stepSummary.steps)))
                         .arg(name, kind.shown(tables::stepSummary.period));
    }
    return Tr::tr("Median by kind: %1.").arg(parts.join(", "));
}

bool isMuchUnrecordedIn(const Table& costs)
{
    const auto& of = tables::stepCosts;
    double unrecorded = 0;
    for (const TableRow& cost : costs.rows())
        unrecorded += cost[of.cause].text() == "unrecorded" ? cost.real(of.time) : 0;
    return 100 * unrecorded > static_cast<double>(derived::sumOf(costs, of.time));
}

void describe(StepFigures& figures, const Rows& inScope)
{
    const auto& of = tables::stepSummary;
    const Table& summary = *figures.summary;
    const Rows rows = steptable::typicalRows(*figures.table, inScope);
    if (rows.empty()) {
        figures.sentence = Tr::tr("No step lies in the current scope.");
        return;
    }
    const TableRow typical = figures.typical();
    const QString usual = typical.shown(of.period);
    ChartData& chart = figures.causeChart ? *figures.causeChart : figures.hostChart;
    if (rows.size() > 1)
        chart.reference = {typical.integer(of.period), Tr::tr("Median %1").arg(usual)};
    const Nanos warmUp = derived::sumOf(summary, of.warmUp);
    const Nanos waiting = derived::sumOf(summary, of.waiting);
    if (saturatingSum(warmUp, waiting) > derived::sumOf(summary, of.span) / 20)
        figures.besides = warmUp > waiting ? Tr::tr("warm-up") : Tr::tr("waiting");
    figures.kind = summary.rowCount() > 1 ? kindInWords(typical) : QString();
    const bool isWatched = steptable::isOnlyTimed((*figures.table)[rows[0]]);
    const auto outliers = static_cast<int>(derived::sumOf(summary, of.outliers));
    figures.sentence = sentencesOf({
        summary.note(),
        summary.rowCount() > 1 ? kindsSentence(summary)
        : rows.size() == 1     ? Tr::tr("Step %1 takes %2.").arg(chart.bars[rows[0]].label, usual)
                               : (rows.size() < 20 ? Tr::tr("The median step takes %1, and steps range from %2 to %3.")
                                                   : Tr::tr("The median step takes %1, and nine in ten take %2 to %3."))
                                 .arg(usual, typical.shown(of.p5), typical.shown(of.p95)),
        isWatched ? QString(Tr::tr("Profiled steps take longer, so they are left out of this figure."))
                  : largestPartSentence(chart, rows, figures.causeChart.has_value()),
        outliers > 0 ? Tr::tr("%n step(s) stand out as slow.", nullptr, outliers) : QString(),
    });
}

} // namespace

Hue hueOfStepPart(std::string_view name)
{
    static const QMap<std::string_view, Hue> hues{
        {"work", Hue::Compute}, {"copies", Hue::Memory},     {"compiling", Hue::Optimizer}, {"sync", Hue::Slower},
        {"host", Hue::Other},   {"unrecorded", Hue::Lookup}, {"idle", Hue::Idle},           {"between", Hue::Idle}};
    return hues.value(name, hueNamed(name));
}

Result<StepFigures> StepFigures::ask(const Asker& asker, const Scope& scope, Task& task)
{
    const auto& of = tables::stepTrace;
    OPLENS_LET(table, asker.table(of, task));
    StepFigures figures;
    figures.table = table;
    figures.hostChart = phaseChart(table, false);
    const Rows inScope = steptable::rowsIn(*table, scope);
    figures.summary = std::make_shared<Table>(derived::stepSummary(*table, inScope, asker.settings()));
    if (std::ranges::any_of(table->rows(), [](const TableRow& step) { return step.has(of.deviceIdle); }))
        figures.deviceChart = phaseChart(table, true);
    if (steptable::needsCauses(*table)) {
        OPLENS_LET(costs, asker.table(tables::stepCosts, task));
        figures.causeChart = chartOfCauses(table, *costs);
        figures.isMuchUnrecorded = isMuchUnrecordedIn(*costs);
    }
    addGaps(figures.causeChart ? *figures.causeChart : figures.hostChart, *table);
    describe(figures, inScope);
    return figures;
}

TableRow StepFigures::typical() const
{
    std::size_t row = 0;
    while (row < summary->rowCount() && !(*summary)[row].flag(tables::stepSummary.typical))
        ++row;
    return (*summary)[row];
}

QString StepFigures::leadingTitle() const
{
    return causeChart ? Tr::tr("Steps by cause") : Tr::tr("Steps by phase");
}

std::optional<std::pair<int, int>> StepFigures::barsOf(const Scope& scope) const
{
    std::optional<std::pair<int, int>> bars;
    for (std::size_t row = 0; !scope.isWholeRun() && row < table->rowCount(); ++row) {
        if (scope.holdsStep((*table)[row].integer(columns::step), timeOf(row)))
            bars = {bars ? bars->first : static_cast<int>(row), row};
    }
    return bars;
}

Interval StepFigures::timeOf(std::size_t row) const
{
    return steptable::periodOf(*table, row);
}

} // namespace oplens
