#pragma once

#include "core/analysis/operators/collectivekinds.h"

namespace oplens::cluster {

/// Whether it is a message between two ranks, and no matter of the whole group.
constexpr bool isMessage(CollectiveKind kind)
{
    return kind >= CollectiveKind::Send;
}

/// Whether no rank can finish before all have begun, so that all end at about the same moment.
constexpr bool endsTogether(CollectiveKind kind)
{
    return kind < CollectiveKind::Broadcast;
}

/// The bytes that cross each rank's link for one byte of its input, as NCCL's own tests count them.
std::optional<double> trafficFactor(CollectiveKind kind, std::int64_t groupSize);

} // namespace oplens::cluster
