#pragma once

#include "core/analysis/tables/derived.h"

namespace oplens::tables {

struct OnCriticalPath : TableName {
    Field name = columns::name;
    Field kind{"kind", Text, Tr::noop("Kind"),
               Tr::noop("Such as kernel, copy, communication, operator, call, input or host.")};
};

constexpr Field pathsOwner{"for_rank", Id, Tr::noop("For rank"),
                           Tr::noop("The rank whose steps this critical path belongs to.")};
inline constexpr struct CriticalNames : OnCriticalPath {
    Field critical{"critical_ns", Duration, Tr::noop("On the path"), Tr::noop("Its time on the critical path.")};
    Field total{"total_ns", Duration, Tr::noop("Total time"),
                Tr::noop("All of its self time on that rank, whether on the critical path or not.")};
    Field gap = stepCosts.gap;
    Field rank{"rank", Id, Tr::noop("Rank"), Tr::noop("The rank on which it has the most time on the critical path.")};
    Field forRank = pathsOwner;
} criticalNames{{{"critical_path", "names"}}};

struct OnTypicalPath : OnCriticalPath {
    Field title{"title", Text, Tr::noop("Kind"), Tr::noop("The kind in words.")};
    Field shortName{"short_name", Text, Tr::noop("Name"),
                    Tr::noop("The name, without a kernel's namespaces and parameters.")};
    Field critical{"critical_ns", Duration, Tr::noop("On the path"),
                   Tr::noop("Its time on the critical path of a typical step.")};
    Field percent{"percent", Percent, Tr::noop("Share of the step")};
    Field forRank = pathsOwner;
};

inline constexpr struct TypicalPath : OnTypicalPath {
    Field total{"total_ns", Duration, Tr::noop("Total time"),
                Tr::noop("Its self time in a typical step, whether on the critical path or not.")};
    Field rank = criticalNames.rank;
    Field change{"change", Text, Tr::noop("Change"),
                 Tr::noop("The value to pass to --change to make it faster or slower.")};
} typicalPath{{{{"critical_path", "typical"}}}};

/// The same by kind, each with its largest name.
inline constexpr OnTypicalPath criticalKinds{{{"critical_path", "kinds"}}};

inline constexpr struct CriticalPath : OnCriticalPath {
    Field step = columns::step;
    Field rank{"rank", Id, Tr::noop("Rank"), Tr::noop("The rank on which it ran.")};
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
} whatIf{{"what_if", "steps"}};

inline constexpr struct WhatIfSummary : TableName {
    Field rank = columns::rank;
    Field steps = stepSummary.steps;
    Field period = stepSummary.period;
    Field predictedPeriod = whatIf.predictedPeriod;
    Field gain{"gain_ns", Duration, Tr::noop("Gain"), Tr::noop("The recorded step time minus the predicted one.")};
    Field gainPercent{"gain_percent", Percent, Tr::noop("Share of the step")};
    Field iterationsPerSecond = stepSummary.iterationsPerSecond;
    Field predictedIterations{"predicted_iterations_per_s", PerSecond, Tr::noop("Predicted iterations/s")};
    Field samplesPerSecond = stepSummary.samplesPerSecond;
    Field predictedSamples{"predicted_samples_per_s", PerSecond, Tr::noop("Predicted samples/s")};
} whatIfSummary{{"what_if", "summary"}};

} // namespace oplens::tables
