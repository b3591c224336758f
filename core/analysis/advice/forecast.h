#pragma once

#include "core/analysis/advice/finding.h"
#include "core/analysis/replay/replay.h"
#include "core/analysis/replay/typicalsteps.h"

#include <deque>

namespace oplens::advice {

/// Replays a job with fixes, and tells what its steps would save.
class Forecast {
public:
    using Changes = std::vector<replay::Change>;
    using SteadySteps = std::map<int, std::vector<std::int64_t>>; ///< Their rising numbers, by rank.

    struct Saving {
        Nanos time = 0;
        Nanos step = 0; ///< As recorded.
        bool isOfMean = false; ///< Or else it is of the typical step, like the figures of what_if.
    };

    static Result<Forecast> of(const JobContext& job, const SteadySteps& steady);

    /// They last as long as the forecast.
    Result<Changes> changesOf(const Fix& fix);
    replay::Prediction predict(const Changes& changes) const { return m_replay.predict(changes); }
    /// By rank. It is of the mean step where the typical one hides the gain, as it does that of a rare stall.
    std::map<int, Saving> savings(const replay::Prediction& prediction) const;
    Nanos typicalStep(int rank, const replay::Prediction& prediction) const;
    /// What the critical path of a rank's typical steps would spend on each name, most first.
    std::vector<replay::Limit> limits(int rank, const replay::Prediction& prediction) const;

private:
    Forecast(const JobContext& job, replay::Replay replay, const SteadySteps& steady);
    Result<replay::Portion> portionOf(const Alteration& part) const;
    Nanos meanOf(int rank, const std::vector<PacedStep>& steps) const;

    const JobContext& m_job;
    replay::Replay m_replay;
    const SteadySteps& m_steady;
    std::map<int, replay::TypicalSteps> m_typical;
    std::deque<replay::Portion> m_portions;
};

} // namespace oplens::advice
