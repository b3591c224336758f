#include "core/analysis/replay/typicalsteps.h"

#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/statistics.h"

namespace oplens::replay {

Result<TypicalSteps> TypicalSteps::of(const JobContext& job, int rank)
{
    OPLENS_LET(all, job.table(tables::stepTrace, {{rank}}));
    const TablePtr steps = steptable::withDetail(all);
    TypicalSteps typical{rank, steptable::typicalRows(*steps, steptable::rowsIn(*steps, job.scope))};
    if (!typical.places.empty()) {
        typical.scale = steptable::scaleOfDetail(*all, steptable::rowsIn(*all, job.scope));
        typical.period =
            steptable::scaled(median(steptable::periodsOf(*steps, typical.places)).value_or(0), typical.scale);
        typical.iterations = (*steps)[typical.places.front()].real(tables::stepTrace.iterations);
    }
    return typical;
}

std::vector<std::size_t> TypicalSteps::withDetail(const Prediction& prediction) const
{
    const std::vector<PacedStep> steps = prediction.recordedSteps(rank);
    std::vector<std::size_t> detailed = places;
    std::erase_if(detailed, [&steps](std::size_t place) { return place >= steps.size() || !steps[place].hasDetail; });
    return detailed;
}

std::optional<Nanos> TypicalSteps::periodIn(const Prediction& prediction) const
{
    const std::vector<PacedStep> before = prediction.recordedSteps(rank);
    const std::vector<PacedStep> after = prediction.steps(rank);
    std::vector<Nanos> recorded;
    std::vector<Nanos> predicted;
    for (const std::size_t place : withDetail(prediction)) {
        recorded.push_back(before[place].period().length());
        predicted.push_back(after[place].period().length());
    }
    if (predicted.empty())
        return std::nullopt;
    // Where only some steps have detail, the others are taken to gain as much.
    return std::max<Nanos>(0, period - steptable::scaled(*median(recorded) - *median(predicted), scale));
}

} // namespace oplens::replay
