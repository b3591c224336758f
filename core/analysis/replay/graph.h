#pragma once

#include "core/analysis/time/pacing.h"

#include <map>

namespace oplens::replay {

using PartId = std::uint32_t;
using MomentId = std::uint32_t;
using LinkId = std::uint32_t;
using ItemId = std::uint32_t;

constexpr std::uint32_t noId = std::numeric_limits<std::uint32_t>::max();

/// What a part of a thread's or a stream's time is.
enum class PartKind : std::uint8_t {
    // The host's own time.
    Operator,
    Call, ///< Into a runtime or a driver.
    Host, ///< In a frame, in a range, or in nothing that was recorded.

    Input,
    Sync, ///< What a synchronisation takes beyond its wait.

    Kernel,
    Copy,
    Communication, ///< A collective's transfer.
    Bubble, ///< A receive whose sender is not in the profile.

    Launch, ///< From a launch to its work. Only links have this kind.
    Queued, ///< A stream's time between two pieces of work that nothing holds up.
    Unrecorded,

    // Waits. Their lengths follow from the links that end them.
    WaitForDevice,
    WaitForQueue,
    WaitForThread,
    WaitForRank,
    WaitForWork, ///< A stream's, for a launch or another stream.
};

constexpr bool isOwnTime(PartKind kind)
{
    return kind <= PartKind::Host;
}

constexpr bool isPause(PartKind kind)
{
    return kind == PartKind::Queued || kind == PartKind::Unrecorded;
}

constexpr bool isWait(PartKind kind)
{
    return kind >= PartKind::WaitForDevice;
}

/// The stable name that tables have.
std::string_view kindName(PartKind kind);

/// What parts are summed by. Each kind has a nameless item, whose id is the kind's number.
struct Item {
    std::string name;
    PartKind kind = PartKind::Host;
};

constexpr ItemId namelessItem(PartKind kind)
{
    return static_cast<ItemId>(kind);
}

/// It begins where the one before it ends.
struct Part {
    Nanos end = 0; ///< As recorded.
    SliceId slice = noSlice;
    ItemId item : 27 = 0; ///< Among its rank's.
    PartKind kind : 5 = PartKind::Host;
};

/// A thread or a stream, whose parts tile its time. Its first part and its first moment only say when it begins. A
/// point is no more than that: a step's begin or done, or the meeting of a collective's ranks.
struct Lane {
    enum Kind : std::uint8_t { Thread, Stream, Point };

    Kind kind = Point;
    std::uint32_t rank = noId; ///< A place in Graph::ranks. A meeting has none.
    TrackId track = noId;
    MomentId first = 0;
    PartId firstPart = 0;
    PartId endPart = 0;
};

/// The end of a part that something waits for, or of a wait. Only these get a time in a replay.
struct Moment {
    PartId part = 0;
    std::uint32_t lane = 0;
    LinkId firstLink = 0; ///< Those that lead to it.
    LinkId endLink = 0;

    bool waits() const { return firstLink != endLink; }
};

/// `to` comes no sooner than `delay` after `from`. The delay of a meeting's links only turns one clock into another,
/// and a negative one only makes up for clocks that disagree.
struct Link {
    MomentId from = noId;
    MomentId to = noId;
    Nanos delay = 0;
};

struct GraphStep {
    PacedStep recorded; ///< Without its `record`, which lives only as long as the rank.
    MomentId begin = 0;
    MomentId done = 0;
    bool startsAfresh = false; ///< It is the first of a cycle, and so has no gap.
};

struct GraphRank {
    int id = 0;
    std::vector<Item> items;
    std::vector<GraphStep> steps;
    std::map<TrackId, std::uint32_t> threads; ///< Their lanes.
    std::vector<std::uint32_t> streams;
    std::vector<PartId> backlog; ///< What the device still had to do when the first step of a cycle was marked.
    std::vector<PartId> workParts; ///< In the order of Launches::work(). Some may be `noId`.
};

/// What waited for what in a job, in flat arrays. It points into no rank.
///
/// A moment comes when its lane has got through the parts before it and, if it ends a wait, when all its links allow.
/// No link demands more than was recorded, and one of each wait that took time demands just that. So the graph gives
/// back the recording unless parts are scaled.
struct Graph {
    std::vector<Part> parts;
    std::vector<Moment> moments;
    std::vector<Link> links;
    std::vector<Lane> lanes;
    std::vector<GraphRank> ranks;
    std::vector<MomentId> order; ///< Each comes after all that it depends on.

    Nanos timeOf(MomentId moment) const { return parts[moments[moment].part].end; }
    Nanos lengthOf(PartId part) const { return parts[part].end - parts[part - 1].end; }
    const Lane& laneOf(MomentId moment) const { return lanes[moments[moment].lane]; }
    std::span<const Link> linksTo(MomentId moment) const
    {
        return {links.data() + moments[moment].firstLink, links.data() + moments[moment].endLink};
    }

    // A graph is written one lane after another, and these add to the last.
    MomentId beginLane(Lane::Kind kind, Nanos time, TrackId track = noId);
    void addPart(Nanos end, PartKind kind, ItemId item, SliceId slice);
    void addPart(Nanos end, PartKind kind) { addPart(end, kind, namelessItem(kind), noSlice); }
    /// The moment at which the last part ends.
    MomentId cut();
    /// Either end may be filled in later.
    LinkId link(MomentId from, MomentId to, Nanos delay = 0);

    /// Its links' ids grow by the number of those that were here.
    void append(Graph other);
    /// Drops links that lack an end, and finds the order. Links have new ids afterwards.
    void finish();
};

} // namespace oplens::replay
