#pragma once

#include "core/import/formats/mindspore/rankfiles.h"
#include "core/model/rank.h"

#include <QDir>

namespace oplens::mindspore {

constexpr auto outputFolderName = "ASCEND_PROFILER_OUTPUT";
constexpr auto msprofOutputName = "mindstudio_profiler_output";

struct RankFolder {
    QString path;
    int rank = 0;
    RankFiles files;
    Framework framework = Framework::Unknown;
};

// Each fails with MissingData for a folder of another kind, and with BadInput for one that was never exported.

/// A `*_ascend_ms` or `*_ascend_pt` folder, whatever its name.
Result<std::vector<RankFolder>> ranksInProfilerFolder(const QDir& folder);

/// A `PROF_*` folder. In the layout of 2023 it can hold several devices.
Result<std::vector<RankFolder>> ranksInMsprofFolder(const QDir& folder);

/// Tables that were copied out of the profiler's folder under their own names, with the timeline if that is there too.
std::optional<RankFolder> copiedRankIn(const QDir& folder);

/// One such table: with the others if it has kept its name, and else alone, known by its header.
std::optional<RankFolder> copiedRankOf(const QString& path);

/// The folders in `parent`, oldest first by the time in their names.
QStringList subfoldersByTime(const QDir& parent);

/// The number of a folder such as `rank_3`, else 0.
int rankInFolderName(const QDir& folder);

} // namespace oplens::mindspore
