#pragma once

#include "core/analysis/operators/opparser.h"
#include "core/base/task.h"
#include "core/config/settings.h"
#include "core/model/missing.h"
#include "core/model/query.h"
#include "core/model/rank.h"
#include "core/model/scope.h"

namespace oplens {

/// What an analyser works on.
struct Context {
    const Rank& rank;
    const Scope& scope;
    const Settings& settings;
    const OpParserFactory& parsers;
    Task& task;
    Warnings& warnings; ///< Those of the answer, besides the rank's own.

    const Trace& trace() const { return *rank.trace; }
};

/// Computes one table for one rank. Filtering, sorting and paging are done for it afterwards.
class Analyser {
public:
    virtual ~Analyser() = default;

    /// Quickly says whether the rank has the data. If not, the error tells how to record it.
    virtual Status check(const Rank& /*rank*/, const Settings& /*settings*/) const { return {}; }

    /// The query's grouping and table are ones that the analyser's type declares, and never empty if it has any.
    virtual Result<Table> run(const Context& context, const Query& query) const = 0;
};

inline tl::unexpected<Error> missingData(const QString& message)
{
    return fail(ErrorCode::MissingData, message);
}

/// It says how to record it.
inline tl::unexpected<Error> missingData(Missing what, const Rank& rank)
{
    return missingData(describeMissing(what, rank));
}

/// Why `table` could not be read, or `advice` if the profile does not have it.
template <typename Content>
Status checkRecorded(const Recorded<Content>& table, const QString& advice)
{
    if (table.isAbsent())
        return missingData(advice);
    return table ? Status() : fail(table.error());
}

/// Stored totals of device work are not enough.
inline Status checkHasDeviceRuns(const Rank& rank)
{
    if (rank.trace->hasDeviceWork())
        return {};
    return missingData(rank.aggregates.listsDeviceWork() ? Missing::SingleCalls : Missing::DeviceWork, rank);
}

inline Status checkHasSlices(const Rank& rank)
{
    return rank.trace->sliceCount() > 0 ? Status() : missingData(Missing::Events, rank);
}

/// The row of `operators` for device work that no operator launched.
constexpr std::string_view unattributedName = "(unattributed)";

/// Empty if the whole is unknown or zero.
inline std::optional<double> percentOf(std::optional<std::int64_t> part, std::int64_t whole)
{
    return part && whole != 0 ? std::optional(100.0 * static_cast<double>(*part) / static_cast<double>(whole))
                              : std::nullopt;
}

} // namespace oplens
