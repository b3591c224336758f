#pragma once

#include "core/analysis/time/pacing.h"
#include "core/model/scope.h"
#include "core/model/table.h"
#include <cmath>

/// What the makers and the readers of a `step_trace` table share.
namespace oplens::steptable {

/// The columns before the phases.
std::vector<Field> leadingFields(bool hasHostAndDevice);

/// Null for SliceRole::None.
Value kindText(SliceRole kind);
SliceRole kindNamed(std::string_view name);

/// In the user's language. Empty for no kind.
QString kindInWords(std::string_view name);

inline Value perSecond(std::optional<std::int64_t> count, Nanos time)
{
    return count && time > 0 ? static_cast<double>(*count) * 1e9 / static_cast<double>(time) : Value();
}

/// Whether a watched job has timed it, with no profiler.
bool isOnlyTimed(const TableRow& step);
/// Whether profiling decides how long it takes. It does not for a stall.
bool isSlowedByProfiling(const TableRow& step);
/// Without steps that were only timed. These are the steps of the account.
TablePtr withDetail(const TablePtr& steps);
/// What turns a time that was measured in the profiled ones of `rows` into one of their typical step, since profiling
/// makes steps longer. It is 1 unless the job was watched.
double scaleOfDetail(const Table& steps, const std::vector<std::size_t>& rows);
inline Nanos scaled(Nanos time, double scale)
{
    return scale == 1 ? time : std::llround(static_cast<double>(time) * scale);
}

/// The time that the step in a row costs: its pace, after the gap if that counts.
Interval periodOf(const Table& steps, std::size_t row);

std::vector<std::size_t> rowsIn(const Table& steps, const Scope& scope);
/// Those of `rows` that "a step takes" speaks of: neither warm-up, partial nor slowed by profiling unless there are no
/// others, and of the commonest kind and network.
std::vector<std::size_t> typicalRows(const Table& steps, std::vector<std::size_t> rows);
/// The median period of those. This is the figure of "a step takes".
std::optional<Nanos> typicalPeriod(const Table& steps);
std::vector<Nanos> periodsOf(const Table& steps, const std::vector<std::size_t>& rows);

/// Whether the phases of the host's marks would not tell where the steps' time goes.
bool needsCauses(const Table& steps);
/// For each of `causeGroups`, its time in each step with the gap that counts. `costs` is the table `step_costs`.
std::vector<std::vector<Nanos>> timesOfCauseGroups(const Table& steps, const Table& costs);

} // namespace oplens::steptable
