#pragma once

#include "core/analysis/engine/jobanalyser.h"
#include "core/analysis/replay/prediction.h"

namespace oplens::replay {

/// Those of a rank's steps in scope that "a step takes" speaks of. A gain is their median before less that after.
struct TypicalSteps {
    int rank = 0;
    std::vector<std::size_t> places = {};
    Nanos period = 0;
    double iterations = 1; ///< In each.
    double scale = 1; ///< See steptable::scaleOfDetail(). `period` has it.

    static Result<TypicalSteps> of(const JobContext& job, int rank);

    /// The places of those whose single calls were recorded.
    std::vector<std::size_t> withDetail(const Prediction& prediction) const;
    /// Empty if none of them has its single calls.
    std::optional<Nanos> periodIn(const Prediction& prediction) const;
};

} // namespace oplens::replay
