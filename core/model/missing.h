#pragma once

#include "core/model/rank.h"

namespace oplens {

/// What a profile can lack.
enum class Missing : std::uint8_t {
    Events,
    SingleCalls, ///< It has only totals.
    Operators,
    OperatorCalls, ///< Totals of operators are not enough.
    DeviceWork,
    Steps,
    StepMarks, ///< Its steps had to be inferred.
    Shapes,
    Flops,
    Providers,
    Scopes,
    Modules,
    Annotations,
    Frames,
    Counters,
    CounterSamples,
    Allocations,
    Collectives,
    CollectiveSizes,
    GraphCapture,
    ServingSteps,
};

/// Says that the rank lacks it, and how its producer records it. Empty where there is nothing to explain.
Phrase describeMissing(Missing what, const Rank& rank);
Phrase describeMissing(Missing what, Framework framework);

} // namespace oplens
