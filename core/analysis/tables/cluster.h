#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct Collectives : TableName {
    Field name = columns::name;
    Field step = columns::step;
    Field start = columns::start;
    Field duration = columns::duration;
    Field bytes{"bytes", Bytes, Tr::noop("Size"), Tr::noop("Of this rank's input.")};
    Field group = columns::group;
    Field groupSize{"group_size", Count, Tr::noop("Group size")};
    Field identity{"identity", Text, Tr::noop("Identity"),
                   Tr::noop("What the producer calls this collective on all ranks.")};
    Field recordedName{"recorded_name", Text, Tr::noop("Recorded as")};
    Field slice = columns::slice;
} collectives{{"collectives", "", TableName::InDigests}};

/// Null for a rank that took part in no paired collective.
struct Waits {
    Field causedWait{"caused_wait_ns", Duration, Tr::noop("Caused wait"),
                     Tr::noop("How long all other ranks together waited for it.")};
    Field wait{"wait_ns", Duration, Tr::noop("Waited"), Tr::noop("In collectives, for the last rank to join.")};
    Field transfer{"transfer_ns", Duration, Tr::noop("Transfer"),
                   Tr::noop("In collectives, once all ranks had joined.")};
    Field lastCount{"last_count", Count, Tr::noop("Came last"),
                    Tr::noop("The collectives that it was the last to join.")};
    Field collectives{"collectives", Count, Tr::noop("Collectives"),
                      Tr::noop("Those that were paired with other ranks.")};
    Field delay{"delay_ns", Duration, Tr::noop("Delay"),
                Tr::noop("Where it came last, how much later than the median of the others.")};
};

inline constexpr struct Stragglers : TableName {
    Field rank = columns::rank;
    Waits waits = {};
    Field delayPerStep{"delay_per_step_ns", Duration, Tr::noop("Delay a step"), Tr::noop("The median over its steps.")};
    Field doing{"doing", Text, Tr::noop("Meanwhile"), Tr::noop("What took it most time beyond that of its peers.")};
    Field doingTime{"doing_ns", Duration, Tr::noop("Extra time"), Tr::noop("That time.")};
    Field clockOffset{"clock_offset_ns", Duration, Tr::noop("Clock offset"),
                      Tr::noop("How far its clock is ahead of the first rank's.")};
    Field moment{"moment_ns", Timestamp, Tr::noop("Moment"), Tr::noop("Its longest delay, on its own clock.")};
    Field momentLength = columns::momentLength;
    Field isStraggler{"is_straggler", Flag, Tr::noop("Straggler"),
                      Tr::noop("It is notably late, and waits little itself.")};
    Field causedPercent{"caused_percent", Percent, Tr::noop("Share of all waiting")};
} stragglers{{"stragglers", "ranks"}};

inline constexpr struct Meanwhile : TableName {
    Field rank = columns::rank;
    Field name = columns::name;
    Field kind = columns::activityKind;
    Field excess{"excess_ns", Duration, Tr::noop("Extra time"), Tr::noop("Its time less that of its peers.")};
    Field time{"time_ns", Duration, Tr::noop("Time")};
    Field peer{"peer_ns", Duration, Tr::noop("Its peers' time"),
               Tr::noop("The median of a few ranks that waited for it. Empty if they never do this.")};
    Field step = columns::step;
    Field moment{"moment_ns", Timestamp, Tr::noop("Moment"), Tr::noop("The longest stretch, on its own clock.")};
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
                 Tr::noop("Its longest delay or wait, or else the step, on its own clock.")};
    Field momentLength = columns::momentLength;
} stragglerSteps{{"stragglers", "steps"}};

struct Transfers : TableName {
    Field name = columns::name;
    Field group = columns::group;
    Field ranks{"ranks", Count, Tr::noop("Ranks"), Tr::noop("Those whose calls were paired.")};
    Field groupSize{"group_size", Count, Tr::noop("Group size")};
    Field bytes{"bytes", Bytes, Tr::noop("Size"), Tr::noop("Of the last rank's input to one call.")};
    Field wait{"wait_ns", Duration, Tr::noop("Wait"), Tr::noop("How long the first rank waited for the last.")};
    Field transfer{"transfer_ns", Duration, Tr::noop("Transfer"), Tr::noop("The time once all ranks had joined.")};
    Field bandwidth{"bandwidth", BytesPerSecond, Tr::noop("Bandwidth"), Tr::noop("The size over the transfer time.")};
    Field busBandwidth{"bus_bandwidth", BytesPerSecond, Tr::noop("Bus bandwidth"),
                       Tr::noop("What each link carried. Compare this with the hardware's limit.")};
};

inline constexpr struct PairedCollectives : Transfers {
    Field step = columns::step;
    Field lastRank{"last_rank", Id, Tr::noop("Last rank"), Tr::noop("The rank that the others waited for.")};
    Field start{"start_ns", Timestamp, Tr::noop("Start"), Tr::noop("On the last rank, by its own clock.")};
    Field slice = columns::slice;
} pairedCollectives{{{"stragglers", "collectives"}}};

inline constexpr struct CollectiveSizes : Transfers {
    Field count = columns::count;
} collectiveSizes{{{"stragglers", "sizes"}}};

} // namespace oplens::tables
