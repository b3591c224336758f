#include "core/analysis/replay/whatif.h"

#include "core/analysis/replay/replay.h"
#include "core/analysis/tables/replay.h"
#include "core/analysis/time/account.h"
#include "core/base/sentences.h"

#include <deque>

namespace oplens::replay {
namespace {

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
        const Prediction recorded = replay.predict();

        QStringList notes{replay.assumptions()};
        std::deque<Portion> portions;
        std::vector<Change> changes;
        for (const auto& [target, factor] : named) {
            OPLENS_LET(portion, replay.portionOf(job, target));
            if (portion.isEmpty())
                notes << Tr::tr("This profile spends no time on %1.").arg(target.text());
            changes.push_back({&portions.emplace_back(std::move(portion)), factor});
        }
        Table table = tableOf(job.scope, query, recorded, changes.empty() ? recorded : replay.predict(changes));
        table.setNote(sentencesOf(notes));
        return table;
    }

private:
    virtual Table tableOf(const Scope& scope, const Query& query, const Prediction& recorded,
                          const Prediction& changed) const = 0;
};

class WhatIf final : public Replaying {
    Table tableOf(const Scope& scope, const Query& query, const Prediction& recorded,
                  const Prediction& changed) const override
    {
        Table table(tables::whatIf);
        for (const int rank : scope.ranks) {
            const std::vector<PacedStep> before = recorded.steps(rank);
            const std::vector<PacedStep> after = changed.steps(rank);
            for (std::size_t place = 0; place < before.size(); ++place) {
                const PacedStep& step = before[place];
                const auto predicted = [&](Nanos time) {
                    return step.hasDetail || query.changes.isEmpty() ? time : Value();
                };
                if (holds(scope, step))
                    table.addRow({step.number, step.paced().length(), predicted(after[place].paced().length()),
                                  step.gap, predicted(after[place].gap), step.period().length(),
                                  predicted(after[place].period().length()), rank});
            }
        }
        return table;
    }
};

class CriticalPath final : public Replaying {
    Table tableOf(const Scope& scope, const Query& query, const Prediction& recorded,
                  const Prediction& changed) const override
    {
        if (query.asks(tables::criticalNames)) {
            Table table(tables::criticalNames);
            for (const int rank : scope.ranks) {
                for (const Limit& limit : changed.limits(rank, scope))
                    table.addRow({limit.item->name, kindName(limit.item->kind), limit.critical, limit.total,
                                  limit.inGaps, limit.rank, rank});
            }
            return table;
        }
        Table table(tables::criticalPath);
        for (const int rank : scope.ranks) {
            const std::vector<PacedStep> steps = recorded.steps(rank);
            for (std::size_t place = 0; place < steps.size(); ++place) {
                for (const Piece& piece : holds(scope, steps[place]) ? changed.path(rank, place) : std::vector<Piece>())
                    table.addRow({piece.item->name, kindName(piece.item->kind), steps[place].number, piece.rank,
                                  piece.time.begin, piece.time.length(), piece.slice == noSlice ? Value() : piece.slice,
                                  rank});
            }
        }
        return table;
    }
};

} // namespace
} // namespace oplens::replay

namespace oplens {

void registerReplayAnalysers(AnalyserFactory& factory)
{
    factory.add({.declared = {tables::criticalNames, tables::criticalPath},
                 .description = Tr::tr("The chain of work that decides when each step is done"),
                 .replays = true},
                std::make_unique<replay::CriticalPath>());
    factory.add({.declared = {tables::whatIf},
                 .description = Tr::tr("What each step would take if some of its time were changed"),
                 .replays = true},
                std::make_unique<replay::WhatIf>());
}

} // namespace oplens
