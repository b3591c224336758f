#pragma once

#include "core/import/formats/database/gpurank.h"

namespace oplens::nsight {

using database::Database;
using database::DatabasePtr;
using database::GpuRank;
using database::Row;
using database::Strings;

constexpr std::string_view kernelTable = "CUPTI_ACTIVITY_KIND_KERNEL";
constexpr std::string_view copyTable = "CUPTI_ACTIVITY_KIND_MEMCPY";
constexpr std::string_view fillTable = "CUPTI_ACTIVITY_KIND_MEMSET";
constexpr std::string_view graphTable = "CUPTI_ACTIVITY_KIND_GRAPH_TRACE";
constexpr std::string_view callTable = "CUPTI_ACTIVITY_KIND_RUNTIME";
constexpr std::string_view rangeTable = "NVTX_EVENTS";
constexpr std::string_view systemCallTable = "OSRT_API";

/// A `globalTid` or `globalPid` has the thread in its lowest 24 bits, then the process, and then the machine.
constexpr std::int64_t processOf(std::int64_t globalId)
{
    return globalId >> 24;
}

/// The thread of a global id, or the pid of a process.
constexpr std::int64_t lowPartOf(std::int64_t id)
{
    return id & 0xffffff;
}

/// One process of an export. `process` is what processOf() gives.
Result<Rank> loadProcess(std::int64_t process, const DatabasePtr& file, const LoadOptions& options, Task& task);

} // namespace oplens::nsight
