#include "core/analysis/cluster/waits.h"

#include "core/base/statistics.h"

namespace oplens::cluster {
namespace {

/// Measures a union of intervals that come in order of their start.
class GrowingUnion {
public:
    /// Returns the length that is new.
    Nanos add(Interval part)
    {
        const Nanos begin = std::max(part.begin, m_end);
        m_end = std::max(m_end, part.end);
        return std::max<Nanos>(part.end - begin, 0);
    }

private:
    Nanos m_end = std::numeric_limits<Nanos>::min();
};

void keepLonger(Interval& kept, Interval other)
{
    if (other.length() > kept.length())
        kept = other;
}

bool isCallInScope(const CollectiveCall& call, const Scope& scope)
{
    return (!scope.steps || scope.steps->contains(call.step)) && (!scope.time || scope.time->contains(call.time.begin));
}

std::vector<PairedCollective> findLastRanks(const std::vector<RankCalls>& ranks, std::uint32_t count,
                                            const Scope& scope)
{
    std::vector<PairedCollective> collectives(count);
    std::vector<std::vector<Nanos>> durations(count);
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        for (const CollectiveCall& call : ranks[rank]) {
            if (call.collective == unpaired)
                continue;
            PairedCollective& collective = collectives[call.collective];
            durations[call.collective].push_back(call.time.length());
            if (++collective.rankCount == 1 || call.time.length() < collective.last->time.length())
                std::tie(collective.lastRank, collective.last) = std::pair(rank, &call);
        }
    }
    for (std::uint32_t number = 0; number < count; ++number) {
        PairedCollective& collective = collectives[number];
        std::vector<Nanos>& others = durations[number];
        const Nanos transfer = collective.last->time.length();
        collective.longestWait = std::ranges::max(others) - transfer;
        others.erase(std::ranges::min_element(others));
        collective.typicalWait = median(std::move(others)).value_or(transfer) - transfer;
        if (!isCallInScope(*collective.last, scope))
            collective.last = nullptr;
    }
    return collectives;
}

/// A slow rank holds up its own small group, and then all of that group come late to a larger one, in any order. Of
/// those, the cause is the one that has waited least since the larger group last met.
void findBlamedRanks(const std::vector<RankCalls>& ranks, std::vector<PairedCollective>& collectives)
{
    std::vector<Nanos> leastExcuse(collectives.size(), std::numeric_limits<Nanos>::max());
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        Nanos waited = 0;
        std::map<std::uint32_t, Nanos> waitedAtLastMeeting;
        for (const CollectiveCall& call : ranks[rank]) {
            if (call.collective == unpaired || !collectives[call.collective].last)
                continue;
            PairedCollective& collective = collectives[call.collective];
            const Nanos wait = call.time.length() - collective.last->time.length();
            const Nanos elsewhere = waited - std::exchange(waitedAtLastMeeting[call.group], waited + wait);
            waited += wait;
            const bool isLast = collective.last == &call;
            const Nanos excuse = elsewhere + wait + (isLast ? 0 : collective.longestWait / 4);
            if (wait <= collective.longestWait / 10 && excuse < leastExcuse[call.collective]) {
                leastExcuse[call.collective] = excuse;
                std::tie(collective.blamedRank, collective.blamedStep) = std::pair(rank, call.step);
            }
        }
    }
}

} // namespace

void WaitSums::add(const WaitSums& more)
{
    caused += more.caused;
    waited += more.waited;
    communicated += more.communicated;
    delay += more.delay;
    collectives += more.collectives;
    lastCount += more.lastCount;
    keepLonger(worstDelay, more.worstDelay);
    keepLonger(worstWait, more.worstWait);
}

Waits::Waits(const std::vector<RankCalls>& ranks, std::uint32_t collectiveCount, const Scope& scope)
    : collectives(findLastRanks(ranks, collectiveCount, scope))
    , byRankAndStep(ranks.size())
{
    findBlamedRanks(ranks, collectives);
    std::vector<Nanos> caused(collectiveCount);
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        GrowingUnion waiting;
        GrowingUnion communicating;
        std::vector<std::pair<Interval, WaitSums*>> delays;
        for (const CollectiveCall& call : ranks[rank]) {
            if (call.collective == unpaired || collectives[call.collective].rankCount < 2) {
                unpairedCalls += isCallInScope(call, scope) ? 1 : 0;
                continue;
            }
            const PairedCollective& collective = collectives[call.collective];
            if (!collective.last)
                continue;
            WaitSums& sums = byRankAndStep[rank][call.step];
            const Interval wait{call.time.begin, call.time.end - collective.last->time.length()};
            const Nanos waited = waiting.add(wait);
            caused[call.collective] += waited;
            sums.waited += waited;
            sums.communicated += communicating.add(call.time);
            ++sums.collectives;
            keepLonger(sums.worstWait, wait);
            if (collective.last == &call && collective.longestWait > 0) {
                ++sums.lastCount;
                delays.emplace_back(Interval{call.time.begin - collective.typicalWait, call.time.begin}, &sums);
            }
        }
        std::ranges::stable_sort(delays, {}, [](const auto& entry) { return entry.first.begin; });
        GrowingUnion delaying;
        for (const auto& [delay, sums] : delays) {
            sums->delay += delaying.add(delay);
            keepLonger(sums->worstDelay, delay);
        }
    }
    for (std::uint32_t number = 0; number < collectiveCount; ++number) {
        if (const PairedCollective& collective = collectives[number]; caused[number] > 0)
            byRankAndStep[collective.blamedRank][collective.blamedStep].caused += caused[number];
    }
}

WaitSums Waits::ofRank(std::size_t place) const
{
    WaitSums all;
    for (const auto& [step, sums] : byRankAndStep[place])
        all.add(sums);
    return all;
}

} // namespace oplens::cluster
