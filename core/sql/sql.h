#pragma once

#include "core/analysis/engine/analyserfactory.h"

namespace oplens::sql {

/// One statement, and the part of a profile that its tables hold.
struct Call {
    QString text;
    Scope scope = {}; ///< Without ranks, each table has those that its analyser has by default.
    Settings settings = {};
    QStringList changes = {}; ///< For the analysers that replay.
    bool namesRanks = false; ///< Whether `SELECT *` gives a `rank` column even if there is only one.
    std::optional<int> mainRank = {}; ///< Stands in for the lowest rank in those defaults.
    std::size_t mostRows = 10'000'000;
    std::int64_t mostBytes = std::int64_t(2) << 30; ///< Of the result and of sorting. Less if less is free.
};

/// Runs one statement that only reads. The answer selects all of its rows, in their order.
Result<Answer> run(const AnalyserFactory& analysers, const Profile& profile, const Call& call, Task& task);

} // namespace oplens::sql
