#include "core/analysis/time/inference/evidence.h"

namespace oplens::evidence {

Division beginningAt(const MainLoop& loop, const std::vector<std::size_t>& anchors, const QString& name)
{
    return {anchors.size() < 2 ? std::vector<Interval>() : loop.cutAt(anchors, /*anchorsEndSteps*/ false), name};
}

std::span<const SliceId> slicesInCycle(const Trace& trace, TrackId track, Layer layer, Interval cycle)
{
    const auto all = trace.derived<Hierarchy>().ordered(track, layer);
    const auto startOf = [&trace](SliceId slice) { return trace.start(slice); };
    return {std::ranges::lower_bound(all, cycle.begin, {}, startOf),
            std::ranges::upper_bound(all, cycle.end, {}, startOf)};
}

std::vector<SliceId> outermostModules(const Trace& trace, const MainLoop& loop)
{
    std::vector<SliceId> calls;
    for (const SliceId slice :
         loop.track ? slicesInCycle(trace, *loop.track, Layer::Frames, loop.cycle) : std::span<const SliceId>()) {
        if (trace.label(slice).role == SliceRole::Module
            && (calls.empty() || trace.start(slice) >= trace.end(calls.back())))
            calls.push_back(slice);
    }
    return calls;
}

bool isInOneModule(const Trace& trace, const std::vector<SliceId>& modules, Interval time)
{
    const auto later =
        std::ranges::upper_bound(modules, time.begin, {}, [&](SliceId call) { return trace.start(call); });
    return later != modules.begin() && time.end <= trace.end(later[-1]);
}

} // namespace oplens::evidence
