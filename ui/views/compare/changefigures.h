#pragma once

#include "core/analysis/compare/comparison.h"
#include "ui/kit/charts/chartdata.h"

namespace oplens {

/// A bar for each of the first `rows` of a table of changes, as long as its change and coloured by its verdict.
ChartData chartOfChanges(const Table& changes, const std::vector<std::uint32_t>& rows, bool isJudged);

/// Names the largest real change among `rows`, with its cause, and counts the others.
QString describeChanges(const Table& changes, const std::vector<std::uint32_t>& rows);

/// "+1.20 ms", "−80.0 µs".
QString signedDuration(Nanos change);

} // namespace oplens
