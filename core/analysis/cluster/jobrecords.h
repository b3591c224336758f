#pragma once

#include "core/analysis/cluster/pairing.h"
#include "core/analysis/engine/analyserfactory.h"

namespace oplens::cluster {

/// All that `stragglers` keeps of a job. Each list is by a rank's place in `ids`.
struct JobRecords {
    struct Group {
        std::string name;
        std::optional<std::int64_t> size;
    };
    struct StepTime {
        std::int64_t number = 0;
        Interval time;
        Nanos pace = 0;
        Nanos period = 0;
    };

    std::vector<int> ids; ///< Those that could be read.
    std::vector<RankCalls> calls;
    std::vector<std::vector<StepTime>> steps;
    std::vector<Group> groups;
    std::int64_t worldSize = 0; ///< As recorded, and at least the number of ranks.
    std::optional<Error> withoutCollectives; ///< The reason, if no rank has any.

    /// Reduces all ranks of the profile, whatever the scope, a few at a time. A rank that cannot be read is a warning.
    static Result<JobRecords> gather(const JobContext& job);
};

} // namespace oplens::cluster
