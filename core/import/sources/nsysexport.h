#pragma once

#include "core/import/formats/runfinder.h"

namespace oplens {

/// Whether opening this closed report of Nsight Systems would run the user's `nsys`, which can take minutes.
bool needsNsysExport(const QString& report);

/// The runs in such a report, from an export that is kept in the cache. Without `nsys`, the error has the command to
/// run.
Result<std::vector<Run>> findInNsysReport(const QString& report, const RunFinder& finder, std::int64_t cacheBytes,
                                          Task& task);

} // namespace oplens
