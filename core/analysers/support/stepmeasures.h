#pragma once

#include "core/analysers/analyser.h"
#include "core/analysers/support/phases.h"
#include "core/analysers/support/steps.h"

namespace oplens {

/// The device work that one step launched.
struct LaunchedWork {
    Interval span;
    Nanos busy = 0;
    PerPhase<Nanos> phases{}; ///< By what the host was doing at the launch. They add up to `busy`.
};

struct MeasuredStep {
    Step step;
    std::optional<LaunchedWork> device = {};
    /// The figure to judge the step by: the device's span where the host runs ahead, and else the host's time.
    Nanos pace = 0;
    bool isPartial = false;
    bool isWarmUp = false;
    bool isOutlier = false;
};

struct MeasuredSteps {
    std::vector<MeasuredStep> steps;
    bool hostRunsAhead = false;
};

/// Measures all steps, since each is judged against the others.
MeasuredSteps measureSteps(const Context& context, const Steps& steps);

} // namespace oplens
