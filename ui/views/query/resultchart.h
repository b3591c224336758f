#pragma once

#include "ui/kit/charts/chartdata.h"

namespace oplens {

/// The columns that hold amounts, and not names or moments. The likeliest to be charted comes first.
std::vector<std::size_t> chartableColumnsOf(const Table& result);

/// A bar for each of the first `rows`: a ranking if the result has a column of text, and else a series.
ChartData resultChart(const Table& result, std::span<const std::uint32_t> rows, std::size_t measure,
                      std::int64_t origin);

} // namespace oplens
