#include "core/analysis/analysers/builtin.h"
#include "core/analysis/tables/derived.h"
#include "core/analysis/time/causegroups.h"
#include "core/analysis/time/steptable.h"
#include "core/base/statistics.h"

namespace oplens {
namespace {

struct StepPart {
    std::string_view name;
    Phrase title;
    std::vector<Nanos> times; ///< By step.
};

Result<std::vector<StepPart>> partsOfSteps(const JobContext& job, int rank, const Table& steps)
{
    std::vector<StepPart> parts;
    if (steptable::needsCauses(steps)) {
        OPLENS_LET(costs, job.table(tables::stepCosts, {{rank}}));
        for (std::vector<Nanos>& times : steptable::timesOfCauseGroups(steps, *costs))
            parts.push_back(
                {causeGroups[parts.size()].name, Tr::tr(causeGroups[parts.size()].title), std::move(times)});
    } else {
        for (const auto& [name, host, device] : tables::stepPhases) {
            StepPart& part = parts.emplace_back(StepPart{name, Tr::tr(host.title), {}});
            for (const TableRow& step : steps.rows())
                part.times.push_back(step.integer(host));
        }
    }
    StepPart between{"between", Tr::tr("Between steps"), {}};
    for (const TableRow& step : steps.rows()) {
        between.times.push_back(step.integer(columns::period));
        for (const StepPart& part : parts)
            between.times.back() -= part.times[step.index()];
    }
    parts.push_back(std::move(between));
    return parts;
}

/// It reads other tables only, so it works on digests too.
class TypicalStepParts final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override { return Steps::check(rank, settings); }

    Result<Table> run(const JobContext& job, const Query& /*query*/) const override
    {
        Table table(tables::typicalStep);
        for (const int rank : job.scope.ranks) {
            OPLENS_LET(all, job.table(tables::stepTrace, {{rank}}));
            const double scale = steptable::scaleOfDetail(*all, steptable::rowsIn(*all, job.scope));
            const TablePtr steps = steptable::withDetail(all);
            const std::vector<std::size_t> typical =
                steptable::typicalRows(*steps, steptable::rowsIn(*steps, job.scope));
            const Nanos period = median(steptable::periodsOf(*steps, typical)).value_or(0);
            OPLENS_LET(parts, partsOfSteps(job, rank, *steps));
            for (const StepPart& part : parts) {
                std::vector<Nanos> times(typical.size());
                std::ranges::transform(typical, times.begin(), [&part](std::size_t row) { return part.times[row]; });
                if (const Nanos time = median(times).value_or(0); time > 0)
                    table.addRow({rank, part.name, table.worded(part.title), steptable::scaled(time, scale),
                                  percentOf(time, period), steptable::scaled(period, scale)});
            }
        }
        return table;
    }
};

} // namespace

void addTypicalStep(AnalyserFactory& factory)
{
    factory.add({.declared = {tables::typicalStep}, .description = Tr::tr("What the typical step's time goes to")},
                std::make_unique<TypicalStepParts>());
}

} // namespace oplens
