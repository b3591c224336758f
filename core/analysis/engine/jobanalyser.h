#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/model/profile.h"

#include <map>

namespace oplens {

class AnalyserFactory;

/// What an analyser of several ranks works on.
struct JobContext {
    const AnalyserFactory& analysers;
    const Profile& profile;
    const Scope& scope; ///< Its ranks are never empty.
    const Settings& settings;
    Task& task;
    Warnings& warnings; ///< Those of the answer.

    /// Another analyser's table, with all its rows.
    Result<TablePtr> table(const TableName& declared, const Scope& scope, Query query = {}) const;

    /// Calls `measure(const Rank&)` for each rank, on several threads, and returns the results by rank. Ranks that lack
    /// the data are left out, unless all do. A result must not point into its rank, which may be unloaded afterwards.
    template <typename Content, typename Measure>
    Result<std::map<int, Content>> collect(Measure measure) const
    {
        std::vector<std::optional<Result<Content>>> results(scope.ranks.size());
        std::vector<Warnings> warningsByRank(scope.ranks.size());
        OPLENS_TRY(profile.forEachRank(scope.ranks, task, [&](std::size_t index, const RankPtr& rank) {
            results[index] = measure(*rank);
            warningsByRank[index] = rank->warnings;
            return task.check();
        }));
        std::map<int, Content> byRank;
        for (std::size_t index = 0; index < results.size(); ++index) {
            Result<Content>& result = *results[index];
            warnings.add(warningsByRank[index]);
            if (result)
                byRank.emplace(scope.ranks[index], std::move(*result));
            else if (result.error().code != ErrorCode::MissingData)
                return fail(result.error());
        }
        if (byRank.empty())
            return fail(results.front()->error());
        return byRank;
    }

    /// Says so if only `count` of the ranks had the data.
    QString coverageNote(std::size_t count) const
    {
        return count == scope.ranks.size()
                 ? QString()
                 : Tr::tr("Only %1 of the %2 ranks recorded this.").arg(count).arg(scope.ranks.size());
    }
};

/// Computes one table from all ranks of the scope, and by default from all of the job. It runs on any device.
class JobAnalyser {
public:
    virtual ~JobAnalyser() = default;

    /// Only decides whether it is listed as available.
    virtual Status check(const Rank& /*rank*/, const Settings& /*settings*/) const { return {}; }
    virtual Result<Table> run(const JobContext& job, const Query& query) const = 0;
};

} // namespace oplens
