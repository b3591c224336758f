#include "core/analysis/cluster/gloogroups.h"

#include <set>

namespace oplens::cluster {

std::map<TrackId, HostGroup> glooGroupsOfThreads(const Rank& rank, const std::vector<CollectiveFacts>& calls)
{
    const std::vector<HostGroup>& groups = rank.attachments[hostGroups];
    std::set<std::pair<std::int64_t, TrackId>> used; // PyTorch sorts threads by their id.
    for (const CollectiveFacts& call : calls) {
        const TrackId track = rank.trace->track(call.slice);
        if (call.group == CollectiveRecord::hostGroup)
            used.emplace(rank.trace->catalogue().tracks[track].sortIndex.value_or(0), track);
    }
    const std::vector threads(used.begin(), used.end());
    const qsizetype unused = 2 * std::ssize(groups) - std::ssize(threads);
    if (unused != 0 && unused != 1)
        return {};

    // A group with few calls may have used one thread. It is the one that leaves the others in the closest pairs.
    const auto groupAt = [](qsizetype thread, qsizetype single) {
        return (thread > 2 * single ? thread + 1 : thread) / 2;
    };
    qsizetype single = std::ssize(groups);
    double leastSpread = std::numeric_limits<double>::max();
    for (qsizetype candidate = 0; unused == 1 && candidate < std::ssize(groups); ++candidate) {
        double spread = 0;
        for (qsizetype thread = 1; thread < std::ssize(threads); ++thread) {
            if (groupAt(thread, candidate) == groupAt(thread - 1, candidate))
                spread += static_cast<double>(threads[thread].first) - static_cast<double>(threads[thread - 1].first);
        }
        if (spread < leastSpread)
            std::tie(single, leastSpread) = std::pair(candidate, spread);
    }
    std::map<TrackId, HostGroup> found;
    for (qsizetype thread = 0; thread < std::ssize(threads); ++thread) {
        if (const qsizetype group = groupAt(thread, single); group > 0)
            found[threads[thread].second] = {std::string(CollectiveRecord::hostGroup) + ' ' + groups[group].name,
                                             groups[group].size};
    }
    return found;
}

} // namespace oplens::cluster
