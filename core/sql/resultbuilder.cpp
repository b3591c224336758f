#include "core/sql/resultbuilder.h"

#include "core/sql/schema.h"
#include "core/sql/virtualtables.h"

#include <sqlite3.h>

#include <cmath>

namespace oplens::sql {
namespace {

std::optional<Quantity> quantityByName(const QString& name, const std::vector<Column>& known)
{
    static const QRegularExpression aggregate(R"(^(?:sum|min|max)\(\s*(?:\w+\.)?(\w+)\s*\)$)",
                                              QRegularExpression::CaseInsensitiveOption);
    const auto match = aggregate.match(name);
    const QString bare = (match.hasMatch() ? match.captured(1) : name).toLower();
    const auto same = std::ranges::find(known, bare, &Column::name);
    // A sum of flags is a count.
    if (same != known.end() && same->quantity != Quantity::Flag && same->quantity != Quantity::Json)
        return same->quantity;
    if (bare.endsWith("_ns"))
        return Quantity::Duration;
    if (bare.endsWith("bytes"))
        return Quantity::Bytes;
    return bare.endsWith("percent") ? std::optional(Quantity::Percent) : std::nullopt;
}

} // namespace

ResultBuilder::ResultBuilder(sqlite3_stmt* statement, const std::vector<Column>& known)
    : m_statement(statement)
{
    std::vector<Column> columns(sqlite3_column_count(statement));
    for (int place = 0; Column & column : columns)
        column.name = sqlite3_column_name(statement, place++);
    for (int place = 0; Column & column : withDistinctNames(columns)) {
        const auto declared = VirtualTables::quantityOf(sqlite3_column_decltype(statement, place));
        const QString& name = columns[place++].name;
        column.title = column.name;
        if (const auto same = std::ranges::find(known, name, &Column::name); declared && same != known.end())
            column.help = same->help;
        m_columns.push_back({column, declared ? declared : quantityByName(name, known)});
    }
}

std::int64_t ResultBuilder::idOf(std::string_view text)
{
    constexpr std::int64_t bytesPerEntry = 64;
    const std::size_t known = m_texts.size();
    const StringId id = m_texts.intern(text);
    m_textBytes += m_texts.size() > known ? std::ssize(text) + bytesPerEntry : 0;
    return id;
}

std::pair<ResultBuilder::Type, std::int64_t> ResultBuilder::read(int column)
{
    sqlite3_value* value = sqlite3_column_value(m_statement, column);
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL)
        return {Null, 0};
    // A table has no cell for the lowest integer or for infinity, so those become text.
    if (type == SQLITE_INTEGER && sqlite3_value_int64(value) != std::numeric_limits<std::int64_t>::min())
        return {Integer, sqlite3_value_int64(value)};
    if (type == SQLITE_FLOAT && std::isfinite(sqlite3_value_double(value)))
        return {Real, std::bit_cast<std::int64_t>(sqlite3_value_double(value))};
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(value));
    const std::string_view text(bytes ? bytes : "", bytes ? sqlite3_value_bytes(value) : 0);
    if (type == SQLITE_BLOB)
        return {Text, idOf(QByteArray(text.data(), std::ssize(text)).toHex().toStdString())};
    return {Text, idOf(text)};
}

void ResultBuilder::addRow()
{
    for (int column = 0; Cells & cells : m_columns) {
        const auto [type, bits] = read(column++);
        cells.bits.push_back(bits);
        cells.types.push_back(type);
        cells.seenTypes |= type;
        if (type == Integer)
            cells.largestInteger = std::max<std::uint64_t>(cells.largestInteger, std::abs(bits));
    }
    ++m_rowCount;
}

std::int64_t ResultBuilder::memoryBytes() const
{
    constexpr std::size_t bytesPerCell = 2 * sizeof(std::int64_t) + sizeof(Type);
    return static_cast<std::int64_t>(m_rowCount * m_columns.size() * bytesPerCell) + 2 * m_textBytes;
}

/// The expected one, provided that it holds every value exactly.
Quantity ResultBuilder::Cells::quantity(std::int64_t origin) const
{
    constexpr std::uint64_t largestInDouble = std::uint64_t(1) << 53;
    if (seenTypes == Null)
        return expected.value_or(Quantity::Text);
    const bool fitsDouble = largestInteger <= largestInDouble;
    if ((seenTypes & Text) != 0 || ((seenTypes & Real) != 0 && !fitsDouble))
        return expected == Quantity::Json ? Quantity::Json : Quantity::Text;
    if (expected && isReal(*expected) && fitsDouble)
        return *expected;
    if ((seenTypes & Real) != 0)
        return Quantity::Real;
    // As in `start_ns - first_ns AS start_ns`, which is no moment any more.
    if (expected == Quantity::Timestamp && std::cmp_less(largestInteger, origin / 2))
        return Quantity::Duration;
    const bool suits =
        expected && !isText(*expected) && !isReal(*expected) && (expected != Quantity::Flag || largestInteger <= 1);
    return suits ? *expected : Quantity::Count;
}

Table ResultBuilder::finish(std::int64_t origin) const
{
    std::vector<Column> columns;
    for (const Cells& cells : m_columns) {
        columns.push_back(cells.column);
        columns.back().quantity = cells.quantity(origin);
    }
    Table table(columns);
    table.shareTextsOf(m_texts);
    std::vector<Value> values(columns.size());
    std::vector<std::string> numbersAsText(columns.size());
    for (std::size_t row = 0; row < m_rowCount; ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::int64_t bits = m_columns[column].bits[row];
            const Type type = m_columns[column].types[row];
            Value& value = values[column];
            value = type == Integer ? Value(bits)
                  : type == Real    ? Value(std::bit_cast<double>(bits))
                  : type == Text    ? Value(m_texts[static_cast<StringId>(bits)])
                                    : Value();
            if (isText(columns[column].quantity) && (type == Integer || type == Real))
                value = numbersAsText[column] = exactText(value, type == Real ? Quantity::Real : Quantity::Count);
        }
        table.addRow(values);
    }
    return table;
}

} // namespace oplens::sql
