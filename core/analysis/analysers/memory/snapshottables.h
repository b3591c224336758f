#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens::snapshot {

/// The query's table of the analyser `memory`, from the rank's snapshot.
Result<Table> memoryTableOf(const Context& context, const Query& query);

} // namespace oplens::snapshot
