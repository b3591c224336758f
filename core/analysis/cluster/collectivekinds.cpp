#include "core/analysis/cluster/collectivekinds.h"

namespace oplens::cluster {

std::optional<double> trafficFactor(CollectiveKind kind, std::int64_t groupSize)
{
    if (groupSize < 2)
        return std::nullopt;
    const auto others = static_cast<double>(groupSize - 1);
    switch (kind) {
    case CollectiveKind::AllReduce:
        return 2 * others / (others + 1);
    case CollectiveKind::ReduceScatter:
    case CollectiveKind::AllToAll:
        return others / (others + 1);
    case CollectiveKind::AllGather:
        return others;
    case CollectiveKind::Broadcast:
    case CollectiveKind::Reduce:
        return 1;
    default:
        return std::nullopt;
    }
}

} // namespace oplens::cluster
