#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/session/asker.h"

namespace oplens {

/// The tables of `parallel_strategy`, with the links between operators resolved.
struct StageGraphs {
    struct Links {
        std::vector<std::uint32_t> inputs = {};
        std::vector<std::uint32_t> users = {};
    };

    TablePtr stages;
    TablePtr table;
    std::vector<Links> links; ///< One for each of its rows.

    static Result<std::shared_ptr<const StageGraphs>> of(const Asker& asker, Task& task);
    bool isConstant(std::uint32_t row) const;
};

/// What the Parallel strategy view lists.
struct StageListing {
    struct Wanted {
        std::optional<std::int64_t> stage; ///< The first, if there is no such stage.
        QString role; ///< If empty, any but constants.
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
