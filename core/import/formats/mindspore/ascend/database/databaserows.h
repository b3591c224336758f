#pragma once

#include "core/import/formats/database/database.h"
#include "core/model/rank.h"
#include "core/model/tracebuilder.h"

namespace oplens::mindspore {

using database::Row;
using StringsPtr = std::shared_ptr<const database::Strings>;

/// Reads the tables of msprof's database into a trace, within the limits of a load.
class DatabaseRows {
public:
    DatabaseRows(database::DatabasePtr file, database::Strings strings, Nanos origin, TraceBuilder& builder,
                 Warnings& warnings, std::int64_t memoryBudget, Task& task);

    const database::DatabasePtr& file() const { return m_file; }
    const StringsPtr& strings() const { return m_strings; }
    TraceBuilder& builder() const { return m_builder; }

    Status scan(std::string_view table, const database::Database::Columns& columns,
                const database::Database::Visitor& visit);

    /// The text that the cell refers to. Empty for a null and for `N/A`.
    std::string_view text(const Row& row, int column) const;
    // These two warn about a row without a usable time.
    std::optional<Nanos> timeAt(const Row& row, int column);
    /// From the first two columns.
    std::optional<Interval> interval(const Row& row);

    /// Its arguments are those of `row`.
    SliceId addSlice(const Row& row, Interval time, LabelId label, TrackId track, SignatureId signature = 0);
    /// The names in one of the `ENUM_` tables.
    Result<database::Strings> namesIn(std::string_view table) const;

private:
    Status checkLimits() const;
    void skip(const Row& row);

    database::DatabasePtr m_file;
    StringsPtr m_strings;
    Nanos m_origin;
    TraceBuilder& m_builder;
    Warnings& m_warnings;
    std::int64_t m_memoryBudget;
    Task& m_task;
    std::int64_t m_skipped = 0; ///< In the table that is being read.
    std::int64_t m_firstSkipped = 0;
};

/// What the host did under each of CANN's connection ids.
struct HostConnections {
    std::unordered_map<std::int64_t, SliceId> launches; ///< The operator that owns the work, else the call.
    std::unordered_map<std::int64_t, std::string_view> messages; ///< Of MSTX's marks and ranges.
};

/// Operators, Python frames, CANN's calls, MSTX's ranges and the steps.
Result<HostConnections> readHostRows(DatabaseRows& rows);
/// Tasks and collectives, tied to their launches.
Status readDeviceRows(DatabaseRows& rows, const HostConnections& hosts, Rank& rank);
Status readCounterRows(DatabaseRows& rows);

} // namespace oplens::mindspore
