#pragma once

#include "core/analysis/advice/finding.h"
#include "core/analysis/replay/replay.h"

#include <deque>
#include <set>

namespace oplens::advice {

/// Replays a job with fixes, and tells what its mean steady step would take.
class Forecast {
public:
    using Changes = std::vector<replay::Change>;
    using SteadySteps = std::map<int, std::set<std::int64_t>>; ///< Their numbers, by rank.

    Forecast(const JobContext& job, replay::Replay replay, SteadySteps steady);

    /// They last as long as the forecast.
    Result<Changes> changesOf(const Fix& fix);
    /// As recorded.
    Nanos step(int rank) const { return m_recorded.at(rank); }
    /// What each rank's step would save.
    std::map<int, Nanos> gains(const Changes& changes) const;
    /// What the critical path of a rank's steady steps would spend on each name, most first.
    std::vector<replay::Limit> limits(int rank, const Changes& changes) const;

private:
    Result<replay::Portion> portionOf(const Alteration& part) const;
    std::map<int, Nanos> meanSteps(const Changes& changes) const;

    const JobContext& m_job;
    replay::Replay m_replay;
    SteadySteps m_steady;
    std::map<int, Nanos> m_recorded;
    std::deque<replay::Portion> m_portions;
};

} // namespace oplens::advice
