#pragma once

#include "core/analysis/compare/stepcomparison.h"

namespace oplens::compare {

/// How the time in the user's functions and annotations has changed. Unlike operators, they hold Python's own time.
struct CodeComparison {
    /// Of the chosen steps.
    static Result<CodeComparison> of(const MeasuredSide& base, const MeasuredSide& changed,
                                     std::optional<double> thresholdPercent, Task& task);

    /// Names the code that holds what the step has grown by. Empty unless it has, and some does.
    QString growthIn(const StepComparison& steps) const;

    TablePtr table; ///< Null if there is nothing to compare.
};

} // namespace oplens::compare
