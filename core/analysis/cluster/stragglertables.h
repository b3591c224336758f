#pragma once

#include "core/analysis/cluster/jobrecords.h"
#include "core/analysis/cluster/waits.h"

namespace oplens::cluster {

/// One of the tables that `stragglers` declares.
Result<Table> stragglerTable(const Query& query, const JobContext& job, const JobRecords& records, const Waits& waits);

} // namespace oplens::cluster
