#pragma once

#include "core/base/result.h"
#include "core/base/stringpool.h"
#include "core/model/field.h"

#include <limits>
#include <map>
#include <span>
#include <string>
#include <variant>

namespace oplens {

/// A column of a table at hand, with its texts in the user's language.
struct Column {
    Column() = default;
    Column(const Field& field);
    Column(QString name, Quantity quantity, Phrase title, QString help = {})
        : name(std::move(name))
        , quantity(quantity)
        , title(std::move(title))
        , help(std::move(help))
    {
    }

    QString name;
    Quantity quantity = Quantity::Text;
    Phrase title;
    QString help;

    QString unit() const { return unitOf(quantity); }
};

/// One cell. Text is borrowed; a table copies what it is given.
class Value {
public:
    Value() = default;
    Value(std::nullopt_t /*unknown*/) { }
    template <std::integral Integer>
    Value(Integer number)
        : m_content(static_cast<std::int64_t>(number))
    {
    }
    Value(double number)
        : m_content(number)
    {
    }
    Value(std::string_view text)
        : m_content(text)
    {
    }
    Value(const std::string& text)
        : m_content(std::string_view(text))
    {
    }
    template <typename T>
    Value(const std::optional<T>& maybe)
        : Value(maybe ? Value(*maybe) : Value())
    {
    }

    bool isNull() const { return m_content.index() == 0; }
    /// Empty for a null, and for any other type.
    std::optional<std::int64_t> integer() const
    {
        const auto* number = std::get_if<std::int64_t>(&m_content);
        return number ? std::optional(*number) : std::nullopt;
    }
    /// Integers too.
    std::optional<double> real() const;
    std::string_view text() const;
    bool isTrue() const { return integer().value_or(0) != 0; }

private:
    std::variant<std::monostate, std::int64_t, double, std::string_view> m_content;
};

/// Null for empty text.
inline Value textOrNull(std::string_view text)
{
    return text.empty() ? Value() : Value(text);
}

class TableRow;

/// What every analyser returns: typed columns of eight bytes a cell, with no text stored twice.
class Table {
public:
    explicit Table(std::vector<Column> columns);
    /// With all of its fields.
    explicit Table(const std::derived_from<TableName> auto& declared)
        : Table(ofFields(fieldsOf(declared)))
    {
    }
    /// With all but one, which depends on the query.
    static Table without(const Field& unwanted, const std::derived_from<TableName> auto& declared)
    {
        std::vector<Field> fields = fieldsOf(declared);
        std::erase(fields, unwanted);
        return ofFields(fields);
    }
    /// With some of them, where the columns depend on the profile or the query.
    static Table ofFields(const std::vector<Field>& fields)
    {
        return Table(std::vector<Column>(fields.begin(), fields.end()));
    }

    const std::vector<Column>& columns() const { return m_columns; }
    std::optional<std::size_t> find(const Field& field) const;
    /// For a name that a user typed.
    std::optional<std::size_t> find(QStringView name) const;
    std::size_t rowCount() const { return m_rowCount; }

    const StringPool& texts() const { return m_strings; }
    /// Spares the copies of text that lies in `pool`.
    void shareTextsOf(const StringPool& pool);

    /// Fails if that many rows, and sorting them, would not fit in memory.
    Status reserve(std::size_t rows);
    /// Takes one value for each column.
    void addRow(std::span<const Value> values);
    void addRow(std::initializer_list<Value> values) { addRow(std::span(values.begin(), values.size())); }

    /// Does nothing if the table lacks the column.
    void set(std::size_t row, const Field& field, const Value& value);
    /// The cell for a text that Oplens has worded. It holds the English, and shown() gives the user's language.
    Value worded(const Phrase& phrase);
    /// Adds a row of another table, by the names of the columns. Those that it lacks are null.
    void addRow(const TableRow& row);

    Value at(std::size_t row, std::size_t column) const;
    /// Null in a table that leaves this field out.
    Value at(std::size_t row, const Field& field) const;
    /// In human units and the user's language; a dash if it is unknown. Timestamps are shown from `origin`.
    QString shown(std::size_t row, std::size_t column, std::int64_t origin = 0) const;
    TableRow operator[](std::size_t row) const;
    std::vector<TableRow> rows() const;

    /// Rows with the same id, which is below textCount(), have the same text. Shared text may have several ids.
    std::optional<StringId> textId(std::size_t row, std::size_t column) const;
    std::size_t textCount() const { return m_strings.size(); }

    /// A sentence that a reader needs in order to take the figures rightly.
    const QString& note() const { return m_note; }
    void setNote(const QString& note) { m_note = note; }

private:
    static constexpr std::int64_t nullCell = std::numeric_limits<std::int64_t>::min();

    std::int64_t cellAt(std::size_t row, std::size_t column) const
    {
        return row < m_cells[column].size() ? m_cells[column][row] : nullCell;
    }

    StringId idOf(std::string_view text);
    std::int64_t cellOf(const Value& value, Quantity quantity);

    std::vector<Column> m_columns;
    std::vector<std::uint64_t> m_keys;
    std::vector<std::vector<std::int64_t>> m_cells; ///< Each column ends with its last cell that is not null.
    std::size_t m_rowCount = 0;
    StringPool m_strings;
    std::vector<StringId> m_recentShared; ///< By the text's address.
    std::map<std::string, QString, std::less<>> m_translations;
    QString m_note;
};

/// One row of a table, which must outlive it.
class TableRow {
public:
    TableRow(const Table& table, std::size_t index)
        : m_table(&table)
        , m_index(index)
    {
    }

    const Table& table() const { return *m_table; }
    std::uint32_t index() const { return static_cast<std::uint32_t>(m_index); }

    Value operator[](const Field& field) const { return m_table->at(m_index, field); }
    bool has(const Field& field) const { return !(*this)[field].isNull(); }
    // These give 0 or nothing for a null.
    qint64 integer(const Field& field) const { return (*this)[field].integer().value_or(0); }
    double real(const Field& field) const { return (*this)[field].real().value_or(0); }
    bool flag(const Field& field) const { return (*this)[field].isTrue(); }
    QString text(const Field& field) const { return toQString((*this)[field].text()); }
    /// As Table::shown() gives it.
    QString shown(const Field& field) const;

private:
    const Table* m_table;
    std::size_t m_index;
};

inline TableRow Table::operator[](std::size_t row) const
{
    return {*this, row};
}

using TablePtr = std::shared_ptr<const Table>;

/// The value in human units; a dash if it is unknown. Timestamps are shown from `origin`.
QString displayText(const Value& value, Quantity quantity, std::int64_t origin = 0);

/// The exact value as plain text; empty if it is unknown.
std::string exactText(const Value& value, Quantity quantity);

} // namespace oplens
