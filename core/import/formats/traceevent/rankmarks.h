#pragma once

#include "core/import/formats/traceevent/fileslices.h"
#include "core/model/warnings.h"

namespace oplens::traceevent {

/// How a merging script named a rank within a process's id or name: `[TP01-DP00]` or `rank 3`. Empty if it did not.
QString rankLabelIn(const QString& text);
/// The first number in that.
std::optional<int> rankNamedIn(const QString& text);

/// If the file holds several ranks, gives each process its rank and keeps the ranks' correlations and flows apart.
/// `kinds` are those of each process.
void markMergedRanks(const FileSlices& slices, const std::vector<Kinds>& kinds, const QString& path,
                     Warnings& warnings);

} // namespace oplens::traceevent
