#include "core/analysis/analysers/sidework/modelwork.h"

#include "core/analysis/analysers/operators/origins.h"
#include "core/analysis/time/slicecauses.h"
#include "core/model/flowlinks.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

/// Bookkeeping, metrics and preprocessing seldom use these.
bool isTypicalOfModels(OpClass opClass)
{
    return opClass <= OpClass::Loss || opClass == OpClass::Embedding || opClass == OpClass::Compiled;
}

} // namespace

ModelWork::ModelWork(const Context& context)
    : m_trace(context.trace())
{
    findTrack();
    findCalls(context);
}

void ModelWork::findTrack()
{
    const auto& hierarchy = m_trace.derived<Hierarchy>();
    std::int64_t most = 0;
    for (TrackId track = 0; track < m_trace.catalogue().tracks.size(); ++track) {
        std::int64_t count = 0;
        Nanos backwardUntil = std::numeric_limits<Nanos>::min();
        for (const SliceId slice : hierarchy.ordered(track, Layer::Host)) {
            if (m_trace.start(slice) < backwardUntil)
                continue;
            if (m_trace.label(slice).role == SliceRole::Backward)
                backwardUntil = m_backward.emplace_back(m_trace.interval(slice)).end;
            else
                count += m_trace.label(slice).kind == SliceKind::Operator ? 1 : 0;
        }
        m_track = count > most ? track : m_track;
        most = std::max(most, count);
    }
    std::ranges::sort(m_backward, {}, &Interval::end);
}

void ModelWork::findCalls(const Context& context)
{
    SliceColumn<Sign> signs(m_trace, Sign::None);
    const auto isGradientLink = [this](std::string_view flow) {
        return m_trace.vocabulary().is(Term::ForwardToBackward, flow);
    };
    for (const auto& [forward, backward] : linksOfFlows(m_trace, isGradientLink))
        signs[forward] = Sign::HasGradient;
    // A replayed graph and a kernel of the user's own have no operator.
    for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
        if (work.launch != noSlice && work.owner == noSlice && m_trace.label(work.slice).kind != SliceKind::Copy)
            signs[work.launch] = Sign::Certain;
    }

    const Origins* origins = m_trace.has(SliceKind::Frame) ? &m_trace.derived<Origins>() : nullptr;
    SliceCauses classes(context);
    for (const SliceId slice : m_trace.derived<Hierarchy>().ordered(m_track, Layer::Host)) {
        const Label& label = m_trace.label(slice);
        if (label.kind != SliceKind::Operator && label.kind != SliceKind::ApiCall)
            continue;
        Sign sign = signs[slice];
        if (label.kind == SliceKind::Operator && sign == Sign::None) {
            const OpClass opClass = classes.classOf(slice);
            if (opClass == OpClass::Collective || opClass == OpClass::Optimizer)
                sign = Sign::Certain;
            else if (isTypicalOfModels(opClass) || label.role == SliceRole::Region)
                sign = Sign::Likely;
            else if (origins && origins->of(slice).module != 0)
                sign = Sign::InModule;
        }
        if (m_calls.empty() || m_trace.start(slice) >= m_trace.end(m_calls.back().slice))
            m_calls.push_back({slice});
        m_calls.back().sign = std::max(m_calls.back().sign, sign);
    }
    if (!origins || origins->modules.size() == 1)
        return;
    // A frozen layer is a module that never has gradients.
    std::vector<char> mayBeFrozen(origins->modules.size(), 1);
    mayBeFrozen[0] = 0;
    for (const Call& call : m_calls)
        mayBeFrozen[origins->of(call.slice).module] &= call.sign == Sign::HasGradient ? 0 : 1;
    for (Call& call : m_calls)
        call.needsGradient = call.sign == Sign::Likely && mayBeFrozen[origins->of(call.slice).module] == 0;
}

std::span<const ModelWork::Call> ModelWork::within(Interval time) const
{
    const auto startOf = [this](const Call& call) { return m_trace.start(call.slice); };
    return {std::ranges::lower_bound(m_calls, time.begin, {}, startOf),
            std::ranges::lower_bound(m_calls, time.end, {}, startOf)};
}

Nanos ModelWork::layerTimeWithin(Interval time) const
{
    Nanos sum = 0;
    for (const Call& call : within(time))
        sum += call.sign == Sign::Likely ? m_trace.duration(call.slice) : 0;
    return sum;
}

/// Adds the calls of the forward pass to `taken`, and returns its span.
std::optional<Interval> ModelWork::takeForward(Interval step, bool trains, std::vector<Interval>& taken) const
{
    const IntervalUnion& phases = m_trace.derived<PhaseMap>().before(Phase::Forward);
    const auto calls = within(step);
    // Where the trace tells which calls have gradients, the others are the model's only among frozen layers.
    std::optional<Nanos> lastWithGradient;
    for (const Call& call : trains ? calls : std::span<const Call>()) {
        if (call.sign == Sign::HasGradient && !phases.contains(m_trace.start(call.slice)))
            lastWithGradient = m_trace.start(call.slice);
    }
    std::optional<Interval> forward;
    auto previous = calls.end();
    for (auto call = calls.begin(); call != calls.end(); ++call) {
        const Interval time = m_trace.interval(call->slice);
        const Sign least = !lastWithGradient              ? Sign::InModule
                         : time.begin > *lastWithGradient ? Sign::Certain
                                                          : Sign::Likely;
        if (call->sign < least || (lastWithGradient && call->needsGradient) || phases.contains(time.begin))
            continue;
        const bool continues = previous != calls.end() && (!lastWithGradient || previous->sign == Sign::Likely)
                            && phases.lengthWithin({m_trace.start(previous->slice), time.begin}) == 0;
        for (auto layer = continues ? previous + 1 : call; layer <= call; ++layer)
            taken.push_back(m_trace.interval(layer->slice));
        previous = call;
        if (!lastWithGradient || time.begin <= *lastWithGradient)
            extend(forward, time);
    }
    return forward;
}

std::vector<ModelWork::Gap> ModelWork::gapsWithin(Interval step, Nanos shortest) const
{
    const IntervalUnion& phases = m_trace.derived<PhaseMap>().before(Phase::Forward);
    const auto afterLast = std::ranges::upper_bound(m_backward, step.end, {}, &Interval::end);
    const bool trains = afterLast != m_backward.begin() && afterLast[-1].end > step.begin;
    std::vector<Interval> taken;
    const std::optional<Interval> forward = takeForward(step, trains, taken);
    if (!forward)
        return {};
    std::ranges::copy(phases.partsWithin(step), std::back_inserter(taken));
    taken.push_back({step.end, step.end});
    std::ranges::sort(taken, {}, &Interval::begin);

    const Nanos modelEnd = trains ? afterLast[-1].end : forward->end;
    std::vector<Gap> gaps;
    for (Nanos now = step.begin; const Interval& next : taken) {
        if (next.begin - now >= shortest)
            gaps.push_back({{now, next.begin},
                            now < forward->begin ? Place::BeforeForward
                            : now >= modelEnd    ? Place::AfterModel
                            : now < forward->end ? Place::InForward
                                                 : Place::BeforeBackward});
        now = std::max(now, next.end);
    }
    return gaps;
}

} // namespace oplens
