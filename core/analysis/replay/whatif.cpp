#include "core/analysis/replay/whatif.h"

#include "core/analysis/replay/criticalpath.h"
#include "core/analysis/replay/replay.h"
#include "core/analysis/replay/typicalsteps.h"
#include "core/analysis/tables/replay.h"
#include "core/analysis/time/account.h"
#include "core/base/sentences.h"

#include <deque>

namespace oplens::replay {
namespace {

/// What a prediction rests on, beyond the recording.
Phrase assumptionOf(const Target& target)
{
    switch (target.kind) {
    case Target::Straggler:
        return Tr::tr("This assumes that in each step, every rank is as fast as the median rank.");
    case Target::Overlap:
        return Tr::tr("This assumes that transfers overlap with whatever computation there is, without slowing it.");
    case Target::Launches:
        return Tr::tr("This assumes that each series of closely spaced launches is replaced by one graph.");
    case Target::Roof:
        return Tr::tr(
            "This assumes that operators with known FLOPs reach the device's best rate, which real kernels seldom do.");
    case Target::Gpu:
        return Tr::tr("This assumes that each kernel reaches the same share of the peak FLOP/s or bandwidth as before. "
                      "The host and the links stay the same.");
    default:
        return {};
    }
}

/// Replays the job with the query's changes, and leaves the table to its subclass.
class Replaying : public JobAnalyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override { return Replay::check(rank, settings); }

    Result<Table> run(const JobContext& job, const Query& query) const override
    {
        std::vector<NamedChange> named;
        for (const QString& text : query.changes) {
            OPLENS_LET(change, NamedChange::parse(text));
            named.push_back(change);
        }
        OPLENS_LET(replay, Replay::of(job));
        QStringList notes{replay.assumptions()};
        std::deque<Portion> portions;
        std::vector<Change> changes;
        for (const auto& [target, factor] : named) {
            OPLENS_LET(portion, replay.portionOf(job, target));
            notes << (portion.isEmpty() ? Tr::tr("This profile spends no time on %1.").arg(target.text())
                                        : assumptionOf(target));
            changes.push_back({&portions.emplace_back(std::move(portion)), factor});
        }
        OPLENS_LET(table, tableOf(job, query, replay.predict(changes)));
        table.setNote(sentencesOf(notes));
        return std::move(table);
    }

private:
    virtual Result<Table> tableOf(const JobContext& job, const Query& query, const Prediction& changed) const = 0;
};

Table predictedSteps(const Scope& scope, const Query& query, const Prediction& changed)
{
    Table table(tables::whatIf);
    for (const int rank : scope.ranks) {
        const std::vector<PacedStep> before = changed.recordedSteps(rank);
        const std::vector<PacedStep> after = changed.steps(rank);
        for (std::size_t place = 0; place < before.size(); ++place) {
            const PacedStep& step = before[place];
            const auto predicted = [&](Nanos time) {
                return step.hasDetail || query.changes.isEmpty() ? time : Value();
            };
            if (holds(scope, step))
                table.addRow({step.number, step.paced().length(), predicted(after[place].paced().length()), step.gap,
                              predicted(after[place].gap), step.period().length(),
                              predicted(after[place].period().length()), rank});
        }
    }
    return table;
}

Result<Table> predictedSummary(const JobContext& job, const Prediction& changed)
{
    Table table(tables::whatIfSummary);
    for (const int rank : job.scope.ranks) {
        OPLENS_LET(typical, TypicalSteps::of(job, rank));
        const auto predicted = typical.periodIn(changed);
        const Value gain = predicted ? Value(typical.period - *predicted) : Value();
        const auto rate = [&](std::optional<Nanos> period, double each) {
            return period > 0 && each > 0 ? 1e9 * each / static_cast<double>(*period) : Value();
        };
        const double samples = typical.iterations * job.settings.number("batch_size");
        if (!typical.places.empty())
            table.addRow({rank, typical.places.size(), typical.period, predicted, gain,
                          percentOf(gain.integer(), typical.period), rate(typical.period, typical.iterations),
                          rate(predicted, typical.iterations), rate(typical.period, samples),
                          rate(predicted, samples)});
    }
    return table;
}

class WhatIf final : public Replaying {
    Result<Table> tableOf(const JobContext& job, const Query& query, const Prediction& changed) const override
    {
        return query.asks(tables::whatIf) ? predictedSteps(job.scope, query, changed) : predictedSummary(job, changed);
    }
};

class CriticalPath final : public Replaying {
    Result<Table> tableOf(const JobContext& job, const Query& query, const Prediction& changed) const override
    {
        if (query.asks(tables::criticalPath))
            return piecesOfPath(job.scope, changed);
        if (query.asks(tables::criticalNames))
            return namesOnPath(job.scope, changed);
        return typicalPath(job, changed, query.asks(tables::criticalKinds));
    }
};

} // namespace
} // namespace oplens::replay

namespace oplens {

void registerReplayAnalysers(AnalyserFactory& factory)
{
    factory.add({.declared = {tables::criticalNames, tables::criticalPath, tables::typicalPath, tables::criticalKinds},
                 .description = Tr::tr("The chain of work that decides when each step is done"),
                 .replays = true},
                std::make_unique<replay::CriticalPath>());
    factory.add({.declared = {tables::whatIf, tables::whatIfSummary},
                 .description = Tr::tr("What each step would take if some of its time were changed"),
                 .replays = true},
                std::make_unique<replay::WhatIf>());
}

} // namespace oplens
