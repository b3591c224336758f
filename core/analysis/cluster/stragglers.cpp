#include "core/analysis/cluster/stragglers.h"

#include "core/analysis/cluster/collectives.h"
#include "core/analysis/cluster/stragglertables.h"
#include "core/analysis/tables/cluster.h"
#include "core/base/sentences.h"
#include "core/base/units.h"

namespace oplens::cluster {
namespace {

Status checkHasSteps(const JobRecords& records, const std::optional<StepRange>& wanted)
{
    std::optional<Interval> recorded;
    for (const auto& steps : records.steps) {
        for (const JobRecords::StepTime& step : steps) {
            if (!wanted || wanted->contains(step.number))
                return {};
            extend(recorded, {step.number, step.number});
        }
    }
    if (!recorded)
        return missingData(
            Tr::tr("No rank has steps. To use any repeated range as the step, set the run setting step_pattern."));
    return fail(ErrorCode::WrongCall, Tr::tr("There is no step from %1 to %2. The recorded steps are %3 to %4.")
                                          .arg(wanted->first)
                                          .arg(wanted->last)
                                          .arg(recorded->begin)
                                          .arg(recorded->end));
}

QString gapsNote(const JobRecords& records, const Waits& waits)
{
    if (records.withoutCollectives)
        return {};
    const auto present = std::ranges::count_if(records.calls, [](const RankCalls& calls) { return !calls.empty(); });
    if (present < 2)
        return Tr::tr(
            "Finding stragglers needs the collectives of two or more ranks. Open the folder that holds all ranks.");
    QStringList notes;
    if (present < records.worldSize)
        notes
            << Tr::tr(
                   "Only %1 of the job's %2 ranks are here. Time spent waiting for a missing rank counts as transfer.")
                   .arg(present)
                   .arg(records.worldSize);
    if (waits.unpairedCalls > 0)
        notes << Tr::tr("Calls left out because they are sends or receives, or have no match on another rank: %1.")
                     .arg(formatCount(waits.unpairedCalls));
    return sentencesOf(notes);
}

QString balanceNote(const Table& ranks)
{
    bool isJudged = false;
    for (const TableRow& rank : ranks.rows()) {
        if (rank.flag(tables::stragglers.isStraggler))
            return {};
        isJudged |= rank.flag(tables::stragglers.waits.causedWait);
    }
    return isJudged
             ? Tr::tr("None of these ranks is a straggler: they take turns to come last, or are only slightly late.")
             : QString();
}

class Stragglers final : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override
    {
        OPLENS_TRY(checkIsOneJob(settings));
        return checkHasCollectives(rank);
    }

    Result<Table> run(const JobContext& job, const Query& query) const override
    {
        OPLENS_TRY(checkIsOneJob(job.settings));
        for (const int rank : job.scope.ranks) {
            if (!std::ranges::binary_search(job.profile.rankIds(), rank))
                OPLENS_TRY(job.profile.rank(rank, job.task));
        }
        OPLENS_LET(records, JobRecords::gather(job));
        if (records.withoutCollectives && !query.asks(tables::stragglerSteps))
            return fail(*records.withoutCollectives);
        if (job.scope.steps || query.asks(tables::stragglerSteps))
            OPLENS_TRY(checkHasSteps(records, job.scope.steps));

        const std::uint32_t collectiveCount = pairCollectives(records.calls);
        OPLENS_TRY(job.task.check());
        const Waits waits(records.calls, collectiveCount, job.scope);
        OPLENS_LET(table, stragglerTable(query, job, records, waits));
        table.setNote(
            sentencesOf({query.asks(tables::stragglers) ? balanceNote(table) : QString(), gapsNote(records, waits)}));
        return std::move(table);
    }
};

} // namespace

Status checkIsOneJob(const Settings& settings)
{
    if (settings.chosen().value("parallel_strategy") != "one_device")
        return {};
    return missingData(Tr::tr("The run setting parallel_strategy is one_device, so these ranks are independent runs, "
                              "and none waits for another."));
}

void addStragglers(AnalyserFactory& factory)
{
    factory.add({.declared = {tables::stragglers, tables::stragglerSteps, tables::pairedCollectives,
                              tables::collectiveSizes, tables::meanwhile},
                 .description = Tr::tr("The ranks that keep others waiting in collectives, and what they do meanwhile"),
                 .coversAllRanks = true},
                std::make_unique<Stragglers>());
}

} // namespace oplens::cluster
