#pragma once

#include "core/analysis/engine/jobanalyser.h"

namespace oplens {

/// One way to compare ranks: columns that add up to a figure for each.
struct RankMeasure {
    QString id;
    std::vector<Field> parts;
    std::size_t neededParts = 0; ///< So many of the first must have figures.
    bool isLowWorse = false;
};

/// Those that a table with a row for each rank has figures for.
std::vector<RankMeasure> measuresOf(const Table& ranks);
/// The rows of `tables::rankImbalance` for such a table, which spares one who has it from loading every rank again.
Table imbalanceOf(const Table& ranks);
/// The same for all such tables of the job.
Result<Table> imbalanceOf(const JobContext& job);

} // namespace oplens
