#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

/// One call of a flight record.
struct FlightCall {
    Field collective{"collective", Text, Tr::noop("Call"), Tr::noop("The collective, send or receive.")};
    Field site{"site", Text, Tr::noop("Line"), Tr::noop("The innermost frame of the job's own code.")};
    Field group{"group", Text, Tr::noop("Group"), Tr::noop("The name of the process group.")};
    Field purpose{"desc", Text, Tr::noop("Purpose"), Tr::noop("The job's own description of the group.")};
    Field sequence{
        "seq", Id, Tr::noop("No."),
        Tr::noop("The call's number among the group's collectives, or among one rank's sends and receives in it.")};
    Field sizes{"input_sizes", Json, Tr::noop("Input shapes")};
    Field types{"input_dtypes", Json, Tr::noop("Input types")};
};

/// The call is the one in which the ranks differ, or else the rank's oldest open one.
inline constexpr struct HangRanks : TableName {
    Field rank = columns::rank;
    Field verdict{"verdict", Text, Tr::noop("Verdict"), Tr::noop("The verdict on the whole job.")};
    Field culprit{"culprit", Flag, Tr::noop("Culprit")};
    Field reason{"reason", Text, Tr::noop("Reason"),
                 Tr::noop("Why a culprit has not reached the call that the others wait in.")};
    FlightCall call = {};
    Field waitsFor{"waits_for", Json, Tr::noop("Waits for")};
    Field last{"last", Text, Tr::noop("Last call"),
               Tr::noop("The last call that the host made. The host runs ahead, so the rank need not be stuck there.")};
    Field lastSite{"last_site", Text, Tr::noop("Line of the last call")};
    Field entries{"entries", Count, Tr::noop("Calls"), Tr::noop("The number of calls that the dump still holds.")};
    Field open{"open", Count, Tr::noop("Unfinished"), Tr::noop("Calls that have not finished.")};
    Field standing{"standing", Id, Tr::noop("Standing"),
                   Tr::noop("A number that is shared by all ranks that are at the same place.")};
} hangRanks{{"hangs", "ranks"}};

/// One row.
inline constexpr struct HangSummary : TableName {
    Field verdict = hangRanks.verdict;
    Field culprits{"culprits", Json, Tr::noop("Culprits")};
    Field message{"message", Text, Tr::noop("Finding")};
    Field evidence{"evidence", Text, Tr::noop("Evidence")};
    Field remedy{"remedy", Text, Tr::noop("What to do")};
    Field lacking{"lacking", Text, Tr::noop("What the dumps lack")};
    Field version{"version", Text, Tr::noop("Flight Recorder format")};
    Field worldSize{"world_size", Count, Tr::noop("Ranks")};
    Field missing{"missing_dumps", Json, Tr::noop("Without a dump")};
} hangSummary{{"hangs", "summary"}};

/// A rank with no open call is listed with its last one.
inline constexpr struct HangStandings : TableName {
    Field ranks{"ranks", Text, Tr::noop("Ranks")};
    Field count{"count", Count, Tr::noop("Ranks in all")};
    Field culprit = hangRanks.culprit;
    Field state{"state", Text, Tr::noop("State")};
    FlightCall call = {};
    Field isOpen{"open", Flag, Tr::noop("Unfinished"), Tr::noop("Whether the call is unfinished.")};
    Field standing = hangRanks.standing;
    Field distance{"distance", Count, Tr::noop("Distance"),
                   Tr::noop("How many links of waiting lie between these ranks and a culprit.")};
    Field counterpart{"counterpart", Id, Tr::noop("Counterpart"),
                      Tr::noop("The standing (group of ranks) to compare this one with.")};
} hangStandings{{"hangs", "standings"}};

inline constexpr struct HangChain : TableName {
    Field ranks = hangStandings.ranks;
    Field waitsFor{"waits_for", Text, Tr::noop("Waits for")};
    FlightCall call = {};
    Field standing = hangRanks.standing;
    Field awaited{"awaited_standing", Id, Tr::noop("Awaited standing")};
} hangChain{{"hangs", "chain"}};

inline constexpr struct HangStacks : TableName {
    Field ranks = hangStandings.ranks;
    Field function{"function", Text, Tr::noop("Function")};
    Field place{"place", Text, Tr::noop("File and line")};
    Field depth{"depth", Count, Tr::noop("Depth"), Tr::noop("The frame's depth in the stack. The innermost is 0.")};
    Field isSite{"is_site", Flag, Tr::noop("Own code"), FlightCall().site.help};
    Field standing = hangRanks.standing;
} hangStacks{{"hangs", "stacks"}};

/// The calls of one group around the trouble. In a large group, ranks with the same states share their rows.
inline constexpr struct HangGrid : TableName {
    Field ranks = hangStandings.ranks;
    Field position{"position", Id, Tr::noop("Position"),
                   Tr::noop("A collective's number. Sends and receives count from the rank's oldest open one.")};
    Field state{"state", Text, Tr::noop("State"), Tr::noop("One of ended, open, differs, not_called and no_dump.")};
    FlightCall call = {};
    Field culprit = hangRanks.culprit;
    Field standing = hangRanks.standing;
    Field isPointToPoint{"is_p2p", Flag, Tr::noop("Send or receive")};
    Field groupId{"id", Id, Tr::noop("Id"), Tr::noop("A number that tells groups of the same name apart.")};
} hangGrid{{"hangs", "grid"}};

inline constexpr struct HangGroups : TableName {
    Field group = FlightCall().group;
    Field purpose = FlightCall().purpose;
    Field ranks{"ranks", Json, Tr::noop("Ranks")};
    Field title{"title", Text, Tr::noop("Title")};
    Field entries = hangRanks.entries;
    Field open = hangRanks.open;
    Field isListed{
        "members_recorded", Flag, Tr::noop("Members recorded"),
        Tr::noop(
            "Whether the dumps list the members. If not, the members are the ranks that made calls in the group.")};
    Field id = hangGrid.groupId;
} hangGroups{{"hangs", "groups"}};

inline constexpr struct HangCalls : TableName {
    Field rank = columns::rank;
    Field number{"record_id", Id, Tr::noop("Record"), Tr::noop("The call's number within its rank, from 0.")};
    FlightCall call = {};
    Field operation{"operation", Text, Tr::noop("Operation"),
                    Tr::noop("The call's name, without the backend and the peers.")};
    Field state{"state", Text, Tr::noop("State"), Tr::noop("One of ended, scheduled, started and timed_out.")};
    Field start = columns::start;
    Field delay{
        "delay_ns", Duration, Tr::noop("Called late by"),
        Tr::noop("How much later than the first rank it made the call. This relies on the hosts' clocks agreeing.")};
    Field duration = columns::duration;
    Field outputSizes{"output_sizes", Json, Tr::noop("Output shapes")};
    Field outputTypes{"output_dtypes", Json, Tr::noop("Output types")};
} hangCalls{{"hangs", "calls"}};

inline constexpr struct HangProgress : TableName {
    Field rank = columns::rank;
    Field group = FlightCall().group;
    Field purpose = FlightCall().purpose;
    Field enqueued{"last_enqueued", Id, Tr::noop("Last enqueued"),
                   Tr::noop("The recorder's own counter. It counts sends and receives too, and may lag.")};
    Field started{"last_started", Id, Tr::noop("Last started"), enqueued.help};
    Field completed{"last_completed", Id, Tr::noop("Last completed"), enqueued.help};
    Field lastCount{"last_count", Count, Tr::noop("Came last"),
                    Tr::noop("How many collectives it called last. This relies on the hosts' clocks agreeing.")};
} hangProgress{{"hangs", "progress"}};

} // namespace oplens::tables
