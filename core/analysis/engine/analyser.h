#pragma once

#include "core/analysis/operators/opparser.h"
#include "core/base/task.h"
#include "core/config/settings.h"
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

/// Why `table` could not be read, or `advice` if the profile does not have it.
template <typename Content>
Status checkRecorded(const Recorded<Content>& table, const QString& advice)
{
    if (table.isAbsent())
        return missingData(advice);
    return table ? Status() : fail(table.error());
}

/// `message`, followed by the hint unless another framework than PyTorch is known to have written the rank.
inline tl::unexpected<Error> missingData(const QString& message, const Rank& rank, const QString& pyTorchHint)
{
    const bool mayBePyTorch = rank.framework == Framework::PyTorch
                           || (rank.framework == Framework::Unknown && rank.device != DeviceType::Ascend);
    return missingData(mayBePyTorch ? message + ' ' + pyTorchHint : message);
}

inline tl::unexpected<Error> noSingleCalls()
{
    return missingData(
        Tr::tr("This profile has no single calls. MindSpore records them with Profiler(op_time=True), in "
               "output_timeline_data_<rank>.txt or the *_execute_timestamp_<rank>.txt files."));
}

inline tl::unexpected<Error> noTimeline()
{
    return missingData(Tr::tr("This Arm NN job sent no inferences. It sends them with m_TimelineEnabled = true in its "
                              "profiling options."));
}

inline tl::unexpected<Error> noOperators(const Rank& rank)
{
    if (rank.framework == Framework::ArmNn)
        return noTimeline();
    if (rank.framework == Framework::MindSpore)
        return missingData(
            Tr::tr("This profile has no operators. MindSpore records them with Profiler(op_time=True)."));
    return missingData(Tr::tr("This trace has no framework operators; slice_totals lists what it does have."), rank,
                       Tr::tr("PyTorch records operators with activities=[ProfilerActivity.CPU]."));
}

inline tl::unexpected<Error> noDeviceWork(const Rank& rank)
{
    if (rank.framework == Framework::MindSpore)
        return missingData(Tr::tr(
            "This profile has no device work. MindSpore records it on Ascend and GPU with Profiler(op_time=True)."));
    return missingData(Tr::tr("This profile has no device work."), rank,
                       Tr::tr("PyTorch records it with activities=[ProfilerActivity.%1].")
                           .arg(rank.device == DeviceType::Ascend ? "NPU" : "CUDA"));
}

/// Stored totals of device work are not enough.
inline Status checkHasDeviceRuns(const Rank& rank)
{
    if (rank.trace->hasDeviceWork())
        return {};
    return rank.aggregates.listsDeviceWork() ? noSingleCalls() : noDeviceWork(rank);
}

inline Status checkHasSlices(const Rank& rank)
{
    if (rank.trace->sliceCount() > 0)
        return {};
    if (rank.framework == Framework::ArmNn)
        return noTimeline();
    return rank.framework == Framework::MindSpore ? noSingleCalls()
                                                  : missingData(Tr::tr("This trace has no events with a duration."));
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
