#pragma once

#include "core/import/formats/runfinder.h"

namespace oplens {

/// Whether the file's content is a zip or a tar archive, the latter also packed with gzip or zstd.
bool isArchive(const QString& path);

/// Unpacks the archive's plain files into a private folder, which lives as long as any of the runs.
Result<std::vector<Run>> findInArchive(const QString& path, const RunFinder& finder, std::int64_t mostBytes,
                                       Task& task);

} // namespace oplens
