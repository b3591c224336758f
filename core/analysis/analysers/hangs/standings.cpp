#include "core/analysis/analysers/hangs/standings.h"

namespace oplens::hangs {

Inquest::Inquest(const std::map<int, std::shared_ptr<const FlightRecord>>& records)
    : job(records)
    , diagnosis(job)
    , m_standingOfRank(static_cast<std::size_t>(job.worldSize()))
{
    groupRanks();
    link();
    measureDistances();
    std::ranges::stable_sort(m_standings, {}, [this](const Standing& standing) {
        return std::pair(!diagnosis.isCulprit(standing.ranks[0]), standing.distance.value_or(job.worldSize()));
    });
    link();
}

void Inquest::groupRanks()
{
    using Place = std::pair<std::size_t, std::int64_t>;
    using Key = std::tuple<bool, const Wait*, const Side*, bool, bool, std::string_view, std::string_view, Place>;
    const auto placeOf = [](const CallRef& call) { return call ? Place(call.group, call->sequence) : Place(); };
    std::map<Key, std::size_t> known;
    for (int rank = 0; rank < job.worldSize(); ++rank) {
        const CallRef named = diagnosis.callOf(rank);
        const CallRef call = named ? named : job.last(rank);
        // Where nothing is open, a row for each small group would hide that all ranks are at one line.
        const Key key(diagnosis.isCulprit(rank), diagnosis.waitOf(rank), diagnosis.sideOf(rank), job.recordOf(rank),
                      job.damageOf(rank), call ? call.operation().kind : "", call ? call.stack().site : "",
                      named || diagnosis.isCulprit(rank) ? placeOf(call) : Place());
        const auto [place, isNew] = known.try_emplace(key, m_standings.size());
        Standing& standing = isNew ? m_standings.emplace_back(Standing{{}, call}) : m_standings[place->second];
        standing.ranks.push_back(rank);
        standing.isOneCall = standing.isOneCall && placeOf(call) == placeOf(standing.call);
    }
}

void Inquest::link()
{
    for (std::size_t index = 0; index < m_standings.size(); ++index) {
        m_standings[index].awaited.clear();
        m_standings[index].waiters.clear();
        for (const int rank : m_standings[index].ranks)
            m_standingOfRank[static_cast<std::size_t>(rank)] = index;
    }
    for (std::size_t index = 0; index < m_standings.size(); ++index) {
        Standing& standing = m_standings[index];
        if (const Wait* wait = diagnosis.waitOf(standing.ranks[0])) {
            for (const int rank : wait->awaited)
                standing.awaited[standingOf(rank)].push_back(rank);
        }
        for (const auto& [other, ranks] : standing.awaited)
            m_standings[other].waiters.push_back(index);
    }
}

void Inquest::measureDistances()
{
    std::vector<std::size_t> reached;
    std::size_t next = 0;
    const auto reach = [&](std::size_t index, int distance) {
        if (!m_standings[index].distance) {
            m_standings[index].distance = distance;
            reached.push_back(index);
        }
    };
    const auto spread = [&] {
        for (; next < reached.size(); ++next) {
            for (const std::size_t waiter : m_standings[reached[next]].waiters)
                reach(waiter, *m_standings[reached[next]].distance + 1);
        }
    };
    for (std::size_t index = 0; index < m_standings.size(); ++index) {
        if (m_standings[index].awaited.empty() && !m_standings[index].waiters.empty())
            reach(index, 0);
    }
    spread();
    // A cycle has no end, so it is counted from one of its members.
    for (const bool needsCulprit : {true, false}) {
        for (std::size_t index = 0; index < m_standings.size(); ++index) {
            const Standing& standing = m_standings[index];
            if (!standing.waiters.empty() && (!needsCulprit || diagnosis.isCulprit(standing.ranks[0])))
                reach(index, 0);
            spread();
        }
    }
}

std::optional<std::size_t> Inquest::counterpartOf(std::size_t standing) const
{
    const Standing& own = m_standings[standing];
    const std::vector<Side>& sides = diagnosis.sides();
    if (const Side* side = diagnosis.sideOf(own.ranks[0]))
        return standingOf(sides[side == sides.data() ? 1 : 0].ranks[0]);
    if (!own.awaited.empty())
        return own.awaited.begin()->first;
    if (own.waiters.empty())
        return std::nullopt;
    return std::ranges::max(own.waiters, {}, [this](std::size_t index) { return m_standings[index].ranks.size(); });
}

} // namespace oplens::hangs
