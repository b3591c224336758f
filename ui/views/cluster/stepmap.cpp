#include "ui/views/cluster/stepmap.h"

#include "core/analysis/tables/cluster.h"
#include "core/base/sentences.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

constexpr const auto& ofRankStep = tables::stragglerSteps;

/// The place of each of the column's distinct numbers, which become `labels`.
std::map<qint64, int> placesOnAxis(const Table& table, const Field& column, QStringList& labels)
{
    std::map<qint64, int> known;
    for (const TableRow& row : table.rows())
        known.try_emplace(row.integer(column));
    for (auto& [number, place] : known) {
        place = static_cast<int>(labels.size());
        labels << QString::number(number);
    }
    return known;
}

QString adviceOnMeasure(const Field& measure)
{
    if (measure == ofRankStep.waits.causedWait)
        return Tr::tr("A highlighted row is a rank that is always late. Scattered cells are brief stalls.");
    if (measure == ofRankStep.waits.wait)
        return Tr::tr("In each step, the rank that waits least is the one that the others wait for.");
    if (measure == ofRankStep.waits.transfer)
        return Tr::tr("A highlighted row points to a slow link.");
    return Tr::tr("Ranks that wait for each other have similar step times, so a highlighted column is a step that was "
                  "slow on all of them.");
}

} // namespace

StepMap::StepMap(TablePtr steps, const QString& wanted)
    : table(std::move(steps))
{
    Fields others{ofRankStep.waits.causedWait, ofRankStep.waits.wait, ofRankStep.waits.transfer,
                  ofRankStep.pace}; // In order of preference.
    for (const Field& field : others) {
        if (field != ofRankStep.pace && !hasFigures(*table, field))
            continue;
        if (offered.isEmpty() || field.name == wanted)
            measure = field;
        offered << field.name;
    }
    others.removeAll(measure);
    map.rowTitle = Tr::tr("Rank");
    map.columnTitle = Tr::tr("Step");
    map.valueTitle = Column(measure).title;
    auto ranks = placesOnAxis(*table, ofRankStep.rank, map.rows);
    auto numbers = placesOnAxis(*table, ofRankStep.step, map.columns);
    map.clearValues();
    for (const TableRow& row : table->rows())
        map.at(
            cells.emplace_back(HeatCell{ranks[row.integer(ofRankStep.rank)], numbers[row.integer(ofRankStep.step)]})) =
            row[measure].real().value_or(HeatMapData::none);
    rows = selectRows(*table, {.sort = Sort{measure}}).value().rows;
    if (rows.empty())
        return;

    // Otherwise a healthy job's jitter would fill the whole scale.
    constexpr double leastShareOfStep = 0.1;
    const TableRow worst(*table, rows.front());
    const double step = worst.real(ofRankStep.pace);
    map.scaleIncludes = {measure == ofRankStep.pace ? step * (1 - leastShareOfStep) : step * leastShareOfStep};
    if (measure != ofRankStep.pace)
        map.scaleIncludes.push_back(0);
    map.details = [shown = table, cellsOfRows = cells, others](HeatCell cell) {
        const auto found = std::ranges::find(cellsOfRows, cell);
        return found == cellsOfRows.end() ? QString() : linesOf(TableRow(*shown, found - cellsOfRows.begin()), others);
    };
    sentence = sentencesOf({Tr::tr("The highest value is %1, for rank %2 in step %3.")
                                .arg(worst.shown(measure), worst.shown(ofRankStep.rank), worst.shown(ofRankStep.step)),
                            adviceOnMeasure(measure)});
}

std::optional<std::uint32_t> StepMap::rowAt(HeatCell cell) const
{
    const auto found = std::ranges::find(cells, cell);
    return found == cells.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - cells.begin()));
}

} // namespace oplens
