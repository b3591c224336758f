#include "ui/views/common/stepfigures.h"

#include "core/analysis/time/steptable.h"
#include "core/base/sentences.h"
#include "core/base/statistics.h"
#include "core/base/tr.h"
#include "core/base/units.h"
#include "ui/session/asker.h"

namespace oplens {
namespace {

using Rows = std::vector<std::size_t>;

/// For a column that is read in every row, since finding it by name costs more than reading it.
auto cellsOf(const Table& table, QStringView name)
{
    return [&table, column = table.find(name)](std::size_t row) { return column ? table.at(row, *column) : Value(); };
}

QString describeStep(const TablePtr& table, const ChartData& chart, std::size_t row)
{
    const ChartData::Bar& bar = chart.bars[row];
    QStringList lines{Tr::tr("Step %1: %2 %3")
                          .arg(bar.label, formatDuration(bar.total()), toQString(table->at(row, u"kind").text()))
                          .trimmed()};
    for (std::size_t phase = 0; phase < bar.values.size(); ++phase) {
        if (bar.values[phase] != 0)
            lines << QString("%1: %2").arg(chart.series[phase].title, formatDuration(bar.values[phase]));
    }
    return lines.join('\n');
}

ChartData emptyStepChart(const TablePtr& steps)
{
    const Table& table = *steps;
    ChartData chart;
    chart.describeBar = std::bind_front(describeStep, steps);
    const auto number = cellsOf(table, u"step");
    const auto partial = cellsOf(table, u"partial");
    const auto warmUp = cellsOf(table, u"warm_up");
    const auto outlier = cellsOf(table, u"outlier");
    chart.bars.resize(table.rowCount());
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        using enum ChartData::Mark;
        ChartData::Bar& bar = chart.bars[row];
        bar.label = QString::number(number(row).integer().value_or(0));
        bar.mark = partial(row).isTrue() ? Partial
                 : warmUp(row).isTrue()  ? WarmUp
                 : outlier(row).isTrue() ? Outlier
                                         : None;
    }
    return chart;
}

void addSeries(ChartData& chart, const ChartData::Series& series, const std::vector<Nanos>& times)
{
    chart.series.push_back(series);
    for (std::size_t row = 0; row < times.size(); ++row)
        chart.bars[row].values.push_back(times[row]);
}

ChartData phaseChart(const TablePtr& steps, bool onDevice)
{
    ChartData chart = emptyStepChart(steps);
    std::vector<Nanos> times(steps->rowCount());
    for (const QString& name : phaseColumnsOf(*steps, onDevice)) {
        const std::size_t column = *steps->find(name);
        for (std::size_t row = 0; row < times.size(); ++row)
            times[row] = steps->at(row, column).integer().value_or(0);
        addSeries(chart, {steps->columns()[column].title, hueNamed(name)}, times);
    }
    return chart;
}

void addGaps(ChartData& chart, const Table& steps)
{
    const auto period = cellsOf(steps, u"period_ns");
    std::vector<Nanos> gaps(steps.rowCount());
    for (std::size_t row = 0; row < gaps.size(); ++row)
        gaps[row] = period(row).integer().value_or(0) - chart.bars[row].total();
    if (std::ranges::any_of(gaps, [](Nanos gap) { return gap > 0; }))
        addSeries(chart, {Tr::tr("Between steps"), Hue::Idle}, gaps);
}

/// There are more causes than colours that can be told apart, so those with one remedy share a series.
ChartData chartOfCauses(const TablePtr& steps, const Table& costs)
{
    const std::vector<std::pair<ChartData::Series, QStringList>> groups{
        {{Tr::tr("Work"), Hue::Compute}, {"work", "conversion", "fallback"}},
        {{Tr::tr("Communication"), Hue::Communication}, {"communication"}},
        {{Tr::tr("Copies"), Hue::Memory}, {"pageable_copy", "copy", "device_copy"}},
        {{Tr::tr("Input"), Hue::Input}, {"input"}},
        {{Tr::tr("Compiling"), Hue::Optimizer}, {"compilation", "first_compilation"}},
        {{Tr::tr("Idle after a wait"), Hue::Slower}, {"sync"}},
        {{Tr::tr("Idle for the host"), Hue::Other}, {"launch", "host", "slow_launch"}},
        {{Tr::tr("Not recorded"), Hue::Host}, {"unrecorded"}},
        {{Tr::tr("Other idle"), Hue::Idle}, {}}};
    std::vector<std::vector<Nanos>> times(groups.size(), std::vector<Nanos>(steps->rowCount()));
    const auto number = cellsOf(*steps, u"step");
    const auto step = cellsOf(costs, u"step");
    const auto cause = cellsOf(costs, u"cause");
    const auto time = cellsOf(costs, u"time_ns");
    const auto gap = cellsOf(costs, u"gap_ns");
    for (std::size_t row = 0, bar = 0; row < costs.rowCount(); ++row) { // Both tables are in order of time.
        while (bar < steps->rowCount() && number(bar).integer() != step(row).integer())
            ++bar;
        const QString name = toQString(cause(row).text());
        const auto group =
            std::find_if(groups.begin(), groups.end() - 1, [&](const auto& one) { return one.second.contains(name); });
        if (bar < steps->rowCount())
            times[static_cast<std::size_t>(group - groups.begin())][bar] +=
                time(row).integer().value_or(0) + gap(row).integer().value_or(0);
    }
    ChartData chart = emptyStepChart(steps);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (group == 0 || std::ranges::any_of(times[group], [](Nanos own) { return own > 0; }))
            addSeries(chart, groups[group].first, times[group]);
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

QString kindInWords(const Table& table, std::size_t row)
{
    const QMap<QString, QString> words{
        {"prefill", Tr::tr("prefill")}, {"decode", Tr::tr("decode")}, {"mixed", Tr::tr("mixed")}};
    return words.value(toQString(table.at(row, u"kind").text()), toQString(table.at(row, u"network").text()));
}

/// Prefill and decode steps, or two networks, differ so much that one median would describe neither.
QString kindsSentence(const Table& table, const Rows& rows)
{
    constexpr std::size_t mostKinds = 4;
    const auto kind = cellsOf(table, u"kind");
    const auto network = cellsOf(table, u"network");
    std::map<std::pair<std::string_view, std::string_view>, Rows> byKind;
    for (const std::size_t row : rows)
        byKind[{kind(row).text(), network(row).text()}].push_back(row);
    if (byKind.size() < 2)
        return {};
    QStringList parts;
    for (const auto& [key, ofKind] : byKind) {
        const Rows typical = steptable::typicalRows(table, ofKind);
        if (const QString name = kindInWords(table, ofKind.front());
            !name.isEmpty() && std::cmp_less(parts.size(), mostKinds))
            parts << Tr::tr("%1 %2 (%n step(s))", nullptr, static_cast<int>(typical.size()))
                         .arg(name, formatDuration(*median(steptable::periodsOf(table, typical))));
    }
    return Tr::tr("Median by kind: %1.").arg(parts.join(", "));
}

/// Whether the phases of the marks, with the gaps, are the step times.
bool doMarksTellAll(const Table& steps)
{
    const auto launched = cellsOf(steps, u"device_idle_ns");
    const auto pace = cellsOf(steps, u"pace_ns");
    const auto duration = cellsOf(steps, u"duration_ns");
    for (std::size_t row = 0; row < steps.rowCount(); ++row) {
        if (!launched(row).isNull() || pace(row).integer() != duration(row).integer())
            return false;
    }
    return true;
}

bool isMuchUnrecordedIn(const Table& costs)
{
    const auto cause = cellsOf(costs, u"cause");
    const auto time = cellsOf(costs, u"time_ns");
    double all = 0;
    double unrecorded = 0;
    for (std::size_t row = 0; row < costs.rowCount(); ++row) {
        all += time(row).real().value_or(0);
        unrecorded += cause(row).text() == "unrecorded" ? time(row).real().value_or(0) : 0;
    }
    return 100 * unrecorded > all;
}

QString largePartBesideSteps(const Table& steps, const Rows& rows)
{
    const auto pace = cellsOf(steps, u"pace_ns");
    const auto gap = cellsOf(steps, u"gap_ns");
    const auto period = cellsOf(steps, u"period_ns");
    const auto isWarmUp = cellsOf(steps, u"warm_up");
    double all = 0;
    double counted = 0;
    double warmUp = 0;
    for (const std::size_t row : rows) {
        all += pace(row).real().value_or(0) + gap(row).real().value_or(0);
        (isWarmUp(row).isTrue() ? warmUp : counted) += period(row).real().value_or(0);
    }
    const double waiting = all - counted - warmUp;
    return 20 * (all - counted) <= all ? QString() : warmUp > waiting ? Tr::tr("warm-up") : Tr::tr("waiting");
}

void describe(StepFigures& figures, const Rows& inScope)
{
    const Table& table = *figures.table;
    const Rows typical = steptable::typicalRows(table, inScope);
    figures.count = std::ssize(typical);
    if (typical.empty()) {
        figures.sentence = Tr::tr("No step lies in the current scope.");
        return;
    }
    std::vector<Nanos> periods = steptable::periodsOf(table, typical);
    figures.median = *median(periods);
    const QString usual = formatDuration(figures.median);
    ChartData& chart = figures.causeChart ? *figures.causeChart : figures.hostChart;
    if (typical.size() > 1)
        chart.reference = {figures.median, Tr::tr("Median %1").arg(usual)};
    figures.besides = largePartBesideSteps(table, inScope);
    const QString kinds = kindsSentence(table, inScope);
    figures.kind = kinds.isEmpty() ? QString() : kindInWords(table, typical.front());
    const auto outliers = static_cast<int>(std::ranges::count_if(
        inScope, [outlier = cellsOf(table, u"outlier")](std::size_t row) { return outlier(row).isTrue(); }));
    figures.sentence = sentencesOf({
        table.note(),
        !kinds.isEmpty() ? kinds
        : typical.size() == 1
            ? Tr::tr("Step %1 takes %2.").arg(chart.bars[typical[0]].label, usual)
            : (typical.size() < 20 ? Tr::tr("The median step takes %1, and they range from %2 to %3.")
                                   : Tr::tr("The median step takes %1, and nine in ten take %2 to %3."))
                  .arg(usual, formatDuration(*percentile(periods, 5)), formatDuration(*percentile(periods, 95))),
        largestPartSentence(chart, typical, figures.causeChart.has_value()),
        outliers > 0 ? Tr::tr("%n step(s) stand out as slow.", nullptr, outliers) : QString(),
    });
}

} // namespace

QStringList phaseColumnsOf(const Table& steps, bool onDevice)
{
    QStringList names;
    for (const QString phase :
         {"iteration_interval", "fp_and_bp", "fp", "tail", "input", "forward", "backward", "optimizer", "other"}) {
        if (const QString name = (onDevice ? "device_" : "") + phase + "_ns"; steps.find(name))
            names << name;
    }
    return names;
}

Result<StepFigures> StepFigures::ask(const Asker& asker, const Scope& scope, Task& task)
{
    OPLENS_LET(table, asker.table("step_trace", task));
    StepFigures figures;
    figures.table = table;
    figures.iterations = table->at(0, u"iterations").integer().value_or(1);
    figures.hostChart = phaseChart(table, false);
    Rows inScope;
    bool hasLaunched = false;
    const auto launched = cellsOf(*table, u"device_idle_ns");
    for (std::size_t row = 0; row < table->rowCount(); ++row) {
        if (scope.isWholeRun() || scope.holdsStep(*table->at(row, u"step").integer(), figures.timeOf(row)))
            inScope.push_back(row);
        hasLaunched |= !launched(row).isNull();
    }
    if (hasLaunched)
        figures.deviceChart = phaseChart(table, true);
    if (!doMarksTellAll(*table)) {
        OPLENS_LET(costs, asker.table("step_costs", task));
        figures.causeChart = chartOfCauses(table, *costs);
        figures.isMuchUnrecorded = isMuchUnrecordedIn(*costs);
    }
    addGaps(figures.causeChart ? *figures.causeChart : figures.hostChart, *table);
    describe(figures, inScope);
    return figures;
}

QString StepFigures::leadingTitle() const
{
    return causeChart ? Tr::tr("Steps by cause") : Tr::tr("Steps by phase");
}

std::optional<std::pair<int, int>> StepFigures::barsOf(const Scope& scope) const
{
    std::optional<std::pair<int, int>> bars;
    for (std::size_t row = 0; !scope.isWholeRun() && row < table->rowCount(); ++row) {
        if (scope.holdsStep(*table->at(row, u"step").integer(), timeOf(row)))
            bars = {bars ? bars->first : static_cast<int>(row), row};
    }
    return bars;
}

Interval StepFigures::timeOf(std::size_t row) const
{
    return steptable::periodOf(*table, row);
}

} // namespace oplens
