#pragma once

#include "core/model/run.h"

namespace oplens::snapshot {

/// Reads one file as a rank without events, which has the attachment `recorded`.
Result<Rank> loadSnapshotRank(const QStringList& files, const LoadOptions& options, Task& task);

} // namespace oplens::snapshot
