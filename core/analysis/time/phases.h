#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/model/trace.h"

#include <array>
#include <unordered_map>

namespace oplens {

/// In order of precedence: where two overlap, the time goes to the earlier.
enum class Phase : std::uint8_t { Input, Optimizer, Backward, Forward, Other };
constexpr std::size_t phaseCount = 5;

/// The phase that a slice with this label claims, if any.
std::optional<Phase> phaseOf(const Label& label);

template <typename T>
struct PerPhase : std::array<T, phaseCount> {
    T& operator[](Phase phase) { return this->at(static_cast<std::size_t>(phase)); }
    const T& operator[](Phase phase) const { return this->at(static_cast<std::size_t>(phase)); }
};

/// Empty for an unknown one.
std::optional<Phase> phaseOf(OpPhase phase);

/// The phases that a graph's operators tell by their names or source scopes, as those of XLA and MindSpore do.
class NamedPhases {
public:
    explicit NamedPhases(const Context& context);

    /// False for a framework that tells them by nesting.
    bool exist() const { return m_notation.namesNodes(); }
    std::optional<Phase> of(SliceId slice);

private:
    const Trace& m_trace;
    const Notation& m_notation;
    std::unordered_map<std::uint64_t, std::optional<Phase>> m_known; ///< By label and signature.
};

/// Divides time among phases, given the intervals that each of them claims.
class PhaseMap {
public:
    explicit PhaseMap(PerPhase<std::vector<Interval>> claims);
    /// What the host was doing, over all threads. Get it with `trace.derived<PhaseMap>()`.
    explicit PhaseMap(const Trace& trace);
    PhaseMap(const Trace& trace, NamedPhases& named);

    /// Time in `window` that no phase claims is in none of the results.
    PerPhase<Nanos> divide(Interval window) const;
    /// Other if no phase claims the time.
    Phase at(Nanos time) const;
    /// The time of all phases that take precedence over this one, which must not be the first.
    const IntervalUnion& before(Phase phase) const { return m_upTo.at(static_cast<std::size_t>(phase) - 1); }

private:
    std::array<IntervalUnion, phaseCount> m_upTo; ///< Each phase together with those before it.
};

} // namespace oplens
