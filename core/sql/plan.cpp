#include "core/sql/plan.h"

#include <QStringList>

#include <sqlite3.h>

#include <cmath>

namespace oplens::sql {
namespace {

/// The value if it is an integer, and else its whole part. Empty for text, which SQLite compares by rules of its own.
std::optional<std::int64_t> wholePartOf(sqlite3_value* value)
{
    const int type = sqlite3_value_type(value);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT ? std::optional<std::int64_t>(sqlite3_value_int64(value))
                                                          : std::nullopt;
}

Value keyOf(sqlite3_value* value, Quantity quantity)
{
    if (!isText(quantity))
        return wholePartOf(value);
    if (sqlite3_value_type(value) != SQLITE_TEXT)
        return {};
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return std::string_view(text, text ? sqlite3_value_bytes(value) : 0);
}

} // namespace

Plan::Plan(const Source& source, sqlite3_index_info& info)
{
    const auto rankCount = static_cast<double>(std::max<std::size_t>(source.ranks.size(), 1));
    double ranks = rankCount;
    double rows = source.rowCount;
    double shareOfTime = 1;
    std::optional<int> key;
    QStringList used; // For EXPLAIN QUERY PLAN.
    const auto use = [&](int constraint, Use purpose) {
        m_uses.push_back(purpose);
        info.aConstraintUsage[constraint].argvIndex = static_cast<int>(m_uses.size());
        used << source.columns[info.aConstraint[constraint].iColumn].name;
    };
    for (int index = 0; index < info.nConstraint; ++index) {
        const auto& constraint = info.aConstraint[index];
        if (constraint.usable == 0 || constraint.iColumn < 0)
            continue;
        const auto column = static_cast<std::size_t>(constraint.iColumn);
        const bool isEqual = constraint.op == SQLITE_INDEX_CONSTRAINT_EQ;
        const bool isAbove = constraint.op == SQLITE_INDEX_CONSTRAINT_GT || constraint.op == SQLITE_INDEX_CONSTRAINT_GE;
        const bool isBelow = constraint.op == SQLITE_INDEX_CONSTRAINT_LT || constraint.op == SQLITE_INDEX_CONSTRAINT_LE;
        const auto indexed = source.indexed.find(column);
        if (column == source.timeColumn && (isEqual || isAbove || isBelow)) {
            use(index, isEqual ? Use::Moment : isAbove ? Use::Earliest : Use::Latest);
            shareOfTime *= isEqual ? 1e-5 : 0.1;
        } else if (isEqual && column == 0 && source.ranks.size() > 1) {
            use(index, Use::Rank);
            ranks = 1;
        } else if (isEqual && indexed != source.indexed.end() && indexed->second < rows
                   && sqlite3_stricmp(sqlite3_vtab_collation(&info, index), "BINARY") == 0) {
            key = index;
            rows = indexed->second;
            m_column = column;
        }
    }
    if (key)
        use(*key, Use::Key);

    // Rows that come in order spare SQLite the sort, which is most of the time of a GROUP BY.
    if (rankCount == 1 && info.nOrderBy == 1 && info.aOrderBy[0].desc == 0 && info.aOrderBy[0].iColumn >= 0) {
        const auto column = static_cast<std::size_t>(info.aOrderBy[0].iColumn);
        if (m_uses.empty() && source.indexed.contains(column)) {
            m_column = column;
            used << "by " + source.columns[column].name;
        }
        info.orderByConsumed = column == source.timeColumn || (!key && m_column) ? 1 : 0;
    }
    info.estimatedRows = std::llround(std::max(rows * shareOfTime, 1.0) * ranks);
    info.estimatedCost = static_cast<double>(info.estimatedRows) + 5 * ranks;
    info.idxStr = sqlite3_mprintf("%s", qUtf8Printable(used.join(',')));
    info.needToFreeIdxStr = 1;
}

std::optional<Plan::Scan> Plan::scanFor(const Source& source, std::span<sqlite3_value*> values) const
{
    Scan scan{{m_column}};
    Lookup& lookup = scan.lookup;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (sqlite3_value_type(values[index]) == SQLITE_NULL)
            return std::nullopt;
        const Use use = m_uses[index];
        if (use == Use::Key) {
            lookup.value = keyOf(values[index], source.columns[*m_column].quantity);
            if (lookup.value.isNull())
                lookup.column.reset();
        } else if (const auto number = wholePartOf(values[index])) {
            // Bounds are included, so cutting off a fraction loses no row.
            if (use == Use::Rank)
                scan.rank = number;
            if (use == Use::Earliest || use == Use::Moment)
                lookup.earliest = std::max(lookup.earliest, *number);
            if (use == Use::Latest || use == Use::Moment)
                lookup.latest = std::min(lookup.latest, *number);
        }
    }
    return scan;
}

} // namespace oplens::sql
