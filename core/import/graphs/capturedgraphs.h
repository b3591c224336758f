#pragma once

#include "core/model/trace.h"

namespace oplens::graphs {

/// A call that became a node of a graph.
struct CapturedNode {
    bool movesMemory = false;
    std::string kernel = {}; ///< Only ROCm records it.
    std::string caller = {}; ///< The name of the operator around it.
};

/// The calls between the begin and the end of one capture.
struct CapturedGraph {
    Interval time;
    std::vector<SliceId> calls = {}; ///< By start.
    std::vector<CapturedNode> nodes = {}; ///< One for each call.
    SliceId range = noSlice; ///< The engine's range around the graphs of one batch size.
    std::optional<std::int64_t> size = {}; ///< As that range says.
};

/// For each label, whether it is a runtime's call that the term stands for.
std::vector<bool> callLabels(const Trace& trace, Term term);

/// In the order of their capture.
Result<std::vector<CapturedGraph>> capturedGraphsIn(const Trace& trace, Task& task);

} // namespace oplens::graphs
