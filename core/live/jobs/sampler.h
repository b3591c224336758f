#pragma once

#include "core/import/formats/agent/logpackets.h"

#include <chrono>

namespace oplens::live {

/// Decides when a watched job is profiled, so that this costs under 2 % of its time. All ranks are profiled at once,
/// since each one's pause holds up the others.
class Sampler {
public:
    using Seconds = std::chrono::duration<double>; ///< Since any fixed moment.

    struct Sample {
        QString trigger; ///< "attach", "interval", "request", "slow_step" or "memory".
        int steps = 0;
        std::int64_t firstStep = 0; ///< 0 for the next one.
    };

    /// A sample has up to `steps` steps.
    explicit Sampler(int steps)
        : m_steps(steps)
    {
    }

    void noteLog(std::uint32_t pid, const agent::LogPiece& piece);
    void noteSlowStep(std::int64_t number);
    /// What the sample that is under way has cost one rank.
    void noteCost(Seconds cost);
    void noteEnd(Seconds now);
    /// The user wants one now, whatever it costs.
    void request() { m_isRequested = true; }

    /// One that is due, which is then under way until noteEnd().
    std::optional<Sample> next(Seconds now);

private:
    std::int64_t stepsIn(Seconds time) const;
    std::int64_t latestStep() const;
    std::optional<Sample> aroundSlowStep(Sample sample) const;

    int m_steps;
    std::map<std::uint32_t, std::int64_t> m_latestSteps;
    Seconds m_pace{0};
    std::map<std::pair<std::uint32_t, QString>, double> m_memoryLevels;
    std::vector<std::int64_t> m_slowSteps; ///< The last three.

    bool m_isRequested = false;
    bool m_hasSlowStep = false;
    bool m_hasMemoryGrown = false;
    std::optional<Seconds> m_startedAt; ///< Of the sample that is under way.
    std::optional<Seconds> m_cost;
    std::optional<Seconds> m_nextRegular; ///< Empty before the first has ended.
    Seconds m_paidAt{0}; ///< When the budget will have covered all samples so far.
};

} // namespace oplens::live
