#pragma once

#include "core/import/graphs/capturedgraphs.h"

namespace oplens::graphs {

/// For each piece of a launch's work, the node that it ran. A copy may have none.
using NodePlaces = std::vector<std::optional<std::uint32_t>>;

/// Pairs by order, within each kernel's name where the capture has those. It fails with the reason unless all fits.
Result<NodePlaces> pairWithNodes(const Trace& trace, std::span<const SliceId> work,
                                 std::span<const CapturedNode> nodes);

} // namespace oplens::graphs
