#pragma once

#include "core/analysis/compare/side.h"

namespace oplens::compare {

/// The steps of one kind that two servers ran at the same batch size, the commonest first. Prefills seldom repeat their
/// size, so failing that they are taken per token, in the range of sizes that both have. Empty if there is none.
std::vector<Batch> commonBatches(const MeasuredSide& base, const MeasuredSide& changed, const StepKind& kind);

/// Whether a run's steps of this kind tell their tokens.
bool tellsTokens(const MeasuredSide& run, const StepKind& kind);

} // namespace oplens::compare
