#pragma once

#include "core/analysis/engine/digested.h"

namespace oplens {

/// For a digest's `operators` or `kernels`, whose figures for some steps come from its `step_sums`.
Result<Table> narrowedSums(const Context& context, const Query& query, Table whole, bool isOfKernels);

} // namespace oplens
