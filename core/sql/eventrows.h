#pragma once

#include "core/sql/openrank.h"
#include "core/sql/source.h"

namespace oplens::sql {

/// The rows of the table of events that has this name.
std::unique_ptr<Rows> eventRows(const QString& table, OpenRankPtr rank);

} // namespace oplens::sql
