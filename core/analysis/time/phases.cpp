#include "core/analysis/time/phases.h"

#include "core/analysis/operators/operands.h"
#include "core/analysis/time/remembered.h"
#include "core/model/hierarchy.h"

namespace oplens {
std::optional<Phase> phaseOf(const Label& label)
{
    switch (label.role) {
    case SliceRole::Input:
        return Phase::Input;
    case SliceRole::Optimizer:
        return Phase::Optimizer;
    case SliceRole::Backward:
        return Phase::Backward;
    default:
        return isOperator(label.kind) ? std::optional(Phase::Forward) : std::nullopt;
    }
}

std::optional<Phase> phaseOf(OpPhase phase)
{
    constexpr std::array<std::optional<Phase>, 4> phases{std::nullopt, Phase::Forward, Phase::Backward,
                                                         Phase::Optimizer};
    return phases[static_cast<std::size_t>(phase)];
}

NamedPhases::NamedPhases(const Context& context)
    : m_trace(context.trace())
    , m_notation(context.parsers.notation())
{
}

std::optional<Phase> NamedPhases::of(SliceId slice)
{
    if (!exist())
        return std::nullopt;
    const auto [known, isNew] =
        m_known.try_emplace(std::uint64_t(m_trace.labelId(slice)) << 32 | m_trace.signature(slice));
    const auto read = [&](StringPool& /*texts*/) {
        OpFacts facts;
        m_notation.read(OpCall::of(m_trace, slice), facts);
        return facts.phase;
    };
    if (isNew)
        known->second = phaseOf(m_trace.derived<RememberedByCall<OpPhase>>().get(slice, read));
    return known->second;
}

namespace {

/// Lightning and LBFGS run the forward and the backward pass inside the optimizer's call. Its own work comes after.
void leaveOutClosures(PerPhase<std::vector<Interval>>& claims)
{
    std::vector<Interval>& backward = claims[Phase::Backward];
    std::ranges::sort(backward, {}, &Interval::end);
    for (Interval& call : claims[Phase::Optimizer]) {
        const auto after = std::ranges::upper_bound(backward, call.end, {}, &Interval::end);
        if (after != backward.begin() && after[-1].begin >= call.begin)
            call.begin = after[-1].end;
    }
}

PerPhase<std::vector<Interval>> hostClaims(const Trace& trace, NamedPhases* named)
{
    PerPhase<std::vector<Interval>> claims;
    const auto& hierarchy = trace.derived<Hierarchy>();
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        Nanos claimedUntil = std::numeric_limits<Nanos>::min();
        for (const SliceId slice : hierarchy.ordered(track, Layer::Host)) {
            auto phase = phaseOf(trace.label(slice));
            if (named && phase == Phase::Forward)
                phase = named->of(slice).value_or(Phase::Forward);
            // Most operators lie inside another, and the last phase gains nothing from those.
            if (!phase || (phase == Phase::Forward && trace.end(slice) <= claimedUntil))
                continue;
            claims[*phase].push_back(trace.interval(slice));
            if (phase != Phase::Optimizer)
                claimedUntil = std::max(claimedUntil, trace.end(slice));
        }
    }
    leaveOutClosures(claims);
    return claims;
}

} // namespace

PhaseMap::PhaseMap(PerPhase<std::vector<Interval>> claims)
{
    for (std::size_t phase = 0; phase < phaseCount; ++phase) {
        IntervalUnion own(std::move(claims.at(phase)));
        m_upTo[phase] = phase == 0 ? std::move(own) : own.united(m_upTo[phase - 1]);
    }
}

PhaseMap::PhaseMap(const Trace& trace)
    : PhaseMap(hostClaims(trace, nullptr))
{
}

PhaseMap::PhaseMap(const Trace& trace, NamedPhases& named)
    : PhaseMap(hostClaims(trace, &named))
{
}

PerPhase<Nanos> PhaseMap::divide(Interval window) const
{
    PerPhase<Nanos> times{};
    Nanos taken = 0;
    for (std::size_t phase = 0; phase < phaseCount; ++phase) {
        times.at(phase) = m_upTo[phase].lengthWithin(window) - taken;
        taken += times.at(phase);
    }
    return times;
}

Phase PhaseMap::at(Nanos time) const
{
    const auto* first =
        std::ranges::find_if(m_upTo, [time](const IntervalUnion& claimed) { return claimed.contains(time); });
    return first == m_upTo.end() ? Phase::Other : static_cast<Phase>(first - m_upTo.begin());
}

} // namespace oplens
