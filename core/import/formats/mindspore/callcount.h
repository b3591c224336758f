#pragma once

#include "core/base/csvreader.h"

namespace oplens::mindspore {

/// The cell as a number of calls. Empty for an absent column.
inline std::optional<std::int64_t> callCount(CsvReader& csv, CsvReader::Field field)
{
    constexpr std::int64_t most = 1'000'000'000'000; // So that a million rows can be summed.
    const auto count = csv.integer(field);
    if (!count || (*count >= 0 && *count <= most))
        return count;
    csv.reject(field, Tr::tr("which is not a possible count."));
    return std::nullopt;
}

} // namespace oplens::mindspore
