#pragma once

#include "ui/views/common/cells.h"

namespace oplens {

/// "MapOp_2", as findings name it, from a row with `op_type` and `op_id`.
QString inputOperatorName(const Cells& row);

/// The summary of `minddata_cpu_utilization`, with one row for the machine, the job and each operator.
TablePtr cpuUseTable(const Table& summary);

} // namespace oplens
