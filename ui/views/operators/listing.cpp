#include "ui/views/operators/listing.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/ranking.h"

namespace oplens {
namespace {

bool isTimedOnDeviceAlone(const Table& table)
{
    const auto device = table.find(u"device_ns");
    const auto self = table.find(u"self_ns");
    const auto total = table.find(u"total_ns");
    if (!device || !self || !total)
        return false;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const auto time = table.at(row, *total).integer();
        if (time && (time != table.at(row, *device).integer() || time != table.at(row, *self).integer()))
            return false;
    }
    return true;
}

} // namespace

OperatorListing OperatorListing::ofGroups(const TablePtr& groups, const std::optional<Sort>& wanted)
{
    // The chart follows the sorted column where that is something to compare.
    static const QMap<QString, QString> measures{{"self_percent", "self_ns"}, {"device_percent", "device_ns"}};
    const QString column = wanted ? measures.value(wanted->column, wanted->column) : QString();
    const bool isComparable = column.endsWith("_ns") || QStringList{"count", "flops", "bytes"}.contains(column);
    const Ranking ranking(groups, isComparable ? column : QString());
    const auto order = wanted ? selectRows(*groups, {.sort = wanted}) : fail(Error());
    return {{groups, order ? order->rows : ranking.rows, order ? wanted : Sort{ranking.measure}},
            ranking.chart,
            {ranking.rows.begin(), ranking.rows.begin() + std::ssize(ranking.chart.bars)},
            ranking.topPercent ? ranking.sentence
                               : sentencesOf({Tr::tr("The highest rows in the column %1.").arg(ranking.measureTitle()),
                                              ranking.sentence}),
            inSentence(ranking.measureTitle()),
            ranking.unattributedPercent,
            isTimedOnDeviceAlone(*groups),
            hasFigures(*groups, "flops"),
            hasFigures(*groups, "provider")};
}

OperatorListing OperatorListing::ofCalls(const TablePtr& calls, const std::optional<Sort>& wanted)
{
    constexpr std::size_t mostBars = 2000;
    const Table& table = *calls;
    // A call that launches device work returns long before that is done.
    const bool isOnDevice = hasFigures(table, "device_ns");
    const Sort slowestFirst{isOnDevice ? "device_ns" : "duration_ns"};
    const Sort sort = wanted.value_or(slowestFirst);
    OperatorListing listing{{calls, selectRows(table, {.sort = sort})->rows, sort},
                            {},
                            {},
                            Tr::tr("%n call(s) in order of time.", nullptr, static_cast<int>(table.rowCount()))};
    const std::size_t duration = *table.find(slowestFirst.column);
    const QString& title = table.columns()[duration].title;
    listing.measure = title;
    listing.chart.series = {{title, isOnDevice ? Hue::Compute : Hue::Host}};
    const std::size_t stride = table.rowCount() / mostBars + 1;
    for (std::size_t first = 0; first < table.rowCount(); first += stride) {
        std::size_t slowest = first;
        for (std::size_t row = first; row < std::min(first + stride, table.rowCount()); ++row)
            slowest = table.at(row, duration).integer() > table.at(slowest, duration).integer() ? row : slowest;
        const Nanos time = table.at(slowest, duration).integer().value_or(0);
        listing.chart.bars.push_back(
            {QString::number(slowest + 1), {time}, Tr::tr("Call %1: %2").arg(slowest + 1).arg(formatDuration(time))});
        listing.rowsOfBars.push_back(static_cast<std::uint32_t>(slowest));
    }
    return listing;
}

} // namespace oplens
