#pragma once

#include "ui/kit/charts/heatmapdata.h"

namespace oplens {

/// One column of the table `steps` of `stragglers`, laid out as ranks by steps.
struct StepMap {
    /// Takes another measure if `wanted` has no figures.
    StepMap(TablePtr steps, const QString& wanted);

    std::optional<std::uint32_t> rowAt(HeatCell cell) const;

    TablePtr table;
    QStringList offered; ///< The measures that have figures.
    Field measure;
    HeatMapData map;
    std::vector<HeatCell> cells; ///< Of each row of the table.
    std::vector<std::uint32_t> rows; ///< Largest first.
    QString sentence;
};

} // namespace oplens
