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
};

/// Says that the rank lacks it, and how its producer records it. Empty where there is nothing to explain.
QString describeMissing(Missing what, const Rank& rank);

} // namespace oplens
