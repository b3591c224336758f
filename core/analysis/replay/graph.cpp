#include "core/analysis/replay/graph.h"

namespace oplens::replay {
namespace {

template <typename T>
std::uint32_t countOf(const std::vector<T>& items)
{
    return static_cast<std::uint32_t>(items.size());
}

std::uint32_t shifted(std::uint32_t id, std::uint32_t by)
{
    return id == noId ? noId : id + by;
}

void sortLinksByTarget(Graph& graph)
{
    std::erase_if(graph.links, [](const Link& link) { return link.from == noId || link.to == noId; });
    for (const Link& link : graph.links)
        ++graph.moments[link.to].endLink;
    LinkId next = 0;
    for (Moment& moment : graph.moments) {
        moment.firstLink = next;
        next += std::exchange(moment.endLink, next);
    }
    std::vector<Link> sorted(graph.links.size());
    for (const Link& link : graph.links)
        sorted[graph.moments[link.to].endLink++] = link;
    graph.links = std::move(sorted);
}

/// Follows each lane, and first any other that it waits for. A circle can only come from wrong clocks or wrong pairs.
/// One of its waits then loses its links, and so keeps the length that was recorded.
void findOrder(Graph& graph)
{
    std::vector<MomentId> next; // By lane: its first moment that is not in the order yet.
    next.reserve(graph.lanes.size());
    for (const Lane& lane : graph.lanes)
        next.push_back(lane.first);
    std::vector<char> isWaiting(graph.lanes.size());
    std::vector<std::uint32_t> linksDone(graph.lanes.size());
    const auto laneOf = [&graph](MomentId moment) { return graph.moments[moment].lane; };

    graph.order.reserve(graph.moments.size());
    std::vector<MomentId> goals;
    for (MomentId last = 0; last < graph.moments.size(); ++last) {
        for (goals = {last}; !goals.empty();) {
            const std::uint32_t lane = laneOf(goals.back());
            isWaiting[lane] = next[lane] <= goals.back() ? 1 : 0;
            if (isWaiting[lane] == 0) {
                goals.pop_back();
                continue;
            }
            const auto links = graph.linksTo(next[lane]);
            if (linksDone[lane] >= links.size()) {
                graph.order.push_back(next[lane]++);
                linksDone[lane] = 0;
            } else if (const MomentId from = links[linksDone[lane]].from; from < next[laneOf(from)]) {
                ++linksDone[lane];
            } else if (isWaiting[laneOf(from)] == 0) {
                goals.push_back(from);
            } else {
                // A meeting has no length to fall back on, so it is the wait for that which gives way.
                if (graph.lanes[lane].kind == Lane::Point && goals.size() > 1) {
                    isWaiting[lane] = 0;
                    goals.pop_back();
                }
                Moment& stuck = graph.moments[next[laneOf(goals.back())]];
                stuck.endLink = stuck.firstLink;
            }
        }
    }
}

} // namespace

std::string_view kindName(PartKind kind)
{
    constexpr std::array names{"operator", "call",          "host",   "input",  "sync",   "kernel",
                               "copy",     "communication", "bubble", "launch", "queued", "unrecorded"};
    return isWait(kind) ? "wait" : names[static_cast<std::size_t>(kind)];
}

MomentId Graph::beginLane(Lane::Kind kind, Nanos time, TrackId track)
{
    lanes.push_back({kind, 0, track, countOf(moments), countOf(parts), countOf(parts)});
    addPart(time, PartKind::WaitForWork);
    return cut();
}

void Graph::addPart(Nanos end, PartKind kind, ItemId item, SliceId slice)
{
    parts.push_back(Part{end, slice, item, kind});
    ++lanes.back().endPart;
}

MomentId Graph::cut()
{
    if (moments.empty() || moments.back().part + 1 != parts.size())
        moments.push_back({countOf(parts) - 1, countOf(lanes) - 1});
    return countOf(moments) - 1;
}

LinkId Graph::link(MomentId from, MomentId to, Nanos delay)
{
    links.push_back({from, to, delay});
    return countOf(links) - 1;
}

void Graph::append(Graph other)
{
    if (lanes.empty() && ranks.empty()) {
        *this = std::move(other);
        return;
    }
    const PartId partShift = countOf(parts);
    const MomentId momentShift = countOf(moments);
    const std::uint32_t laneShift = countOf(lanes);
    parts.insert(parts.end(), other.parts.begin(), other.parts.end());
    for (const Moment& moment : other.moments)
        moments.push_back({moment.part + partShift, moment.lane + laneShift});
    for (const auto& [from, to, delay] : other.links)
        link(shifted(from, momentShift), shifted(to, momentShift), delay);
    for (const Lane& lane : other.lanes)
        lanes.push_back({lane.kind, lane.rank + countOf(ranks), lane.track, lane.first + momentShift,
                         lane.firstPart + partShift, lane.endPart + partShift});
    for (GraphRank& rank : other.ranks) {
        for (GraphStep& step : rank.steps) {
            step.begin += momentShift;
            step.done += momentShift;
        }
        for (auto& [track, lane] : rank.threads)
            lane += laneShift;
        for (std::uint32_t& lane : rank.streams)
            lane += laneShift;
        for (PartId& part : rank.workParts)
            part = shifted(part, partShift);
        for (PartId& part : rank.backlog)
            part += partShift;
        ranks.push_back(std::move(rank));
    }
}

void Graph::finish()
{
    sortLinksByTarget(*this);
    findOrder(*this);
}

} // namespace oplens::replay
