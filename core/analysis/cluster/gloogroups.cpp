#include "core/analysis/cluster/gloogroups.h"

#include <set>

namespace oplens::cluster {

std::map<TrackId, GlooGroup> glooGroupsOfThreads(const Rank& rank, const std::vector<CollectiveFacts>& calls)
{
    const auto detail = std::ranges::find(rank.details, QString(RunDetail::glooGroupSizes), &RunDetail::title);
    if (detail == rank.details.end())
        return {};
    const QStringList groups = detail->value.split(", ");
    std::set<std::pair<std::int64_t, TrackId>> used; // PyTorch sorts threads by their id.
    for (const CollectiveFacts& call : calls) {
        const TrackId track = rank.trace->track(call.slice);
        if (call.group == "gloo")
            used.emplace(rank.trace->catalogue().tracks[track].sortIndex.value_or(0), track);
    }
    const std::vector threads(used.begin(), used.end());
    const qsizetype unused = 2 * groups.size() - std::ssize(threads);
    if (unused != 0 && unused != 1)
        return {};

    // A group with few calls may have used one thread. It is the one that leaves the others in the closest pairs.
    const auto groupAt = [](qsizetype thread, qsizetype single) {
        return (thread > 2 * single ? thread + 1 : thread) / 2;
    };
    qsizetype single = groups.size();
    double leastSpread = std::numeric_limits<double>::max();
    for (qsizetype candidate = 0; unused == 1 && candidate < groups.size(); ++candidate) {
        double spread = 0;
        for (qsizetype thread = 1; thread < std::ssize(threads); ++thread) {
            if (groupAt(thread, candidate) == groupAt(thread - 1, candidate))
                spread += static_cast<double>(threads[thread].first) - static_cast<double>(threads[thread - 1].first);
        }
        if (spread < leastSpread)
            std::tie(single, leastSpread) = std::pair(candidate, spread);
    }
    std::map<TrackId, GlooGroup> found;
    for (qsizetype thread = 0; thread < std::ssize(threads); ++thread) {
        if (const qsizetype group = groupAt(thread, single); group > 0)
            found[threads[thread].second] = {"gloo " + groups[group].section(": ", 0, 0).toStdString(),
                                             groups[group].section(": ", -1).toLongLong()};
    }
    return found;
}

} // namespace oplens::cluster
