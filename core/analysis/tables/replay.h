#pragma once

#include "core/analysis/tables/steps.h"

namespace oplens::tables {

struct OnCriticalPath : TableName {
    Field name = columns::name;
    Field kind{"kind", Text, Tr::noop("Kind"),
               Tr::noop("Such as kernel, copy, communication, operator, call, input or host.")};
};

constexpr Field pathsOwner{"for_rank", Id, Tr::noop("For rank"), Tr::noop("The rank whose steps the path decides.")};

inline constexpr struct CriticalNames : OnCriticalPath {
    Field critical{"critical_ns", Duration, Tr::noop("On the path"), Tr::noop("Its part of the steps' paces.")};
    Field total{"total_ns", Duration, Tr::noop("Total time"),
                Tr::noop("All its own time on that rank, on the path or not.")};
    Field gap = stepCosts.gap;
    Field rank{"rank", Id, Tr::noop("Rank"), Tr::noop("Where the path spends most time on it.")};
    Field forRank = pathsOwner;
} criticalNames{{{"critical_path", "names"}}};

inline constexpr struct CriticalPath : OnCriticalPath {
    Field step = columns::step;
    Field rank{"rank", Id, Tr::noop("Rank"), Tr::noop("Where it ran.")};
    Field start = columns::start;
    Field duration = columns::duration;
    Field slice = columns::slice;
    Field forRank = pathsOwner;
} criticalPath{{{"critical_path", "path"}}};

inline constexpr struct WhatIf : TableName {
    Field step = columns::step;
    Field pace = columns::pace;
    Field predicted{"predicted_ns", Duration, Tr::noop("Predicted pace"), Tr::noop("The pace after the changes.")};
    Field gap = stepTrace.gap;
    Field predictedGap{"predicted_gap_ns", Duration, Tr::noop("Predicted gap"), Tr::noop("The gap after the changes.")};
    Field period = columns::period;
    Field predictedPeriod{"predicted_period_ns", Duration, Tr::noop("Predicted step time"),
                          Tr::noop("The step time after the changes.")};
    Field rank = columns::rank;
} whatIf{{"what_if", ""}};

} // namespace oplens::tables
