#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

constexpr const char* ofMeanStep =
    Tr::noop("The self time in an average step, or the device time in a table of device work.");

inline constexpr struct Changes : TableName {
    Field name = columns::name;
    Field base{"base_ns", Duration, Tr::noop("Base"), ofMeanStep};
    Field changed{"new_ns", Duration, Tr::noop("New"), ofMeanStep};
    Field delta{"delta_ns", Duration, Tr::noop("Change"), Tr::noop("The new time minus the baseline's.")};
    Field baseCount{"base_count", Real, Tr::noop("Base calls"), Tr::noop("The number in an average step.")};
    Field newCount{"new_count", Real, Tr::noop("New calls"), Tr::noop("The number in an average step.")};
    Field verdict{"verdict", Text, Tr::noop("Verdict"),
                  Tr::noop("Slower, faster, new or gone; or noise, if the steps vary by that much anyway.")};
    Field deltaPercent{"delta_percent", Percent, Tr::noop("Change (%)"),
                       Tr::noop("The change as a share of the baseline.")};
    Field cause{"cause", Text, Tr::noop("Cause"),
                Tr::noop("Which explains more of the change: the number of calls, or their speed.")};
    Field calls{"calls_ns", Duration, Tr::noop("From calls"),
                Tr::noop("The part of the change that more or fewer calls explain.")};
    Field speed{"speed_ns", Duration, Tr::noop("From speed"),
                Tr::noop("The part that slower or faster calls explain.")};
} changes{{"diff", "changes"}};
inline constexpr Changes deviceChanges{{"diff", "device"}};
inline constexpr Changes codeChanges{{"diff", "code"}};

constexpr const char* ofMedian = Tr::noop("The median step time, or the whole recorded time if there are no steps.");
constexpr const char* ofMean = Tr::noop("The mean step time, leaving out a single spike.");

inline constexpr struct StepChanges : TableName {
    Field name = columns::name;
    Field base{"base_ns", Duration, Tr::noop("Base"), ofMedian};
    Field changed{"new_ns", Duration, Tr::noop("New"), ofMedian};
    Field delta{"delta_ns", Duration, Tr::noop("Change")};
    Field baseCount{"base_count", Count, Tr::noop("Base steps")};
    Field newCount{"new_count", Count, Tr::noop("New steps")};
    Field verdict{"verdict", Text, Tr::noop("Verdict")};
    Field deltaPercent{"delta_percent", Percent, Tr::noop("Change (%)")};
    Field kind{"kind", Text, Tr::noop("Kind")};
    Field network{"network", Text, Tr::noop("Network")};
    Field baseMean{"base_mean_ns", Duration, Tr::noop("Base mean"), ofMean};
    Field newMean{"new_mean_ns", Duration, Tr::noop("New mean"), ofMean};
    Field meanDeltaPercent{"mean_delta_percent", Percent, Tr::noop("Change of the mean (%)")};
    Field baseStalls{"base_stalls", Count, Tr::noop("Base stalls")};
    Field newStalls{"new_stalls", Count, Tr::noop("New stalls")};
    Field spikeStep{"spike_step", Id, Tr::noop("Lone spike"),
                    Tr::noop("The step of the new run in which the spike happened.")};
    Field spike{"spike_ns", Duration, Tr::noop("Spike time")};
    Field tokens{"tokens", Count, Tr::noop("Tokens"),
                 Tr::noop("For a server, the number of tokens at which both runs are compared.")};
    Field basePerToken{"base_token_ns", Duration, Tr::noop("Base per token")};
    Field newPerToken{"new_token_ns", Duration, Tr::noop("New per token")};
} stepChanges{{"diff", "step"}};

inline constexpr struct SettingChanges : TableName {
    Field name = columns::name;
    Field base{"base", Text, Tr::noop("Base")};
    Field changed{"new", Text, Tr::noop("New")};
} settingChanges{{"diff", "settings"}};

} // namespace oplens::tables
