#pragma once

#include "ui/kit/charts/heatmapdata.h"

namespace oplens {

/// The table `links` of `cluster_hccl` as a heat map of bandwidth.
struct LinkMap {
    TablePtr links;
    QStringList types;
    QString type; ///< Of the links that are shown; empty for all.
    std::vector<std::uint32_t> rows; ///< Those links, slowest first.
    std::vector<std::optional<HeatCell>> cells; ///< By row of the table. A copy within a device has none.
    HeatMapData map;
    QString sentence;

    /// `slowPercent` is the threshold that the links were judged by.
    LinkMap(TablePtr table, const QString& wantedType, double slowPercent);

    /// The slowest link in that cell.
    std::optional<std::uint32_t> rowAt(HeatCell cell) const;

private:
    bool placeCells(const std::vector<std::uint32_t>& between);
    QString markSlowLinks(double slowPercent);
};

} // namespace oplens
