#pragma once

#include "ui/kit/charts/heatmapdata.h"

namespace oplens {

/// One column of the table `steps` of `stragglers`, laid out as ranks by steps.
struct StepMap {
    /// The columns that can be shown, in order of preference.
    static QStringList measures();

    /// Takes another measure if `wanted` has no figures.
    StepMap(TablePtr steps, const QString& wanted);

    std::optional<std::uint32_t> rowAt(HeatCell cell) const;

    TablePtr table;
    QStringList offered; ///< The measures that have figures.
    QString measure;
    HeatMapData map;
    std::vector<HeatCell> cells; ///< Of each row of the table.
    std::vector<std::uint32_t> rows; ///< Largest first.
    QString sentence;
};

} // namespace oplens
