#pragma once

#include "core/analysis/replay/graph.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/slicecauses.h"

#include <unordered_map>
#include <unordered_set>

namespace oplens::replay {

/// What starts within this time of another's end may have waited for it. No launch takes longer on an idle device.
constexpr Nanos justAfter = 50'000;

/// One rank's part in a collective or a message that other ranks of the profile share.
struct Attendance {
    std::uint32_t meeting = 0;
    Nanos transfer = 0;
};

/// By the call's slice and start. A collective of a stored step table has no slice.
using Attendances = std::map<std::pair<SliceId, Nanos>, Attendance>;

/// The two links that tie a rank's wait to a meeting, which they lack as their other end.
struct Arrival {
    std::uint32_t meeting = 0;
    Interval wait;
    LinkId toMeeting = 0;
    LinkId fromMeeting = 0;
};

/// One rank's graph while it is being made, and all that its makers read.
class Draft {
public:
    Draft(const Context& context, const Attendances& attendances);

    /// Finds which calls are bubbles.
    Status readCollectives();

    /// Communication or Bubble.
    PartKind kindOfCollective(SliceId slice) const;
    /// The item that is named after the slice.
    ItemId itemOf(SliceId slice, PartKind kind);
    /// Notes the wait of a collective, if other ranks share it. The caller ties the links to its lane.
    std::optional<Arrival> arrive(SliceId slice, Nanos recordedStart, Interval time);

    GraphRank& rank() { return graph.ranks.front(); }

    const Context& context;
    const Trace& trace;
    const Hierarchy& hierarchy;
    const std::shared_ptr<const TimeAccount> account;
    SliceCauses causes;
    Nanos origin = 0; ///< Nothing is earlier.
    Graph graph;
    std::vector<Arrival> arrivals;

private:
    const Attendances& m_attendances;
    std::unordered_set<SliceId> m_bubbles;
    std::vector<ItemId> m_itemsOfLabels; ///< The last that each had.
    std::unordered_map<std::uint64_t, ItemId> m_items; ///< By name and kind.
};

} // namespace oplens::replay
