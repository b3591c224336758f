#include "ui/views/cluster/linkmap.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/sentences.h"
#include "ui/views/common/cells.h"

#include <map>

namespace oplens {

constexpr const auto& ofLink = tables::hcclLinks;

LinkMap::LinkMap(TablePtr table, const QString& wantedType, double slowPercent)
    : links(std::move(table))
    , rows(selectRows(*links, {.sort = Sort{ofLink.bandWidth, true}})->rows)
    , cells(links->rowCount())
{
    const auto typeOf = [this](std::uint32_t row) { return TableRow(*links, row).text(ofLink.linkType); };
    const auto isBetweenDevices = [this](std::uint32_t row) { return TableRow(*links, row).has(ofLink.meanBandWidth); };
    for (const std::uint32_t row : rows) {
        if (isBetweenDevices(row) && !types.contains(typeOf(row)))
            types << typeOf(row);
    }
    types.sort();
    type = types.contains(wantedType) ? wantedType : QString();
    std::erase_if(rows, [&](std::uint32_t row) { return !type.isEmpty() && typeOf(row) != type; });
    const std::vector between(rows.begin(), std::ranges::stable_partition(rows, isBetweenDevices).begin());
    if (between.empty()) {
        sentence = Tr::tr("No transfer between two devices was recorded.");
        return;
    }

    map.valueTitle = Tr::tr("Bandwidth");
    map.quantity = Quantity::KilobytesPerSecond;
    map.isLowWorse = true;
    const bool endsAreRanks = placeCells(between);
    auto slowest = std::make_shared<std::map<std::pair<int, int>, std::uint32_t>>();
    for (const std::uint32_t row : between) {
        if (slowest->try_emplace({cells[row]->row, cells[row]->column}, row).second)
            map.at(*cells[row]) = TableRow(*links, row).real(ofLink.bandWidth);
    }
    // Links that are all but equal must not span the whole scale.
    map.scaleIncludes = {TableRow(*links, between.back()).real(ofLink.bandWidth) / 2};
    map.details = [slowest, source = links](HeatCell cell) {
        const auto link = slowest->find({cell.row, cell.column});
        return link == slowest->end() ? QString()
                                      : linesOf(TableRow(*source, link->second),
                                                {ofLink.linkType, ofLink.communicationSize, ofLink.communicationCost});
    };
    sentence = sentencesOf(
        {markSlowLinks(slowPercent),
         endsAreRanks
             ? QString()
             : Tr::tr(
                 "These files number ranks within their group, so each row shows the rank that recorded the link."),
         links->note()});
}

/// Returns whether the links' ends are ranks of the job, which they are not if a rank records a link of others.
bool LinkMap::placeCells(const std::vector<std::uint32_t>& between)
{
    const bool endsAreRanks = std::ranges::all_of(between, [this](std::uint32_t row) {
        const TableRow link(*links, row);
        return link.integer(ofLink.rankId) == link.integer(ofLink.srcRank)
            || link.integer(ofLink.rankId) == link.integer(ofLink.dstRank);
    });
    using Key = std::pair<std::int64_t, std::int64_t>;
    const auto keysOf = [&](std::uint32_t row) {
        const TableRow link(*links, row);
        const std::int64_t from = link.integer(ofLink.srcRank);
        const std::int64_t to = link.integer(ofLink.dstRank);
        return endsAreRanks ? std::pair(Key(from, 0), Key(to, 0))
                            : std::pair(Key(link.integer(ofLink.rankId), 0), Key(from, to));
    };
    std::map<Key, int> down;
    std::map<Key, int> across;
    for (const std::uint32_t row : between) {
        down.try_emplace(keysOf(row).first);
        across.try_emplace(keysOf(row).second);
    }
    if (endsAreRanks) // With all ranks it is a square, whose diagonal is each rank itself.
        across.insert(down.begin(), down.end());
    for (auto& [key, place] : down) {
        place = static_cast<int>(map.rows.size());
        map.rows << QString::number(key.first);
    }
    for (auto& [key, place] : across) {
        place = static_cast<int>(map.columns.size());
        map.columns << (endsAreRanks ? QString::number(key.first) : QString("%1-%2").arg(key.first).arg(key.second));
    }
    map.rowTitle = endsAreRanks ? Tr::tr("From rank") : Tr::tr("Rank");
    map.columnTitle = endsAreRanks ? Tr::tr("To rank") : Tr::tr("Link");
    map.clearValues();
    for (const std::uint32_t row : between)
        cells[row] = HeatCell{down[keysOf(row).first], across[keysOf(row).second]};
    return endsAreRanks;
}

QString LinkMap::markSlowLinks(double slowPercent)
{
    QStringList verdicts;
    for (const std::uint32_t row : rows) {
        const TableRow link(*links, row);
        if (!link.flag(ofLink.isSlow))
            continue;
        map.marked.push_back(*cells[row]);
        verdicts << Tr::tr("Link %1 of rank %2 is marked: at %3 it is %4 slower than the mean %5 link.")
                        .arg(link.text(ofLink.srcDst), link.shown(ofLink.rankId), link.shown(ofLink.bandWidth),
                             link.shown(ofLink.slowerPercent), link.text(ofLink.linkType));
    }
    return verdicts.isEmpty() ? Tr::tr("No link is more than %1 % slower than the mean of its type.").arg(slowPercent)
                              : sentencesOf(verdicts);
}

std::optional<std::uint32_t> LinkMap::rowAt(HeatCell cell) const
{
    const auto row = std::ranges::find(rows, std::optional(cell), [this](std::uint32_t link) { return cells[link]; });
    return row == rows.end() ? std::nullopt : std::optional(*row);
}

} // namespace oplens
