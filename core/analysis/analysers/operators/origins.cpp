#include "core/analysis/analysers/operators/origins.h"

#include "core/base/text.h"
#include "core/model/flowlinks.h"
#include "core/model/hierarchy.h"
#include "core/model/replays.h"

namespace oplens {

Origins::Origins(const Trace& trace)
    : m_origins(trace, {})
{
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        placeFrames(trace, track);
        placeHostSlices(trace, track);
    }
    chargeBackwardToForward(trace);
    placeReplayedCalls(trace);
}

void Origins::enterFrame(Origin& origin, const Trace& trace, const Label& frame)
{
    if (frame.role == SliceRole::Module)
        origin.module = modules.child(origin.module, afterLast(trace.text(frame.name), ' '));
    else if (frame.role == SliceRole::UserCode)
        origin.source = sources.child(0, trace.text(frame.name));
}

void Origins::enterHostSlice(const Trace& trace, SliceId slice, SliceId parent)
{
    Origin& origin = m_origins[slice];
    if (parent != noSlice) {
        origin.annotation = m_origins[parent].annotation;
        origin.phase = m_origins[parent].phase;
    }
    const Label& label = trace.label(slice);
    origin.phase = std::min(origin.phase, phaseOf(label).value_or(Phase::Forward));
    if (isAnnotation(label))
        origin.annotation = annotations.child(origin.annotation, trace.name(slice));
}

/// Their modules and sources are those of the capture.
void Origins::placeReplayedCalls(const Trace& trace)
{
    std::unordered_map<const Replays::Call*, Origin> captured;
    trace.replays().forEachCall([&](SliceId slice, SliceId parent, const Replays::Call& call) {
        const auto [known, isNew] = captured.try_emplace(&call);
        for (std::size_t frame = 0; isNew && frame < call.frames.size(); ++frame)
            enterFrame(known->second, trace, trace.catalogue().labels[call.frames[frame]]);
        m_origins[slice] = call.frames.empty() ? m_origins[parent] : known->second;
        enterHostSlice(trace, slice, parent);
    });
}

void Origins::placeFrames(const Trace& trace, TrackId track)
{
    const auto& hierarchy = trace.derived<Hierarchy>();
    for (const SliceId frame : hierarchy.ordered(track, Layer::Frames)) {
        Origin& origin = m_origins[frame];
        if (const SliceId caller = hierarchy.parent(frame); caller != noSlice)
            origin = m_origins[caller];
        enterFrame(origin, trace, trace.label(frame));
    }
}

void Origins::placeHostSlices(const Trace& trace, TrackId track)
{
    const auto& hierarchy = trace.derived<Hierarchy>();
    const auto frames = hierarchy.ordered(track, Layer::Frames);
    auto nextFrame = frames.begin();
    SliceId frame = noSlice;
    for (const SliceId slice : hierarchy.ordered(track, Layer::Host)) {
        const Nanos start = trace.start(slice);
        while (nextFrame != frames.end() && trace.start(*nextFrame) <= start)
            frame = *nextFrame++;
        while (frame != noSlice && trace.end(frame) <= start)
            frame = hierarchy.parent(frame);

        if (frame != noSlice)
            m_origins[slice] = m_origins[frame];
        enterHostSlice(trace, slice, hierarchy.parent(slice));
    }
}

void Origins::chargeBackwardToForward(const Trace& trace)
{
    const auto& hierarchy = trace.derived<Hierarchy>();
    const auto isBackwardLink = [&](std::string_view flow) {
        return trace.vocabulary().is(Term::ForwardToBackward, flow);
    };
    for (auto [forward, backward] : linksOfFlows(trace, isBackwardLink)) {
        // The engine's slice around it also holds the reductions that belong to the same gradient.
        if (const SliceId engine = hierarchy.parent(backward);
            engine != noSlice && trace.label(engine).role == SliceRole::Backward)
            backward = engine;
        const Origin cause = m_origins[forward];
        const auto slices = hierarchy.ordered(trace.track(backward), Layer::Host);
        for (auto next = std::ranges::lower_bound(slices, trace.start(backward), {},
                                                  [&trace](SliceId slice) { return trace.start(slice); });
             next != slices.end() && trace.start(*next) < trace.end(backward); ++next) {
            if (trace.duration(*next) > trace.duration(backward) + trace.resolution())
                continue; // An enclosing slice that starts at the same time.
            Origin& origin = m_origins[*next];
            origin = {cause.module, origin.annotation != 0 ? origin.annotation : cause.annotation, cause.source,
                      Phase::Backward};
        }
    }
}

} // namespace oplens
