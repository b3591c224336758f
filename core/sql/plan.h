#pragma once

#include "core/sql/source.h"

struct sqlite3_index_info;
struct sqlite3_value;

namespace oplens::sql {

/// How one loop of a query reads its table.
class Plan {
public:
    /// Chooses among the source's indexes, and tells SQLite what that costs.
    Plan(const Source& source, sqlite3_index_info& info);

    struct Scan {
        Lookup lookup;
        std::optional<std::int64_t> rank = {};
    };
    /// With the values that SQLite has for this turn of the loop. Empty if no row can match.
    std::optional<Scan> scanFor(const Source& source, std::span<sqlite3_value*> values) const;

private:
    enum class Use : std::uint8_t { Rank, Key, Earliest, Latest, Moment };

    std::vector<Use> m_uses; ///< Of each value.
    std::optional<std::size_t> m_column;
};

} // namespace oplens::sql
