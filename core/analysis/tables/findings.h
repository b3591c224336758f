#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct Findings : TableName {
    Field rule{"rule", Text, Tr::noop("Rule")};
    Field message{"message", Text, Tr::noop("Finding")};
    Field gain{"gain_ns", Duration, Tr::noop("Gain"), Tr::noop("The estimated saving in each step.")};
    Field gainPercent{"gain_percent", Percent, Tr::noop("Of the step")};
    Field severity{"severity", Text, Tr::noop("Severity"), Tr::noop("A problem, or only a remark.")};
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
} findings{{"advice"}};

} // namespace oplens::tables
