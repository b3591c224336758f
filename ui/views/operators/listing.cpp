#include "ui/views/operators/listing.h"

#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/ranking.h"

namespace oplens {
namespace {

bool isTimedOnDeviceAlone(const Table& table)
{
    const auto isSame = [](const TableRow& row) {
        const auto time = row[columns::total].integer();
        return !time || (time == row[columns::device].integer() && time == row[columns::self].integer());
    };
    return table.find(columns::device) && std::ranges::all_of(table.rows(), isSame);
}

/// The chart follows the sorted column where that is something to compare.
std::optional<Field> measureFor(const Sort& sort)
{
    const auto& of = tables::operators;
    if (sort.column == of.selfPercent.name || sort.column == of.devicePercent.name)
        return sort.column == of.selfPercent.name ? of.self : of.device;
    for (const Field& field : fieldsOf(of)) {
        if (sort.column == field.name && !isText(field.quantity))
            return field;
    }
    return std::nullopt;
}

} // namespace

OperatorListing OperatorListing::ofGroups(const TablePtr& groups, const std::optional<Sort>& wanted)
{
    const Ranking ranking(groups, wanted ? measureFor(*wanted) : std::nullopt);
    const auto order = wanted ? selectRows(*groups, {.sort = wanted}) : fail(Error());
    return {{groups, order ? order->rows : ranking.rows, order ? wanted : Sort{ranking.measure}},
            ranking.chart,
            {ranking.rows.begin(), ranking.rows.begin() + std::ssize(ranking.chart.bars)},
            ranking.topPercent
                ? ranking.sentence
                : sentencesOf({Tr::tr("The rows with the highest values in the column %1.").arg(ranking.measureTitle),
                               ranking.sentence}),
            inSentence(ranking.measureTitle),
            ranking.unattributedPercent,
            isTimedOnDeviceAlone(*groups)};
}

OperatorListing OperatorListing::ofCalls(const TablePtr& calls, const std::optional<Sort>& wanted)
{
    constexpr std::size_t mostBars = 2000;
    const Table& table = *calls;
    // A call that launches device work returns long before that is done.
    const bool isOnDevice = hasFigures(table, columns::device);
    const Field duration = isOnDevice ? columns::device : columns::duration;
    const Sort sort = wanted.value_or(Sort{duration});
    OperatorListing listing{{calls, selectRows(table, {.sort = sort})->rows, sort},
                            {},
                            {},
                            Tr::tr("%n call(s) in order of time.", nullptr, static_cast<int>(table.rowCount()))};
    listing.measure = titleOf(table, duration);
    listing.chart.series = {{listing.measure, isOnDevice ? Hue::Compute : Hue::Host}};
    const std::size_t stride = table.rowCount() / mostBars + 1;
    for (std::size_t first = 0; first < table.rowCount(); first += stride) {
        std::size_t slowest = first;
        for (std::size_t row = first; row < std::min(first + stride, table.rowCount()); ++row)
            slowest = table.at(row, duration).integer() > table.at(slowest, duration).integer() ? row : slowest;
        const Nanos time = table[slowest].integer(duration);
        listing.chart.bars.push_back(
            {QString::number(slowest + 1), {time}, Tr::tr("Call %1: %2").arg(slowest + 1).arg(formatDuration(time))});
        listing.rowsOfBars.push_back(static_cast<std::uint32_t>(slowest));
    }
    return listing;
}

} // namespace oplens
