#pragma once

#include "core/base/task.h"
#include "core/import/formats/mindspore/rankfiles.h"
#include "core/model/rank.h"

namespace oplens::mindspore {

/// Reads the operator, type and activity tables of every site. A table that cannot be read keeps its error.
void readOperatorTables(const RankFiles& files, Aggregates& aggregates, Warnings& warnings, int threads, Task& task);

// The tables of PyNative mode, as those of the AI Core.
Result<Aggregates> readPynativeTypes(const QString& path, Task& task);
Result<Aggregates> readPynativeOperators(const QString& path, Task& task);

SliceKind gpuActivityKind(std::string_view name);

/// The first columns of `aicpu_intermediate`, in order. Its last two are the start and the end.
QStringList aiCpuColumns();

} // namespace oplens::mindspore
