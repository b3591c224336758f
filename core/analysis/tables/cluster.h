#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct Collectives : TableName {
    Field name = columns::name;
    Field step = columns::step;
    Field start = columns::start;
    Field duration = columns::duration;
    Field bytes{"bytes", Bytes, Tr::noop("Size"), Tr::noop("The size of this rank's input.")};
    Field group = columns::group;
    Field groupSize{"group_size", Count, Tr::noop("Group size")};
    Field identity{"identity", Text, Tr::noop("Identity"),
                   Tr::noop("The profiler's name for this collective, which is the same on all ranks.")};
    Field recordedName{"recorded_name", Text, Tr::noop("Recorded as")};
    Field slice = columns::slice;
} collectives{{"collectives", "", TableName::InDigests}};

/// Null for a rank that took part in no paired collective.
struct Waits {
    Field causedWait{"caused_wait_ns", Duration, Tr::noop("Caused wait"),
                     Tr::noop("The total time that all other ranks spent waiting for this one.")};
    Field wait{"wait_ns", Duration, Tr::noop("Waited"),
               Tr::noop("Time spent in collectives waiting for the last rank to join.")};
    Field transfer{"transfer_ns", Duration, Tr::noop("Transfer"),
                   Tr::noop("Time spent in collectives after all ranks had joined.")};
    Field lastCount{"last_count", Count, Tr::noop("Came last"),
                    Tr::noop("How many collectives this rank joined last.")};
    Field collectives{"collectives", Count, Tr::noop("Collectives"),
                      Tr::noop("How many of its collectives were matched with those of other ranks.")};
    Field delay{"delay_ns", Duration, Tr::noop("Delay"),
                Tr::noop("Where it came last, how much later than the median of the others.")};
};

inline constexpr struct Stragglers : TableName {
    Field rank = columns::rank;
    Waits waits = {};
    Field delayPerStep{"delay_per_step_ns", Duration, Tr::noop("Delay a step"),
                       Tr::noop("Its delay in a median step.")};
    Field doing{"doing", Text, Tr::noop("Meanwhile"),
                Tr::noop("The activity in which it spent the most extra time, compared with the other ranks.")};
    Field doingTime{"doing_ns", Duration, Tr::noop("Extra time"),
                    Tr::noop("How much longer it spent in that activity than the other ranks did.")};
    Field clockOffset{"clock_offset_ns", Duration, Tr::noop("Clock offset"),
                      Tr::noop("How far its clock is ahead of the first rank's.")};
    Field moment{"moment_ns", Timestamp, Tr::noop("Moment"),
                 Tr::noop("When its longest delay happened, by its own clock.")};
    Field momentLength = columns::momentLength;
    Field isStraggler{"is_straggler", Flag, Tr::noop("Straggler"),
                      Tr::noop("Whether this rank is clearly late, while it seldom has to wait itself.")};
    Field causedPercent{"caused_percent", Percent, Tr::noop("Share of all waiting")};
} stragglers{{"stragglers", "ranks"}};

inline constexpr struct Meanwhile : TableName {
    Field rank = columns::rank;
    Field name = columns::name;
    Field kind = columns::activityKind;
    Field excess{"excess_ns", Duration, Tr::noop("Extra time"),
                 Tr::noop("How much longer it spent here than the other ranks did.")};
    Field time{"time_ns", Duration, Tr::noop("Time")};
    Field peer{"peer_ns", Duration, Tr::noop("Its peers' time"),
               Tr::noop("The median time of a few ranks that waited for it. Empty if they never do this.")};
    Field step = columns::step;
    Field moment{"moment_ns", Timestamp, Tr::noop("Moment"),
                 Tr::noop("When the longest stretch began, by the rank's own clock.")};
    Field momentLength = columns::momentLength;
} meanwhile{{"stragglers", "meanwhile"}};

inline constexpr struct StragglerSteps : TableName {
    Field rank = columns::rank;
    Field step = columns::step;
    Field start = columns::start;
    Field duration = columns::duration;
    Field pace = columns::pace;
    Field period = columns::period;
    Waits waits = {};
    Field moment{"moment_ns", Timestamp, Tr::noop("Moment"),
                 Tr::noop("When its longest delay or wait began, or else the step, by the rank's own clock.")};
    Field momentLength = columns::momentLength;
} stragglerSteps{{"stragglers", "steps"}};

struct Transfers : TableName {
    Field name = columns::name;
    Field group = columns::group;
    Field ranks{"ranks", Count, Tr::noop("Ranks"), Tr::noop("The ranks whose calls were matched.")};
    Field groupSize{"group_size", Count, Tr::noop("Group size")};
    Field bytes{"bytes", Bytes, Tr::noop("Size"), Tr::noop("The size of the last rank's input to one call.")};
    Field wait{"wait_ns", Duration, Tr::noop("Wait"), Tr::noop("How long the first rank waited for the last.")};
    Field transfer{"transfer_ns", Duration, Tr::noop("Transfer"), Tr::noop("The time once all ranks had joined.")};
    Field bandwidth{"bandwidth", BytesPerSecond, Tr::noop("Bandwidth"),
                    Tr::noop("The data size divided by the transfer time.")};
    Field busBandwidth{"bus_bandwidth", BytesPerSecond, Tr::noop("Bus bandwidth"),
                       Tr::noop("What each link carried. Compare this with the hardware's limit.")};
};

inline constexpr struct PairedCollectives : Transfers {
    Field step = columns::step;
    Field lastRank{"last_rank", Id, Tr::noop("Last rank"), Tr::noop("The rank that the others waited for.")};
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("When the last rank joined, by that rank's clock.")};
    Field slice = columns::slice;
} pairedCollectives{{{"stragglers", "collectives"}}};

inline constexpr struct CollectiveSizes : Transfers {
    Field count = columns::count;
} collectiveSizes{{{"stragglers", "sizes"}}};

} // namespace oplens::tables
