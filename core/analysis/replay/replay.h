#pragma once

#include "core/analysis/engine/jobanalyser.h"
#include "core/analysis/replay/chooser.h"
#include "core/analysis/replay/prediction.h"

namespace oplens::replay {

/// A whole job as a graph of what waited for what, which tells how the job would run after changes.
///
/// Building it takes about as long as loading the job, so the profile keeps it, with the portions of its targets. A
/// prediction is quick enough to follow a slider. It holds no rank, is cheap to copy, and is safe to use from any
/// thread.
///
///     OPLENS_LET(replay, Replay::of(job));
///     OPLENS_LET(input, replay.portionOf(job, {Target::Cause, "input"}));
///     const auto steps = replay.predict({{&input, 0}}).steps(rank);
class Replay {
public:
    /// Quickly says why a rank cannot be replayed, if it cannot.
    static Status check(const Rank& rank, const Settings& settings);
    /// Of all the profile's ranks that can. It fails if one of the scope's cannot, or lacks the scope's steps.
    static Result<Replay> of(const JobContext& job);

    /// On all ranks. A name that is wrong, or that no slice has, is a wrong call. A class or a cause that merely has no
    /// time here gives an empty portion.
    Result<Portion> portionOf(const JobContext& job, const Target& target) const;
    /// Any slices of one rank.
    Portion portionOf(const Rank& rank, std::span<const SliceId> slices, Reach reach = {}) const;
    /// Whatever its threads do in these times, also outside any slice.
    Portion portionOf(const Rank& rank, ThreadTimes times, Reach reach = {}) const;
    /// On all ranks. Without PartKind::WaitForRank, for one, no rank waits for a straggler.
    Portion portionOf(PartKind kind) const;

    /// Factors are from 0 to Change::largestFactor.
    Prediction predict(const std::vector<Change>& changes = {}) const { return {m_graph, changes}; }

    /// What a reader must know about this profile's predictions. Empty if there is nothing.
    const QString& assumptions() const { return m_assumptions; }

private:
    struct Portions {
        std::mutex mutex;
        std::map<QString, Portion> byTarget;
    };

    static Result<Replay> build(const JobContext& job);
    Result<Portion> find(const JobContext& job, const Target& target) const;

    std::shared_ptr<const Graph> m_graph;
    std::shared_ptr<Portions> m_portions = std::make_shared<Portions>();
    Warnings m_warnings;
    QString m_assumptions;
};

} // namespace oplens::replay
