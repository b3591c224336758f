#include "core/analysis/cluster/meanwhile.h"

#include "core/analysis/tables/steps.h"
#include "core/base/statistics.h"

#include <set>

namespace oplens::cluster {
namespace {

constexpr const auto& activity = tables::stepActivity;

/// A few of the other ranks in the collective that waited longest for this one. Ranks elsewhere may do other work.
std::vector<int> peersOf(const JobRecords& records, const Waits& waits, std::size_t place)
{
    constexpr std::size_t mostPeers = 3;
    const PairedCollective* worst = nullptr;
    for (const PairedCollective& collective : waits.collectives) {
        if (collective.last && collective.lastRank == place
            && collective.longestWait > (worst ? worst->longestWait : 0))
            worst = &collective;
    }
    std::vector<int> peers;
    for (std::size_t other = 0; worst && other < records.ids.size() && peers.size() < mostPeers; ++other) {
        const RankCalls& calls = records.calls[other];
        if (other != place && std::ranges::count(calls, worst->last->collective, &CollectiveCall::collective) > 0)
            peers.push_back(records.ids[other]);
    }
    return peers;
}

struct PeerTimes {
    std::set<std::int64_t> steps;
    std::map<std::pair<std::int64_t, std::string>, Nanos> byStepAndName;
};

Result<std::vector<PeerTimes>> timesOfPeers(const JobContext& job, const std::vector<int>& peers)
{
    std::vector<PeerTimes> all;
    for (const int peer : peers) {
        const auto table = job.table(activity, {{peer}});
        if (!table && table.error().code == ErrorCode::MissingData)
            continue;
        OPLENS_TRY(table);
        PeerTimes& times = all.emplace_back();
        for (const TableRow& row : (*table)->rows()) {
            const std::int64_t step = *times.steps.insert(row[activity.step].integer().value_or(noStep)).first;
            times.byStepAndName[{step, std::string(row[activity.name].text())}] += row.integer(activity.time);
        }
    }
    return all;
}

} // namespace

Result<std::vector<Excess>> excessesOf(const JobContext& job, const JobRecords& records, const Waits& waits,
                                       std::size_t place)
{
    OPLENS_LET(peers, timesOfPeers(job, peersOf(records, waits, place)));
    if (peers.empty())
        return std::vector<Excess>();
    const auto own = job.table(activity, {{records.ids[place]}});
    if (!own)
        return own.error().code == ErrorCode::MissingData ? Result<std::vector<Excess>>() : fail(own.error());

    std::map<std::string, Excess> byName;
    for (const TableRow& row : (*own)->rows()) {
        const std::int64_t step = row[activity.step].integer().value_or(noStep);
        const std::string name(row[activity.name].text());
        std::vector<Nanos> times;
        for (PeerTimes& peer : peers) {
            if (peer.steps.contains(step))
                times.push_back(peer.byStepAndName[{step, name}]);
        }
        if (times.empty() || !waits.byRankAndStep[place].contains(step))
            continue;
        Excess& excess = byName.try_emplace(name, Excess{name, std::string(row[activity.kind].text())}).first->second;
        excess.time += row.integer(activity.time);
        excess.peerTime += *median(std::move(times));
        if (row.integer(activity.duration) > excess.longest.length()) {
            excess.longest = {row.integer(activity.start),
                              row.integer(activity.start) + row.integer(activity.duration)};
            excess.step = row[activity.step].integer();
        }
    }
    std::vector<Excess> excesses;
    if (byName.size() == 1 && byName.begin()->second.kind == "untraced") // It recorded nothing but its collectives.
        return excesses;
    for (auto& [name, excess] : byName) {
        if (excess.amount() > 0)
            excesses.push_back(std::move(excess));
    }
    std::ranges::stable_sort(excesses, std::greater(), &Excess::amount);
    return excesses;
}

} // namespace oplens::cluster
