#pragma once

#include "core/analysis/tables/trends.h"
#include "core/model/table.h"

namespace oplens {

/// One row of `trends --table slow_steps` for each slow step, in order. A rank that stalls makes all others slow, so it
/// is that of the rank which was not waiting.
inline std::vector<TableRow> culpritsOfSlowSteps(const std::vector<TableRow>& rowsOfAllRanks)
{
    static constexpr const auto& of = tables::slowSteps;
    const auto blame = [](const TableRow& row) {
        return std::tuple(!row.flag(of.mayWait),
                          row.integer(of.input) + row.integer(of.collecting) > row.integer(of.time) / 2,
                          row.integer(of.time));
    };
    std::map<std::int64_t, TableRow> byStep;
    for (const TableRow& row : rowsOfAllRanks) {
        TableRow& culprit = byStep.try_emplace(row.integer(of.step), row).first->second;
        culprit = blame(row) > blame(culprit) ? row : culprit;
    }
    std::vector<TableRow> culprits;
    culprits.reserve(byStep.size());
    for (const auto& [step, row] : byStep)
        culprits.push_back(row);
    return culprits;
}

} // namespace oplens
