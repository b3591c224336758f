#pragma once

#include "core/sql/openrank.h"
#include "core/sql/source.h"

namespace oplens::sql {

/// The rows of `declared::slices`. An index is built when a query first needs it, takes four bytes a slice, and stays
/// with the trace.
std::unique_ptr<Rows> sliceRows(OpenRankPtr rank);

/// Tells the planner of those indexes.
void describeSliceIndexes(Source& source);

} // namespace oplens::sql
