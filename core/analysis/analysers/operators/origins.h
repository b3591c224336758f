#pragma once

#include "core/analysis/engine/pathtree.h"
#include "core/analysis/time/phases.h"

namespace oplens {

/// Where in the program a slice comes from. 0 is nowhere known.
struct Origin {
    PathTree::Node module = 0;
    PathTree::Node annotation = 0;
    PathTree::Node source = 0; ///< The innermost function of the user's own code.
    Phase phase = Phase::Forward;
};

/// The origin of each host slice and frame. Backward work has that of its forward operator. Get it with
/// `trace.derived<Origins>()`.
class Origins {
public:
    explicit Origins(const Trace& trace);

    const Origin& of(SliceId slice) const { return m_origins[slice]; }

    PathTree modules;
    PathTree annotations;
    PathTree sources;

private:
    void enterFrame(Origin& origin, const Trace& trace, const Label& frame);
    void enterHostSlice(const Trace& trace, SliceId slice, SliceId parent);
    void placeReplayedCalls(const Trace& trace);
    void placeFrames(const Trace& trace, TrackId track);
    void placeHostSlices(const Trace& trace, TrackId track);
    void chargeBackwardToForward(const Trace& trace);

    SliceColumn<Origin> m_origins;
};

/// Whether slices with this label are nodes of the tree of annotations.
constexpr bool isAnnotation(const Label& label)
{
    return label.kind == SliceKind::Annotation || label.role == SliceRole::Region;
}

} // namespace oplens
