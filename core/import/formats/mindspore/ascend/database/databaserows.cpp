#include "core/import/formats/mindspore/ascend/database/databaserows.h"

#include "core/import/formats/limits.h"

namespace oplens::mindspore {

DatabaseRows::DatabaseRows(database::DatabasePtr file, database::Strings strings, Nanos origin, TraceBuilder& builder,
                           Warnings& warnings, std::int64_t memoryBudget, Task& task)
    : m_file(std::move(file))
    , m_strings(std::make_shared<const database::Strings>(std::move(strings)))
    , m_origin(origin)
    , m_builder(builder)
    , m_warnings(warnings)
    , m_memoryBudget(memoryBudget)
    , m_task(task)
{
}

Status DatabaseRows::scan(std::string_view table, const database::Database::Columns& columns,
                          const database::Database::Visitor& visit)
{
    constexpr std::int64_t rowsBetweenChecks = 4096;
    Status limits;
    std::int64_t count = 0;
    m_skipped = 0;
    OPLENS_TRY(m_file->scan(table, columns, m_task, [&](const Row& row) {
        if (limits && ++count % rowsBetweenChecks == 0)
            limits = checkLimits();
        if (limits)
            visit(row);
    }));
    if (m_skipped > 0)
        m_warnings.add(
            WarningKind::InvalidTime,
            Tr::tr("%1, table %2, row %3").arg(m_file->path(), toQString(table), QString::number(m_firstSkipped)),
            m_skipped);
    return checkLimits();
}

Status DatabaseRows::checkLimits() const
{
    if (m_builder.isFull())
        return tooMany(m_file->path(), noSlice, Tr::tr("events"));
    OPLENS_TRY(checkTrackCount(m_file->path(), m_builder.catalogue()));
    return checkMemory(m_file->path(), m_builder.memoryBytes(), 1, m_memoryBudget);
}

std::string_view DatabaseRows::text(const Row& row, int column) const
{
    const std::string_view found = row.isNull(column) ? std::string_view() : (*m_strings)[row.integer(column)];
    return found == "N/A" ? std::string_view() : found;
}

void DatabaseRows::skip(const Row& row)
{
    if (m_skipped++ == 0)
        m_firstSkipped = row.id();
}

std::optional<Nanos> DatabaseRows::timeAt(const Row& row, int column)
{
    // The clock counts from 1970, so 0 is what a null or a cell that is no number gives.
    if (const Nanos time = row.integer(column); time > 0 && time <= TraceBuilder::latestTime)
        return time + m_origin;
    skip(row);
    return std::nullopt;
}

std::optional<Interval> DatabaseRows::interval(const Row& row)
{
    const auto start = timeAt(row, 0);
    const auto end = start ? timeAt(row, 1) : std::nullopt;
    if (!end)
        return std::nullopt;
    if (*end >= *start && *end - *start <= TraceBuilder::longestDuration)
        return Interval{*start, *end};
    skip(row);
    return std::nullopt;
}

SliceId DatabaseRows::addSlice(const Row& row, Interval time, LabelId label, TrackId track, SignatureId signature)
{
    // Each jump beyond this range would cost a segment, and no exporter numbers its rows so.
    const std::int64_t offset = std::in_range<std::uint32_t>(row.id()) ? row.id() : 0;
    return m_builder.addSlice({time.begin, time.length(), label, track, signature, offset});
}

Result<database::Strings> DatabaseRows::namesIn(std::string_view table) const
{
    return database::Strings::read(*m_file, table, "id", "name", m_task);
}

} // namespace oplens::mindspore
