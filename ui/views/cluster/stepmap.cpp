#include "ui/views/cluster/stepmap.h"

#include "core/base/sentences.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

/// The place of each row's number among the column's distinct numbers, which become `labels`.
std::vector<int> placesOnAxis(const Table& table, QStringView name, QStringList& labels)
{
    const std::size_t column = table.find(name).value();
    std::map<std::int64_t, int> known;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        known.try_emplace(table.at(row, column).integer().value_or(0));
    for (auto& [number, place] : known) {
        place = static_cast<int>(labels.size());
        labels << QString::number(number);
    }
    std::vector<int> places(table.rowCount());
    for (std::size_t row = 0; row < places.size(); ++row)
        places[row] = known[table.at(row, column).integer().value_or(0)];
    return places;
}

QString adviceOnMeasure(const QString& measure)
{
    if (measure == "caused_wait_ns")
        return Tr::tr("A strong row is a rank that is always late; scattered cells are passing stalls.");
    if (measure == "wait_ns")
        return Tr::tr("In each step, the rank that waits least is the one that the others wait for.");
    if (measure == "transfer_ns")
        return Tr::tr("A strong row points to a slow link.");
    return Tr::tr("Ranks that wait for each other have alike step times, so a strong column is a slow step of all.");
}

} // namespace

QStringList StepMap::measures()
{
    return {"caused_wait_ns", "wait_ns", "transfer_ns", "pace_ns"};
}

StepMap::StepMap(TablePtr steps, const QString& wanted)
    : table(std::move(steps))
    , offered(measures())
{
    offered.removeIf([this](const QString& name) { return name != "pace_ns" && !hasFigures(*table, name); });
    measure = offered.contains(wanted) ? wanted : offered.first();
    const std::size_t column = table->find(measure).value();
    map.rowTitle = Tr::tr("Rank");
    map.columnTitle = Tr::tr("Step");
    map.valueTitle = table->columns()[column].title;
    const std::vector<int> ranks = placesOnAxis(*table, u"rank", map.rows);
    const std::vector<int> numbers = placesOnAxis(*table, u"step", map.columns);
    map.clearValues();
    for (std::size_t row = 0; row < table->rowCount(); ++row)
        map.at(cells.emplace_back(HeatCell{ranks[row], numbers[row]})) =
            table->at(row, column).real().value_or(HeatMapData::none);
    rows = selectRows(*table, {.sort = Sort{measure}}).value().rows;
    if (rows.empty())
        return;

    // Otherwise a healthy job's jitter would fill the whole scale.
    constexpr double leastShareOfStep = 0.1;
    const Cells worst(*table, rows.front());
    const double step = worst.real(u"pace_ns");
    map.scaleIncludes = {measure == "pace_ns" ? step * (1 - leastShareOfStep) : step * leastShareOfStep};
    if (measure != "pace_ns")
        map.scaleIncludes.push_back(0);
    QStringList others = measures();
    others.removeAll(measure);
    map.details = [shown = table, cellsOfRows = cells, others](HeatCell cell) {
        const auto found = std::ranges::find(cellsOfRows, cell);
        return found == cellsOfRows.end() ? QString() : Cells(*shown, found - cellsOfRows.begin()).lines(others);
    };
    sentence = sentencesOf({Tr::tr("The most is %1, for rank %2 in step %3.")
                                .arg(worst.shown(measure), worst.shown(u"rank"), worst.shown(u"step")),
                            adviceOnMeasure(measure)});
}

std::optional<std::uint32_t> StepMap::rowAt(HeatCell cell) const
{
    const auto found = std::ranges::find(cells, cell);
    return found == cells.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - cells.begin()));
}

} // namespace oplens
