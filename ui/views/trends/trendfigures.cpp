#include "ui/views/trends/trendfigures.h"

#include "core/analysis/tables/cluster.h"
#include "core/analysis/time/slowsteps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/session/asker.h"

#include <set>

namespace oplens {
namespace {

constexpr std::array timeMeasures{tables::trends.period, tables::trends.longest, tables::trends.input,
                                  tables::trends.collecting};

/// A reading's name cannot be mistaken for a column's.
QString measureOfReading(const TableRow& reading)
{
    return ':' + reading.text(tables::readings.name);
}

QString titleOfReading(const TableRow& reading)
{
    QString name = reading.text(tables::readings.name);
    if (!reading.has(tables::readings.unit))
        return name;
    return name == "host_memory" ? Tr::tr("Host memory") : Tr::tr("Device memory");
}

/// The rows and the column that a measure is read from.
struct Measured {
    std::vector<TableRow> rows;
    Field value;
    QString title;
    Quantity quantity = Quantity::Duration;
};

Measured measuredIn(const Table& trends, const Table& readings, const QString& measure)
{
    std::vector<TableRow> rows = readings.rows();
    std::erase_if(rows, [&](const TableRow& reading) { return measureOfReading(reading) != measure; });
    if (!rows.empty())
        return {rows, tables::readings.value, titleOfReading(rows[0]),
                rows[0].has(tables::readings.unit) ? Quantity::Bytes : Quantity::Real};
    const auto* found = std::ranges::find(timeMeasures, measure, [](const Field& field) { return QString(field); });
    const Field& field = found == timeMeasures.end() ? timeMeasures[0] : *found;
    return {trends.rows(), field, Tr::tr(field.title)};
}

bool isOfRank(const TableRow& row, int rank)
{
    return row[columns::rank].integer().value_or(rank) == rank;
}

CurveData curveOfTrend(const Measured& measured, int rank)
{
    const auto& of = tables::trends;
    constexpr std::array hues{Hue::Compute, Hue::Optimizer, Hue::Input, Hue::Communication, Hue::Memory, Hue::Lookup};
    std::map<std::string_view, std::vector<CurveData::Point>> byKind;
    for (const TableRow& row : measured.rows) {
        if (!isOfRank(row, rank) || !row.has(measured.value))
            continue;
        byKind[row[of.kind].text()].push_back({row.integer(of.step), row.real(measured.value)});
    }
    CurveData curve{.xQuantity = Quantity::Id, .yQuantity = measured.quantity, .unit = {}, .series = {}, .marks = {}};
    for (auto& [kind, points] : byKind)
        curve.series.push_back({byKind.size() > 1 && !kind.empty() ? steptable::kindInWords(kind) : measured.title,
                                hues.at(curve.series.size() % hues.size()), std::move(points)});
    std::ranges::stable_sort(curve.series, std::greater(),
                             [](const CurveData::Series& one) { return one.points.size(); });
    return curve;
}

/// More would hide the curve.
std::vector<CurveData::Mark> marksOfSlowest(std::vector<TableRow> steps)
{
    constexpr std::size_t mostMarks = 3;
    const auto& of = tables::slowSteps;
    std::ranges::stable_sort(steps, std::greater(), [&](const TableRow& step) { return step.integer(of.duration); });
    std::vector<CurveData::Mark> marks;
    for (const TableRow& step : std::span(steps).first(std::min(steps.size(), mostMarks)))
        marks.push_back(
            {step.integer(of.step), Tr::tr("%1 in %2").arg(step.shown(of.duration), step.text(of.function))});
    return marks;
}

QString sentenceOnTrend(const Table& trends, int rank)
{
    std::int64_t steps = 0;
    std::int64_t profiled = 0;
    std::int64_t stretch = 1;
    for (const auto& of = tables::trends; const TableRow& row : trends.rows()) {
        if (isOfRank(row, rank)) {
            steps += row.integer(of.steps);
            profiled += row.integer(of.profiled);
            stretch = std::max<std::int64_t>(stretch, row.integer(of.lastStep) - row.integer(of.step) + 1);
        }
    }
    return sentencesOf(
        {stretch > 1
             ? Tr::tr("%1 steps. Each point stands for %2 of them.").arg(formatCount(steps), formatCount(stretch))
             : Tr::tr("%n step(s).", nullptr, static_cast<int>(steps)),
         profiled > 0 ? Tr::tr("Another %1 were profiled, and are left out.").arg(formatCount(profiled)) : Phrase()});
}

/// Of the kind with most steps, since kinds differ more than ranks do.
void mapRanks(TrendFigures& figures, const Measured& measured, const std::vector<TableRow>& culprits)
{
    const auto& of = tables::trends;
    std::map<std::string_view, std::int64_t> stepsByKind;
    std::set<int> ranks;
    std::map<std::int64_t, std::int64_t> lastByFirst;
    for (const TableRow& row : measured.rows) {
        stepsByKind[row[of.kind].text()] += row.integer(of.steps);
        ranks.insert(static_cast<int>(row.integer(columns::rank)));
        lastByFirst[row.integer(of.step)] =
            std::max<std::int64_t>(lastByFirst[row.integer(of.step)], row.integer(of.lastStep));
    }
    if (ranks.size() < 2)
        return;
    HeatMapData& map = figures.map;
    map = {.rowTitle = Tr::tr("Rank"),
           .columnTitle = Tr::tr("Step"),
           .valueTitle = measured.title,
           .rows = {},
           .columns = {},
           .values = {},
           .quantity = measured.quantity,
           .scaleIncludes = {},
           .marked = {},
           .details = {}};
    figures.ranks = {ranks.begin(), ranks.end()};
    for (const int rank : ranks)
        map.rows << QString::number(rank);
    for (const auto& [first, last] : lastByFirst) {
        if (figures.stretches.empty() || first > figures.stretches.back().last) {
            figures.stretches.push_back({first, last});
            map.columns << QString::number(first);
        }
    }
    const auto cellOf = [&](const TableRow& row) {
        const auto later = std::ranges::upper_bound(figures.stretches, row.integer(of.step), {}, &StepRange::first);
        return HeatCell{static_cast<int>(std::ranges::lower_bound(figures.ranks, row.integer(columns::rank))
                                         - figures.ranks.begin()),
                        std::max(static_cast<int>(later - figures.stretches.begin()) - 1, 0)};
    };
    map.clearValues();
    const auto kind = std::ranges::max_element(stepsByKind, {}, [](const auto& entry) { return entry.second; })->first;
    for (const TableRow& row : measured.rows) {
        if (row[of.kind].text() == kind && row.has(measured.value))
            map.at(cellOf(row)) = row.real(measured.value);
    }
    for (const TableRow& step : culprits) {
        if (ranks.contains(static_cast<int>(step.integer(columns::rank))))
            map.marked.push_back(cellOf(step));
    }
}

/// Ranks that wait for each other have the same step times, so the late one shows only in the profiled steps.
QString sentenceOnStragglers(const Asker& allRanks, Task& task)
{
    const auto ranks = allRanks.table(tables::stragglers, task);
    if (!ranks)
        return {};
    QStringList late;
    for (const TableRow& rank : (*ranks)->rows()) {
        if (rank.flag(tables::stragglers.isStraggler))
            late << rank.shown(columns::rank);
    }
    return late.isEmpty() ? Tr::tr("In the profiled steps, no rank keeps the others waiting.")
                          : Tr::tr("In the profiled steps, the others wait for rank %1.").arg(late.join(", "));
}

} // namespace

Result<TrendFigures> TrendFigures::ask(const Asker& asker, const QString& measure, Task& task)
{
    const int rank = asker.scope().ranks.front();
    const Asker allRanks = asker.allRanks();
    OPLENS_LET(trends, allRanks.table(tables::trends, task));
    OPLENS_LET(readings, allRanks.table(tables::readings, task));
    OPLENS_LET(slowSteps, allRanks.table(tables::slowSteps, task));
    TrendFigures figures;
    for (const Field& field : timeMeasures)
        figures.measures.append({Tr::tr(field.title), QString(field)});
    std::set<std::string_view> names;
    for (const TableRow& reading : readings->rows()) {
        if (names.insert(reading[tables::readings.name].text()).second)
            figures.measures.append({titleOfReading(reading), measureOfReading(reading)});
    }

    const Measured measured = measuredIn(*trends, *readings, measure);
    figures.curve = curveOfTrend(measured, rank);
    figures.sentence = sentenceOnTrend(*trends, rank);
    figures.slowSteps = slowSteps;
    const std::vector<TableRow> culprits = culpritsOfSlowSteps(slowSteps->rows());
    std::transform(culprits.rbegin(), culprits.rend(), std::back_inserter(figures.culprits),
                   std::mem_fn(&TableRow::index));
    figures.curve.marks = marksOfSlowest(culprits);
    mapRanks(figures, measured, culprits);
    if (!figures.ranks.empty())
        figures.ranksSentence =
            sentencesOf({sentenceOnStragglers(allRanks, task),
                         culprits.empty() ? Phrase() : Tr::tr("A marker shows the rank that made a step slow.")});
    return figures;
}

} // namespace oplens
