#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

constexpr const char* ofMeanStep = Tr::noop("In a mean step: self time, or in a table of device work the device time.");

inline constexpr struct Changes : TableName {
    Field name = columns::name;
    Field base{"base_ns", Duration, Tr::noop("Base"), ofMeanStep};
    Field changed{"new_ns", Duration, Tr::noop("New"), ofMeanStep};
    Field delta{"delta_ns", Duration, Tr::noop("Change"), Tr::noop("The new time less the base.")};
    Field baseCount{"base_count", Real, Tr::noop("Base calls"), Tr::noop("In a mean step.")};
    Field newCount{"new_count", Real, Tr::noop("New calls"), Tr::noop("In a mean step.")};
    Field verdict{"verdict", Text, Tr::noop("Verdict"),
                  Tr::noop("Slower, faster, new, gone, or noise if steps vary as much.")};
    Field deltaPercent{"delta_percent", Percent, Tr::noop("Change (%)"), Tr::noop("Of the base.")};
    Field cause{"cause", Text, Tr::noop("Cause"), Tr::noop("The larger of the next two: calls or speed.")};
    Field calls{"calls_ns", Duration, Tr::noop("From calls"),
                Tr::noop("The part of the change that more or fewer calls explain.")};
    Field speed{"speed_ns", Duration, Tr::noop("From speed"),
                Tr::noop("The part that slower or faster calls explain.")};
} changes{{"diff", "changes"}};
inline constexpr Changes deviceChanges{{"diff", "device"}};
inline constexpr Changes codeChanges{{"diff", "code"}};

constexpr const char* ofMedian = Tr::noop("The median step time, or without steps the recorded time.");
constexpr const char* ofMean = Tr::noop("The mean step time, without a lone spike.");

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
    Field spikeStep{"spike_step", Id, Tr::noop("Lone spike"), Tr::noop("Its step in the new run.")};
    Field spike{"spike_ns", Duration, Tr::noop("Spike time")};
    Field tokens{"tokens", Count, Tr::noop("Tokens"), Tr::noop("A server's times are for so many, in both runs.")};
    Field basePerToken{"base_token_ns", Duration, Tr::noop("Base per token")};
    Field newPerToken{"new_token_ns", Duration, Tr::noop("New per token")};
} stepChanges{{"diff", "step"}};

inline constexpr struct SettingChanges : TableName {
    Field name = columns::name;
    Field base{"base", Text, Tr::noop("Base")};
    Field changed{"new", Text, Tr::noop("New")};
} settingChanges{{"diff", "settings"}};

} // namespace oplens::tables
