#include "core/analysis/advice/forecast.h"

#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"

namespace oplens::advice {

Forecast::Forecast(const JobContext& job, replay::Replay replay, const SteadySteps& steady)
    : m_job(job)
    , m_replay(std::move(replay))
    , m_steady(steady)
{
}

Result<Forecast> Forecast::of(const JobContext& job, const SteadySteps& steady)
{
    Warnings raisedBefore;
    const JobContext quiet{job.analysers, job.profile, job.scope, job.settings, job.task, raisedBefore};
    OPLENS_LET(replay, replay::Replay::of(quiet));
    Forecast forecast(job, std::move(replay), steady);
    for (const auto& [rank, numbers] : steady) {
        OPLENS_LET(typical, replay::TypicalSteps::of(quiet, rank));
        forecast.m_typical[rank] = std::move(typical);
    }
    return forecast;
}

Result<replay::Portion> Forecast::portionOf(const Alteration& part) const
{
    if (part.target)
        return m_replay.portionOf(m_job, *part.target);
    OPLENS_LET(rank, m_job.profile.rank(part.rank, m_job.task));
    return part.times.empty() ? m_replay.portionOf(*rank, part.slices, part.reach)
                              : m_replay.portionOf(*rank, part.times, part.reach);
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

Nanos Forecast::meanOf(int rank, const std::vector<PacedStep>& steps) const
{
    Nanos sum = 0;
    std::int64_t count = 0;
    for (const PacedStep& step : steps) {
        if (step.hasDetail && std::ranges::binary_search(m_steady.at(rank), step.number)) {
            sum = saturatingSum(sum, step.period().length());
            ++count;
        }
    }
    return divideRounded(sum, std::max<std::int64_t>(count, 1));
}

std::map<int, Forecast::Saving> Forecast::savings(const replay::Prediction& prediction) const
{
    std::map<int, Saving> savings;
    for (const auto& [rank, typical] : m_typical) {
        const Nanos mean = steptable::scaled(meanOf(rank, prediction.recordedSteps(rank)), typical.scale);
        const Nanos ofMean =
            std::max<Nanos>(mean - steptable::scaled(meanOf(rank, prediction.steps(rank)), typical.scale), 0);
        const Nanos ofTypical =
            std::max<Nanos>(typical.period - typical.periodIn(prediction).value_or(typical.period), 0);
        const bool isUneven = std::abs(ofMean - ofTypical) > std::max(ofMean / 6, mean / 50);
        savings[rank] = isUneven ? Saving{ofMean, mean, true} : Saving{ofTypical, typical.period};
    }
    return savings;
}

Nanos Forecast::typicalStep(int rank, const replay::Prediction& prediction) const
{
    return m_typical.at(rank).periodIn(prediction).value_or(0);
}

std::vector<replay::Limit> Forecast::limits(int rank, const replay::Prediction& prediction) const
{
    return prediction.limits(rank, m_typical.at(rank).withDetail(prediction), replay::Totals::None);
}

} // namespace oplens::advice
