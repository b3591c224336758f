#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/session/asker.h"

namespace oplens {

/// The tables of `parallel_strategy`, with sharding in short form and the links between operators resolved.
struct StageGraphs {
    enum class Role : std::uint8_t { Sharded, Whole, Inserted, Constant };
    struct Node {
        std::int64_t stage = 0;
        Role role = Role::Whole;
        std::vector<std::uint32_t> inputs = {};
        std::vector<std::uint32_t> users = {};
    };

    TablePtr stages;
    TablePtr table; ///< That of the analyser, with the columns `sharding`, `shape` and `purpose` added.
    std::vector<Node> nodes; ///< One for each of its rows.

    static Result<std::shared_ptr<const StageGraphs>> of(const Asker& asker, Task& task);
};

/// What the Parallel strategy view lists.
struct StageListing {
    struct Wanted {
        std::optional<std::int64_t> stage; ///< The first, if there is no such stage.
        std::optional<StageGraphs::Role> role; ///< Any but constants.
        QString type;
        Search search; ///< In names and types.
    };

    std::shared_ptr<const StageGraphs> graphs;
    std::int64_t stage = 0;
    std::vector<std::uint32_t> rows;
    ChartData chart; ///< Operators by type, whichever type is wanted.
    QString sentence;

    StageListing(std::shared_ptr<const StageGraphs> all, const Wanted& wanted);
};

} // namespace oplens
