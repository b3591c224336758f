#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

/// `tables::memoryGrowth`, from the scope's rows of `tables::memorySteps`. It works on a digest too.
Result<Table> growthOf(const Table& memorySteps, const Context& context);

} // namespace oplens
