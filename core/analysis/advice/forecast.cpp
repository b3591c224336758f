#include "core/analysis/advice/forecast.h"

#include "core/base/arithmetic.h"

namespace oplens::advice {

Forecast::Forecast(const JobContext& job, replay::Replay replay, SteadySteps steady)
    : m_job(job)
    , m_replay(std::move(replay))
    , m_steady(std::move(steady))
    , m_recorded(meanSteps({}))
{
}

Result<replay::Portion> Forecast::portionOf(const Alteration& part) const
{
    if (part.target)
        return m_replay.portionOf(m_job, *part.target);
    OPLENS_LET(rank, m_job.profile.rank(part.rank, m_job.task));
    return part.times.empty() ? m_replay.portionOf(*rank, part.slices) : m_replay.portionOf(*rank, part.times);
}

Result<Forecast::Changes> Forecast::changesOf(const Fix& fix)
{
    Changes changes;
    for (const Alteration& part : fix) {
        OPLENS_LET(portion, portionOf(part));
        changes.push_back({&m_portions.emplace_back(std::move(portion)), part.factor});
    }
    return changes;
}

std::map<int, Nanos> Forecast::meanSteps(const Changes& changes) const
{
    const replay::Prediction prediction = m_replay.predict(changes);
    std::map<int, Nanos> means;
    for (const auto& [rank, numbers] : m_steady) {
        Nanos sum = 0;
        std::int64_t count = 0;
        for (const PacedStep& step : prediction.steps(rank)) {
            if (step.hasDetail && numbers.contains(step.number)) {
                sum = saturatingSum(sum, step.period().length());
                ++count;
            }
        }
        means[rank] = divideRounded(sum, std::max<std::int64_t>(count, 1));
    }
    return means;
}

std::map<int, Nanos> Forecast::gains(const Changes& changes) const
{
    std::map<int, Nanos> gains = meanSteps(changes);
    for (auto& [rank, time] : gains)
        time = std::max<Nanos>(step(rank) - time, 0);
    return gains;
}

std::vector<replay::Limit> Forecast::limits(int rank, const Changes& changes) const
{
    const std::set<std::int64_t>& numbers = m_steady.at(rank);
    return m_replay.predict(changes).limits(rank, {{rank}, StepRange{*numbers.begin(), *numbers.rbegin()}, {}, {}});
}

} // namespace oplens::advice
