#pragma once

#include "core/model/slice.h"

#include <vector>

namespace oplens {

/// What a trace's launches of captured graphs stand for. Each runs again the calls that were made at the capture. Those
/// are slices with no duration at the start of the launch: they can own device work, but lie on no thread's timeline.
struct Replays {
    struct Call {
        std::optional<std::uint32_t> parent; ///< Its place in the graph. Without one, the launch is its parent.
        bool repeatsParent = false;
        std::vector<LabelId> frames = {}; ///< The modules around it, outermost first, and the user's function.
    };

    struct Graph {
        std::vector<Call> calls; ///< A parent comes before its children.
        std::optional<std::int64_t> size = {}; ///< The tokens that it was captured for. Fewer are padded.
    };

    struct Launch {
        SliceId slice = noSlice;
        SliceId firstCall = noSlice; ///< The graph's other calls have the next ids.
        std::uint32_t graph = 0;
    };

    struct Work {
        SliceId slice = noSlice;
        SliceId call = noSlice; ///< The innermost around its launch at the capture.
    };

    std::vector<Graph> graphs;
    std::vector<Launch> launches; ///< By start, and so by `firstCall`.
    std::vector<Work> work;
    std::vector<Interval> captures; ///< Those in the trace itself, in order.

    /// Whether a call at this time only recorded its work, and so computed nothing.
    bool isCapturing(Nanos time) const
    {
        const auto capture = std::ranges::upper_bound(captures, time, {}, &Interval::end);
        return capture != captures.end() && capture->contains(time);
    }

    /// Calls `visit(SliceId, SliceId parent, const Call&)` for each replayed call, parents first.
    template <typename Visitor>
    void forEachCall(Visitor visit) const
    {
        for (const Launch& launch : launches) {
            SliceId slice = launch.firstCall;
            for (const Call& call : graphs[launch.graph].calls)
                visit(slice++, call.parent ? launch.firstCall + *call.parent : launch.slice, call);
        }
    }
};

} // namespace oplens
