#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

constexpr Field fixAsChange{"change", Json, Tr::noop("As a change"),
                            Tr::noop("The values of --change that simulate the fix.")};

inline constexpr struct Findings : TableName {
    Field rule{"rule", Text, Tr::noop("Rule")};
    Field message{"message", Text, Tr::noop("Finding")};
    Field gain{"gain_ns", Duration, Tr::noop("Gain"), Tr::noop("The estimated saving in each step.")};
    Field gainPercent{"gain_percent", Percent, Tr::noop("Of the step")};
    Field severity{"severity", Text, Tr::noop("Severity"), Tr::noop("Whether this is a problem, or only a remark.")};
    Field title{"title", Text, Tr::noop("Title")};
    Field evidence{"evidence", Text, Tr::noop("Evidence")};
    Field remedy{"remedy", Text, Tr::noop("What to change")};
    Field method{"method", Text, Tr::noop("How the gain was estimated")};
    Field view{"view", Text, Tr::noop("View"), Tr::noop("Where the evidence opens.")};
    Field rank = columns::rank;
    Field firstStep{"first_step", Id, Tr::noop("From step")};
    Field lastStep{"last_step", Id, Tr::noop("To step")};
    Field start{"start_ns", Timestamp, Tr::noop("Start")};
    Field end{"end_ns", Timestamp, Tr::noop("End")};
    Field search{"search", Text, Tr::noop("Search")};
    Field ranks{"ranks", Json, Tr::noop("Ranks"), Tr::noop("Every rank with this finding.")};
    Field values{"values", Json, Tr::noop("Figures")};
    Field change = fixAsChange;
} findings{{"advice", "findings"}};

/// One row.
inline constexpr struct Outlook : TableName {
    Field step{"step_ns", Duration, Tr::noop("Step time"),
               Tr::noop("The time of the typical step, or of the mean step where the column method says so.")};
    Field predicted{"predicted_ns", Duration, Tr::noop("With all fixes")};
    Field gain{"gain_ns", Duration, Tr::noop("Gain"),
               Tr::noop("The gain of all fixes together, which is not the sum of their separate gains.")};
    Field gainPercent = findings.gainPercent;
    Field problems{"problems", Count, Tr::noop("Problems")};
    Field limit{"limit", Text, Tr::noop("What limits the step")};
    Field next{"next", Text, Tr::noop("The next gain"),
               Tr::noop("What would bring the next gain, once all fixes are made.")};
    Field nextGain{"next_gain_ns", Duration, Tr::noop("Next gain")};
    Field change = fixAsChange;
    Field method = findings.method;
} outlook{{"advice", "summary"}};

} // namespace oplens::tables
