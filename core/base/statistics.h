#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace oplens {

/// By nearest rank: the least value with at least `percent` % of all values at or below it. Reorders `values`.
inline std::optional<std::int64_t> percentile(std::vector<std::int64_t>& values, int percent)
{
    if (values.empty())
        return std::nullopt;
    const auto nth = values.begin() + std::max<std::ptrdiff_t>((std::ssize(values) * percent + 99) / 100, 1) - 1;
    std::ranges::nth_element(values, nth);
    return *nth;
}

/// Halfway between the two middle values when their number is even.
inline std::optional<std::int64_t> median(std::vector<std::int64_t> values)
{
    const auto lower = percentile(values, 50);
    if (!lower || values.size() % 2 == 1)
        return lower;
    const std::int64_t upper = *std::min_element(values.begin() + std::ssize(values) / 2, values.end());
    return *lower + (upper - *lower) / 2;
}

} // namespace oplens
