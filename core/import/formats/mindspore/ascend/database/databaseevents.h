#pragma once

#include "core/model/run.h"
#include "core/model/tracebuilder.h"

namespace oplens::mindspore {

/// Adds all that msprof's database holds, with any of PyTorch's tables, to `builder` and `rank`. `origin` is added to
/// its times.
Status readDatabaseEvents(const QString& path, Nanos origin, TraceBuilder& builder, Rank& rank,
                          const LoadOptions& options, Task& task);

} // namespace oplens::mindspore
