#pragma once

#include "core/analysis/analysers/hangs/standings.h"
#include "core/model/query.h"

namespace oplens::hangs {

/// Of the group that the query's `within` names by `group` or `id`, or else of the one that the verdict is about.
Result<Table> gridOf(const Inquest& inquest, const Query& query);

} // namespace oplens::hangs
