#pragma once

#include "core/model/trace.h"

namespace oplens {

enum class CollectiveKind : std::uint8_t {
    Unknown,
    ReduceScatter,
    AllReduce,
    AllGather,
    AllToAll,
    Barrier,
    SendRecv, ///< NCCL's kernel for an all-to-all, and also for messages between two ranks.
    Broadcast,
    Reduce,
    Gather,
    Scatter,
    Send,
    Receive,
};

/// From a name in any library's spelling: of a kernel, an annotation, an operator, or nameOf().
CollectiveKind collectiveKindOf(const QString& name);
/// Its category comes first, since a TPU's collective may be named like any fusion.
CollectiveKind collectiveKindOf(const Trace& trace, const Label& label);
/// Such as "all_reduce". Empty if the kind is unknown.
std::string_view nameOf(CollectiveKind kind);

} // namespace oplens
