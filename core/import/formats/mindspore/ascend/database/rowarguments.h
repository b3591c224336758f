#pragma once

#include "core/import/formats/mindspore/ascend/database/databaserows.h"

/// The arguments of the slices that come from each table, under the names that the text export gives them.
namespace oplens::mindspore {

using ArgumentsPtr = std::shared_ptr<const ArgumentSource>;

/// The row that says more about a task.
struct TaskDetail {
    enum Table : std::uint8_t { Compute, Communication, Copy };

    Table table = Compute;
    std::int64_t row = 0;
};

/// By `globalTaskId`.
using TaskDetails = std::unordered_map<std::int64_t, TaskDetail>;

ArgumentsPtr argumentsOfFrameworkCalls(const DatabaseRows& rows);
ArgumentsPtr argumentsOfRuntimeCalls(const DatabaseRows& rows);
ArgumentsPtr argumentsOfMarks(const DatabaseRows& rows);
/// With the hardware counters of each kernel.
ArgumentsPtr argumentsOfTasks(const DatabaseRows& rows, TaskDetails details);
ArgumentsPtr argumentsOfCollectives(const DatabaseRows& rows, database::Strings dataTypes);

} // namespace oplens::mindspore
