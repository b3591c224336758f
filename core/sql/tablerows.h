#pragma once

#include "core/sql/source.h"

namespace oplens::sql {

/// `SELECT *` gives the table's own columns. The other `declared` ones are null, but for `rank`. Any column of text
/// or integers gets an index when a query looks a value up in it.
Source sourceOf(const TablePtr& table, const std::vector<Field>& declared, std::optional<int> rank);

} // namespace oplens::sql
