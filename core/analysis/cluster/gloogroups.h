#pragma once

#include "core/analysis/cluster/collectivefacts.h"
#include "core/model/rank.h"

namespace oplens::cluster {

/// Gloo names no group on a call. But each group starts two threads of its own, in the order in which the trace lists
/// the groups. Gives the group of each thread outside the first group; nothing unless every group was used.
std::map<TrackId, HostGroup> glooGroupsOfThreads(const Rank& rank, const std::vector<CollectiveFacts>& calls);

} // namespace oplens::cluster
