#pragma once

#include "core/analysis/engine/jobanalyser.h"
#include "core/model/reports.h"

#include <array>

namespace oplens {

/// How the ranks of a job are dealt out to the stages of a pipeline.
struct ParallelLayout {
    ParallelMode mode = ParallelMode::Data;
    int stageCount = 1;
    int rankCount = 1;

    /// From 1.
    int stageOf(int rank) const
    {
        return static_cast<int>(std::min<std::int64_t>(std::int64_t(rank) * stageCount / rankCount + 1, stageCount));
    }
};

Result<ParallelLayout> parallelLayoutOf(const JobContext& job);

/// The parts of a rank's steps in milliseconds, from its step table and from its split into computing and
/// communicating.
struct RankStepParts {
    enum Part : std::uint8_t {
        Interval,
        ForwardAndBackward,
        Tail,
        Total,
        Computation,
        CommunicationAlone,
        Stage,
        ReceiveAlone,
        CollectiveAlone,
        Overlapped,
        Idle,
        Preparing,
    };
    using Parts = std::array<std::optional<double>, Preparing + 1>;

    std::map<std::int64_t, Parts> steps; ///< Those of the scope.
    Parts mean; ///< As stored where the scope is the whole run.
};

Status checkHasStepParts(const Rank& rank);
Result<std::map<int, RankStepParts>> stepPartsOf(const JobContext& job);

/// An analyser of means over steps. MindSpore's stored averages include warm-up, so the grouping `steady` leaves that
/// out, and a note tells of it otherwise.
class StepMeansAnalyser : public JobAnalyser {
public:
    static inline const QStringList groupings{"rank", "step", "steady"};

    Result<Table> run(const JobContext& job, const Query& query) const final;

private:
    virtual Result<Table> tableOf(const JobContext& job, const Query& query) const = 0;
};

} // namespace oplens
