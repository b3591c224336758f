#include "core/analysis/time/inference/evidence.h"

namespace oplens::evidence {
namespace {

/// TensorFlow and MXNet have such an operator for each parameter, anywhere in the step.
bool updatesOneTensor(const Trace& trace, SliceId call)
{
    return isOperator(trace.label(call).kind) && trace.derived<Hierarchy>().self(call) == trace.duration(call);
}

} // namespace

/// An update is the first call of an optimizer after a backward pass, so micro-batches and the zeroing of gradients
/// make no steps. Updates that differ and take turns, as those of a GAN do, are one step together.
Division byOptimizer(const Trace& trace, const MainLoop& loop)
{
    const auto& calls = loop.calls;
    const bool hasBackward = std::ranges::count(calls, SliceRole::Backward, &MainLoop::Call::role) > 0;
    std::vector<std::size_t> updates;
    std::vector<std::pair<LabelId, std::int64_t>> kinds; // The optimizer, and the size of its backward pass.
    std::int64_t nodes = 0;
    for (std::size_t place = 0; place < calls.size(); ++place) {
        if (calls[place].role != SliceRole::Optimizer || updatesOneTensor(trace, calls[place].slice)) {
            nodes += calls[place].role == SliceRole::Backward ? 1 : 0;
            continue;
        }
        const std::size_t update = place;
        for (; place + 1 < calls.size() && calls[place + 1].time.begin < calls[update].time.end; ++place)
            ++nodes; // Those of its closure, on another thread.
        const bool followsWork = update > 0 && calls[update - 1].role != SliceRole::Optimizer;
        const auto holdsPass = [&] {
            return std::ranges::binary_search(loop.landmarks, update, {}, &MainLoop::Landmark::call);
        };
        if (nodes > 0 || (!hasBackward && followsWork) || holdsPass()) {
            updates.push_back(update);
            kinds.emplace_back(calls[update].label, std::exchange(nodes, 0));
        }
    }
    if (updates.empty())
        return {};
    // The recording may have missed the start of the first backward pass.
    const auto ofLater = periodOf(std::span(std::as_const(kinds)).subspan(1));
    const std::size_t period = periodOf(std::span(std::as_const(kinds))).value_or(ofLater.value_or(1));
    return {loop.cutAt(everyNth(updates, (updates.size() - 1) % period, period), /*anchorsEndSteps*/ true)};
}

/// Fetches with next to nothing between them are of one step, and the one that finds the data used up is of none.
Division byLoader(const Trace& /*trace*/, const MainLoop& loop)
{
    std::vector<std::size_t> fetches;
    for (std::size_t place = 0; place < loop.calls.size(); ++place) {
        if (loop.calls[place].role == SliceRole::Input)
            fetches.push_back(place);
    }
    const auto passAfter = [&loop](std::size_t place) {
        return std::ranges::upper_bound(loop.landmarks, place, {}, &MainLoop::Landmark::call);
    };
    std::vector<std::size_t> anchors;
    for (const std::size_t fetch : fetches) {
        const bool isOfNewStep = loop.landmarks.empty()
                                   ? fetch + 1 < loop.calls.size() && (anchors.empty() || fetch > anchors.back() + 1)
                                   : passAfter(fetch) != loop.landmarks.end()
                                         && (anchors.empty() || passAfter(fetch) != passAfter(anchors.back()));
        if (isOfNewStep)
            anchors.push_back(fetch);
    }
    return beginningAt(loop, anchors);
}

} // namespace oplens::evidence
