#include "core/analysis/cluster/pairing.h"

#include "core/base/statistics.h"

#include <QHashFunctions>

#include <array>
#include <map>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace oplens::cluster {
namespace {

/// One rank's calls in one process group.
using Member = std::vector<CollectiveCall*>;

/// The middle of the densest third of the values. Wrong pairs scatter, so they may even be the majority.
Nanos commonest(std::vector<Nanos> values)
{
    std::ranges::sort(values);
    const std::size_t reach = std::min(values.size() - 1, std::max<std::size_t>(values.size() / 3, 1));
    std::size_t best = 0;
    for (std::size_t first = 1; first + reach < values.size(); ++first) {
        if (values[first + reach] - values[first] < values[best + reach] - values[best])
            best = first;
    }
    return values[best + reach / 2];
}

/// Pairs the members of one group, each with those before it: by identity, or else the k-th of a kind in a step. Lost
/// events put that count off, which shows in ends that do not agree; then the ends decide.
class GroupPairing {
public:
    GroupPairing(const std::vector<Member>& members, std::uint32_t firstNumber)
        : m_firstNumber(firstNumber)
    {
        for (const Member& member : members) {
            m_usesSteps &= std::ranges::any_of(member, [](const auto* call) { return call->step != noStep; });
            for (const CollectiveCall* call : member) {
                m_usesIdentities &= call->identity != 0;
                m_usesSizes &= call->bytes >= 0 || !hasOneSize(*call);
            }
        }
        for (const Member& member : members)
            add(member);
    }

    std::uint32_t count() const { return static_cast<std::uint32_t>(m_known.size()); }

private:
    struct Known {
        Nanos end = 0; ///< On the first member's clock.
        Nanos duration = 0;
        CollectiveKind kind = CollectiveKind::Unknown;
    };
    struct Series {
        std::vector<std::uint32_t> places; ///< In m_known.
        const Member* user = nullptr;
        std::size_t used = 0;
    };
    using Key = std::array<std::int64_t, 3>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const { return qHashMulti(0, key[0], key[1], key[2]); }
    };
    using Partners = std::vector<std::uint32_t>; ///< For each call, a place in m_known or `unpaired`.

    static bool hasOneSize(const CollectiveCall& call) { return call.recordedKind == CollectiveKind::AllReduce; }

    Key keyOf(const CollectiveCall& call) const
    {
        const auto kind = static_cast<std::int64_t>(call.recordedKind);
        if (m_usesIdentities)
            return {kind, static_cast<std::int64_t>(call.identity), 0};
        return {kind, m_usesSteps ? call.step : 0, m_usesSizes && hasOneSize(call) ? call.bytes : 0};
    }

    void add(const Member& member)
    {
        Partners partners;
        std::vector<Series*> seriesOfCalls;
        std::vector<Nanos> differences;
        for (const CollectiveCall* call : member) {
            Series& series = *seriesOfCalls.emplace_back(&m_series[keyOf(*call)]);
            series.used = std::exchange(series.user, &member) == &member ? series.used + 1 : 0;
            partners.push_back(series.used < series.places.size() ? series.places[series.used] : unpaired);
            if (!m_usesIdentities && partners.back() != unpaired && endsTogether(call->recordedKind))
                differences.push_back(call->time.end - m_known[partners.back()].end);
        }
        m_offset = 0;
        if (!differences.empty()) {
            m_offset = commonest(std::move(differences));
            mend(member, partners);
        }
        for (std::size_t index = 0; index < member.size(); ++index) {
            CollectiveCall& call = *member[index];
            if (partners[index] == unpaired) {
                seriesOfCalls[index]->places.push_back(partners[index] = count());
                m_known.push_back({call.time.end - m_offset, call.time.length(), call.recordedKind});
            }
            call.collective = m_firstNumber + partners[index];
        }
    }

    /// Whether the two end together, within the drift of clocks and `1 / strictness` of the shorter.
    bool agree(const CollectiveCall& call, std::uint32_t place, Nanos strictness) const
    {
        const Known& known = m_known[place];
        return std::abs(call.time.end - m_offset - known.end)
            <= m_tolerance + std::min(call.time.length(), known.duration) / strictness;
    }

    /// The collective of the call's kind that ends with it.
    std::uint32_t partnerByEnd(const CollectiveCall& call) const
    {
        const auto keyOfPlace = [this](std::uint32_t place) {
            return std::pair(m_known[place].kind, m_known[place].end);
        };
        const Nanos end = call.time.end - m_offset;
        const auto next = std::ranges::lower_bound(m_byEnd, std::pair(call.recordedKind, end), {}, keyOfPlace);
        std::uint32_t best = unpaired;
        for (auto place = next == m_byEnd.begin() ? next : next - 1; place != m_byEnd.end() && place <= next; ++place) {
            if (m_known[*place].kind == call.recordedKind && agree(call, *place, strict)
                && (best == unpaired || std::abs(m_known[*place].end - end) < std::abs(m_known[best].end - end)))
                best = *place;
        }
        return best;
    }

    /// Captures that begin at different collectives put every count off. Then another offset fits far more of the ends.
    void findShiftedStart(const Member& member)
    {
        constexpr std::size_t sampleSize = 128;
        constexpr std::size_t furthestShift = 64;
        const std::size_t stride = member.size() / sampleSize + 1;
        const auto fitting = [&] {
            std::size_t fits = 0;
            for (std::size_t index = 0; index < member.size(); index += stride)
                fits += partnerByEnd(*member[index]) == unpaired ? 0 : stride;
            return fits;
        };
        std::vector<Nanos> candidates;
        for (std::size_t shift = 1; shift <= furthestShift; ++shift) {
            if (shift < m_known.size())
                candidates.push_back(member[0]->time.end - m_known[shift].end);
            if (shift < member.size())
                candidates.push_back(member[shift]->time.end - m_known[0].end);
        }
        Nanos best = m_offset;
        std::size_t bestFits = std::max({2 * fitting(), member.size() / 2, std::size_t(3)});
        for (const Nanos candidate : candidates) {
            m_offset = candidate;
            if (const std::size_t fits = fitting(); fits > bestFits)
                std::tie(best, bestFits) = std::pair(candidate, fits);
        }
        m_offset = best;
    }

    void mend(const Member& member, Partners& partners)
    {
        constexpr Nanos jitter = 500'000;
        constexpr Nanos driftDivisor = 10'000;
        m_tolerance = jitter + (member.back()->time.begin - member.front()->time.begin) / driftDivisor;
        const auto holds = [&](std::size_t index, Nanos strictness) {
            return !endsTogether(member[index]->recordedKind)
                || (partners[index] != unpaired && agree(*member[index], partners[index], strictness));
        };
        std::vector<std::size_t> doubted(member.size());
        std::iota(doubted.begin(), doubted.end(), 0);
        if (std::ranges::all_of(doubted,
                                [&](std::size_t index) { return partners[index] == unpaired || holds(index, 1); }))
            return;

        m_byEnd.resize(m_known.size());
        std::iota(m_byEnd.begin(), m_byEnd.end(), 0);
        std::ranges::sort(m_byEnd, {},
                          [this](std::uint32_t place) { return std::pair(m_known[place].kind, m_known[place].end); });
        findShiftedStart(member);

        std::unordered_set<std::uint32_t> taken;
        std::erase_if(doubted, [&](std::size_t index) {
            const bool isKept = holds(index, strict);
            if (isKept)
                taken.insert(partners[index]);
            return isKept;
        });
        Partners mended = partners;
        bool hasEvidence = false;
        for (const std::size_t index : doubted) {
            const std::uint32_t partner = partnerByEnd(*member[index]);
            mended[index] = partner != unpaired && taken.insert(partner).second ? partner : unpaired;
            hasEvidence |= mended[index] != unpaired && !holds(index, 1);
        }
        if (hasEvidence) // Otherwise the ends are just loose, or the clock has jumped.
            partners = std::move(mended);
    }

    static constexpr Nanos strict = 4;

    std::uint32_t m_firstNumber;
    bool m_usesIdentities = true;
    bool m_usesSteps = true;
    bool m_usesSizes = true;
    std::vector<Known> m_known;
    std::unordered_map<Key, Series, KeyHash> m_series;

    // For the member that is being added.
    Nanos m_offset = 0;
    Nanos m_tolerance = 0;
    std::vector<std::uint32_t> m_byEnd;
};

/// The calls of one collective overlap in time. False if no offset between the two clocks makes even half of them do.
bool mayShareGroup(const Member& one, const Member& other)
{
    constexpr std::size_t sampleSize = 128;
    constexpr std::size_t fewestPairs = 3;
    constexpr Nanos slack = 1'000'000;
    const auto sampleOf = [](const Member& member) {
        return Member(member.begin(),
                      member.begin() + static_cast<std::ptrdiff_t>(std::min(member.size(), +sampleSize)));
    };
    const std::vector<Member> samples{sampleOf(one), sampleOf(other)};
    std::vector<const CollectiveCall*> partners(GroupPairing(samples, 0).count());
    for (const CollectiveCall* call : samples[0])
        partners[call->collective] = call;
    std::vector<std::pair<Nanos, int>> edges; // Of the range of offsets that each pair allows.
    for (const CollectiveCall* call : samples[1]) {
        if (const CollectiveCall* partner = partners[call->collective]; partner && endsTogether(call->recordedKind)) {
            edges.emplace_back(call->time.begin - partner->time.end - slack, 1);
            edges.emplace_back(call->time.end - partner->time.begin + slack, -1);
        }
    }
    std::ranges::sort(edges);
    int open = 0;
    int most = 0;
    for (const auto& [offset, change] : edges)
        most = std::max(most, open += change);
    const std::size_t pairs = edges.size() / 2;
    return pairs < fewestPairs || 2 * static_cast<std::size_t>(most) >= pairs;
}

/// Divides ranks whose group is not recorded into sets that run at their own pace. A rank that would be left alone
/// shows that the times cannot be trusted, and then all stay together.
std::vector<std::vector<Member>> splitByPace(const std::vector<Member>& members)
{
    constexpr std::size_t mostSets = 256;
    std::vector<std::vector<Member>> sets;
    for (const Member& member : members) {
        const auto home = std::ranges::find_if(sets, [&](const auto& set) { return mayShareGroup(set[0], member); });
        (home == sets.end() ? sets.emplace_back() : *home).push_back(member);
        if (sets.size() > std::min(mostSets, members.size() / 2))
            return {members};
    }
    const bool leavesOneAlone = std::ranges::any_of(sets, [](const auto& set) { return set.size() < 2; });
    return leavesOneAlone ? std::vector<std::vector<Member>>{members} : sets;
}

} // namespace

std::uint32_t pairCollectives(std::vector<RankCalls>& ranks)
{
    std::map<std::uint32_t, std::vector<Member>> groups;
    for (RankCalls& calls : ranks) {
        std::map<std::uint32_t, Member> memberships;
        for (CollectiveCall& call : calls) {
            if (!isMessage(call.kind))
                memberships[call.group].push_back(&call);
        }
        for (auto& [group, member] : memberships)
            groups[group].push_back(std::move(member));
    }
    std::uint32_t count = 0;
    for (auto& [group, members] : groups) {
        // The fullest record is the best measure for the others.
        std::ranges::stable_sort(members, std::greater(), &Member::size);
        if (members[0][0]->isGroupRecorded) {
            count += GroupPairing(members, count).count();
            continue;
        }
        for (const std::vector<Member>& set : splitByPace(members))
            count += GroupPairing(set, count).count();
    }
    return count;
}

std::vector<std::optional<Nanos>> clockOffsets(const std::vector<RankCalls>& ranks, std::uint32_t collectiveCount)
{
    std::vector<std::optional<Nanos>> offsets(ranks.size());
    std::vector<std::optional<Nanos>> ends(collectiveCount);
    const auto marksTime = [](const CollectiveCall& call) {
        return call.collective != unpaired && endsTogether(call.kind);
    };
    bool isFirst = true;
    for (bool hasNews = true; std::exchange(hasNews, false);) {
        for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
            if (offsets[rank] || ranks[rank].empty())
                continue;
            std::vector<Nanos> differences;
            for (const CollectiveCall& call : ranks[rank]) {
                if (marksTime(call) && ends[call.collective])
                    differences.push_back(call.time.end - *ends[call.collective]);
            }
            offsets[rank] = std::exchange(isFirst, false) ? 0 : median(std::move(differences));
            hasNews |= offsets[rank].has_value();
            for (const CollectiveCall& call : ranks[rank]) {
                if (offsets[rank] && marksTime(call) && !ends[call.collective])
                    ends[call.collective] = call.time.end - *offsets[rank];
            }
        }
    }
    return offsets;
}

} // namespace oplens::cluster
