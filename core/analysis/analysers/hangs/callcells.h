#pragma once

#include "core/analysis/analysers/hangs/recordedjob.h"
#include "core/model/table.h"

namespace oplens::hangs {

/// Adds a row to a table that has a tables::FlightCall between the two lists of cells.
inline void addRowWith(Table& table, std::initializer_list<Value> before, const RecordedJob& job, const CallRef& call,
                       std::initializer_list<Value> after)
{
    std::vector<Value> cells(before);
    cells.reserve(table.columns().size());
    if (call) {
        const JobGroup& group = job.groups()[call.group];
        const FlightRecord::Operation& operation = call.operation();
        cells.insert(cells.end(), {operation.name, textOrNull(call.stack().site), group.name, textOrNull(group.purpose),
                                   call->sequence, textOrNull(operation.inputSizes), textOrNull(operation.inputTypes)});
    }
    cells.resize(table.columns().size() - after.size());
    cells.insert(cells.end(), after);
    table.addRow(cells);
}

} // namespace oplens::hangs
