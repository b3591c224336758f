#include "core/analysis/replay/prediction.h"

#include "core/base/arithmetic.h"

#include <cmath>
#include <unordered_map>

namespace oplens::replay {
namespace {

/// Beyond any recorded time, and so near that differences still fit.
constexpr Nanos farthest = 4'500'000'000'000'000'000;

Nanos later(Nanos time, Nanos delay)
{
    return std::clamp(saturatingSum(time, delay), -farthest, farthest);
}

Nanos scaled(Nanos length, float factor)
{
    return factor == 1 ? length
                       : static_cast<Nanos>(std::min(std::nearbyint(static_cast<double>(length) * factor),
                                                     static_cast<double>(farthest)));
}

PartKind kindOfDelay(const Lane& from, const Lane& to)
{
    if (to.kind == Lane::Stream)
        return PartKind::Launch;
    return from.kind == Lane::Thread ? PartKind::Host
         : from.kind == Lane::Stream ? PartKind::Queued
                                     : PartKind::Unrecorded;
}

} // namespace

Prediction::Prediction(std::shared_ptr<const Graph> graph, std::span<const Change> changes)
    : m_graph(std::move(graph))
    , m_factors(changes.empty() ? 0 : m_graph->parts.size(), 1)
    , m_times(m_graph->moments.size())
{
    for (const auto& [portion, factor] : changes) {
        for (const auto& [first, end, share] : portion->ranges()) {
            const double own = share == 1 ? factor : 1 + share * (factor - 1);
            for (PartId part = first; part < end; ++part)
                m_factors[part] = static_cast<float>(std::clamp(m_factors[part] * own, 0.0, Change::largestFactor));
        }
    }
    // A host that was ahead when the recording began would not have been so in a job whose device catches up.
    replayWithBacklog(1);
    if (!changes.empty() && std::ranges::any_of(m_graph->ranks, [this](const auto& rank) { return catchesUp(rank); }))
        replayWithBacklog(0);
}

void Prediction::replayWithBacklog(float factor)
{
    for (const GraphRank& rank : m_graph->ranks) {
        for (std::size_t index = 0; !m_factors.empty() && index < rank.backlog.size(); ++index)
            m_factors[rank.backlog[index]] = factor;
    }
    for (const MomentId moment : m_graph->order)
        m_times[moment] = findTimeOf(moment);
}

/// Whether the host's lead over the device shrinks during the first cycle, as it did not in the recording.
bool Prediction::catchesUp(const GraphRank& rank) const
{
    if (rank.backlog.empty())
        return false;
    // The last step may end with a synchronisation, so its begin tells more than its done.
    const auto next = std::find_if(rank.steps.begin() + 1, rank.steps.end(), std::mem_fn(&GraphStep::startsAfresh));
    const MomentId first = rank.steps.front().begin;
    const MomentId last = next == rank.steps.begin() + 1 ? next[-1].done : next[-1].begin;
    const auto markOf = [this](MomentId point) {
        const auto links = m_graph->linksTo(point);
        const auto link =
            std::ranges::find(links, Lane::Thread, [this](const Link& own) { return m_graph->laneOf(own.from).kind; });
        return link == links.end() ? point : link->from;
    };
    const auto recordedLead = [&](MomentId point) { return m_graph->timeOf(point) - m_graph->timeOf(markOf(point)); };
    const auto lead = [&](MomentId point) { return m_times[point] - m_times[markOf(point)]; };
    return recordedLead(last) >= recordedLead(first) / 10 * 9 && lead(last) < std::min(lead(first), recordedLead(last));
}

Nanos Prediction::lengthOf(PartId part) const
{
    return scaled(m_graph->lengthOf(part), factorOf(part));
}

/// When its lane gets there, before any wait that the moment ends.
Nanos Prediction::arrivalAt(MomentId moment) const
{
    const Moment& own = m_graph->moments[moment];
    const PartId end = own.waits() ? own.part : own.part + 1;
    Nanos time = m_times[moment - 1];
    for (PartId part = m_graph->moments[moment - 1].part + 1; part < end; ++part)
        time = saturatingSum(time, lengthOf(part));
    return std::min(time, farthest);
}

const Link& Prediction::lastLinkTo(MomentId moment) const
{
    return *std::ranges::max_element(m_graph->linksTo(moment), {},
                                     [this](const Link& link) { return later(m_times[link.from], link.delay); });
}

Nanos Prediction::findTimeOf(MomentId moment) const
{
    const Moment& own = m_graph->moments[moment];
    const bool isFirst = m_graph->lanes[own.lane].first == moment;
    if (!own.waits())
        return isFirst ? m_graph->timeOf(moment) : arrivalAt(moment);
    const Link& link = lastLinkTo(moment);
    const Nanos allowed = later(m_times[link.from], link.delay);
    if (isFirst)
        return allowed;
    const Nanos arrival = arrivalAt(moment);
    return allowed <= arrival ? arrival : later(arrival, scaled(allowed - arrival, factorOf(own.part)));
}

const GraphRank& Prediction::rankOf(int id) const
{
    return *std::ranges::lower_bound(m_graph->ranks, id, {}, &GraphRank::id);
}

PacedStep Prediction::stepOf(const GraphRank& rank, std::size_t place) const
{
    const GraphStep& linked = rank.steps[place];
    PacedStep step = linked.recorded;
    step.begin = m_times[linked.begin];
    step.done = m_times[linked.done];
    step.gap = linked.startsAfresh ? 0 : step.begin - m_times[rank.steps[place - 1].done];
    return step;
}

std::vector<PacedStep> Prediction::recordedSteps(int rank) const
{
    std::vector<PacedStep> steps(rankOf(rank).steps.size());
    std::ranges::transform(rankOf(rank).steps, steps.begin(), &GraphStep::recorded);
    return steps;
}

std::vector<PacedStep> Prediction::steps(int rank) const
{
    const GraphRank& own = rankOf(rank);
    std::vector<PacedStep> steps;
    steps.reserve(own.steps.size());
    while (steps.size() < own.steps.size())
        steps.push_back(stepOf(own, steps.size()));
    return steps;
}

/// Goes back from the moment, always to whatever held it up. It counts lengths only, so other ranks' clocks play no
/// part.
std::vector<Piece> Prediction::chainTo(MomentId moment, Nanos since) const
{
    std::vector<Piece> pieces;
    Nanos now = m_times[moment];
    const GraphRank* rank = nullptr;
    const auto add = [&](Nanos length, ItemId item, SliceId slice) {
        const Nanos end = std::exchange(now, now - std::clamp<Nanos>(length, 0, now - since));
        if (now == end)
            return;
        if (!pieces.empty() && pieces.back().item == &rank->items[item] && pieces.back().slice == slice)
            pieces.back().time.begin = now;
        else
            pieces.push_back({{now, end}, rank->id, &rank->items[item], slice});
    };
    while (now > since) {
        const Moment& own = m_graph->moments[moment];
        const Lane& lane = m_graph->lanes[own.lane];
        rank = lane.rank == noId ? rank : &m_graph->ranks[lane.rank];
        const bool isFirst = lane.first == moment;
        const Nanos waited = isFirst || !own.waits() ? 0 : m_times[moment] - arrivalAt(moment);
        if (own.waits() && (isFirst || (waited > 0 && factorOf(own.part) == 1))) {
            const Link& link = lastLinkTo(moment);
            if (const Lane& source = m_graph->laneOf(link.from); lane.rank != noId && source.rank != noId)
                add(link.delay, namelessItem(kindOfDelay(source, lane)), noSlice);
            moment = link.from;
        } else if (isFirst) {
            add(now - since, namelessItem(PartKind::Host), noSlice);
        } else {
            for (PartId part = own.part; now > since && part > m_graph->moments[moment - 1].part; --part)
                add(part == own.part && own.waits() ? waited : lengthOf(part), m_graph->parts[part].item,
                    m_graph->parts[part].slice);
            --moment;
        }
    }
    std::ranges::reverse(pieces);
    return pieces;
}

std::vector<Piece> Prediction::path(int rank, std::size_t step) const
{
    const GraphStep& linked = rankOf(rank).steps[step];
    return chainTo(linked.done, m_times[linked.begin]);
}

/// By item. Without steps, of the whole recording.
std::vector<Nanos> Prediction::totalsOf(const GraphRank& rank, const std::set<std::int64_t>& steps) const
{
    std::vector<Interval> windows;
    for (const GraphStep& step : rank.steps) {
        if (steps.contains(step.recorded.number))
            windows.push_back(step.recorded.withGap());
    }
    const auto counts = [&](Nanos end) {
        const auto window = std::ranges::lower_bound(windows, end, {}, &Interval::end);
        return steps.empty() || (window != windows.end() && window->begin < end);
    };
    std::vector<std::uint32_t> lanes = rank.streams;
    for (const auto& [track, lane] : rank.threads)
        lanes.push_back(lane);
    std::vector<Nanos> totals(rank.items.size());
    for (const std::uint32_t lane : lanes) {
        for (PartId id = m_graph->lanes[lane].firstPart + 1; id < m_graph->lanes[lane].endPart; ++id) {
            const Part& part = m_graph->parts[id];
            if (!isWait(part.kind) && counts(part.end))
                totals[part.item] = saturatingSum(totals[part.item], lengthOf(id));
        }
    }
    return totals;
}

std::vector<Limit> Prediction::limits(int rank, std::span<const std::size_t> places, Totals totals) const
{
    const GraphRank& own = rankOf(rank);
    std::unordered_map<const Item*, Limit> byItem;
    const auto add = [&](const std::vector<Piece>& pieces, Nanos Limit::*sum) {
        for (const Piece& piece : pieces)
            byItem.try_emplace(piece.item, Limit{piece.item, piece.rank}).first->second.*sum += piece.time.length();
    };
    std::set<std::int64_t> numbers;
    for (const std::size_t place : places) {
        if (totals == Totals::Steps)
            numbers.insert(own.steps[place].recorded.number);
        add(path(rank, place), &Limit::critical);
        add(chainTo(own.steps[place].begin, stepOf(own, place).period().begin), &Limit::inGaps);
    }

    // Ranks have items of their own for one name. The one with the most time takes in the others.
    std::vector<Limit> limits;
    limits.reserve(byItem.size());
    for (const auto& [item, limit] : byItem)
        limits.push_back(limit);
    const auto mostFirst = [](const Limit& limit) {
        return std::tuple(-limit.critical, -limit.inGaps, std::string_view(limit.item->name), limit.item->kind,
                          limit.rank);
    };
    std::ranges::sort(limits, {}, mostFirst);
    std::map<std::pair<std::string_view, std::string_view>, Limit> byName;
    for (const Limit& limit : limits) {
        Limit& sum = byName.try_emplace({limit.item->name, kindName(limit.item->kind)}, Limit{limit.item, limit.rank})
                         .first->second;
        sum.critical += limit.critical;
        sum.inGaps += limit.inGaps;
    }
    limits.clear();
    for (const auto& [name, limit] : byName)
        limits.push_back(limit);
    std::ranges::sort(limits, {}, mostFirst);
    if (totals == Totals::None)
        return limits;

    std::map<int, std::vector<Nanos>> byRank;
    for (Limit& limit : limits) {
        const GraphRank& where = rankOf(limit.rank);
        if (!byRank.contains(limit.rank))
            byRank[limit.rank] = totalsOf(where, numbers);
        limit.total = std::max(byRank[limit.rank][limit.item - where.items.data()], limit.critical + limit.inGaps);
    }
    return limits;
}

} // namespace oplens::replay
