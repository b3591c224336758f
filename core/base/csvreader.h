#pragma once

#include "core/base/linereader.h"

#include <QHash>
#include <QStringList>

#include <vector>

namespace oplens {

/// Reads a CSV file by its column names, also as a spreadsheet saves it: with another separator, decimal commas,
/// other letter case, blank rows or title lines. Like LineReader, it stops at the first fault and keeps it.
///
/// A column is named by a regular expression for its whole header, in lower case and without a unit in brackets.
class CsvReader {
public:
    /// The position of a column; empty when the file does not have it.
    using Field = std::optional<std::size_t>;

    /// The header is the first row that has all of the `needed` columns. Where the producer's own tools go by
    /// position, `order` lists the columns as it writes them. One of those that no header names is then the column in
    /// its place, provided that the named ones before it are in theirs.
    CsvReader(const QString& path, const QStringList& needed, Task& task, const QStringList& order = {});

    /// The headers as they are written.
    const QStringList& headers() const { return m_headers; }
    Field find(const QString& pattern) const;

    /// Moves to the next row that is neither blank nor a total.
    bool next();

    /// Empty for a column that the file does not have.
    std::string_view text(Field field) const { return field ? m_cells[*field] : std::string_view(); }

    // These return nothing for an absent column, and reject a cell that holds no number.
    std::optional<std::int64_t> integer(Field field);
    std::optional<double> real(Field field);
    /// The number times 10^scale, rounded.
    std::optional<std::int64_t> scaled(Field field, int scale);

    /// The same for a number whose every digit counts, such as a timestamp: it rejects one that a spreadsheet cut.
    std::optional<std::int64_t> exact(Field field, int scale);

    // These also return nothing for a cell that isNull().
    std::optional<std::int64_t> optionalInteger(Field field) { return isNull(field) ? std::nullopt : integer(field); }
    std::optional<double> optionalReal(Field field) { return isNull(field) ? std::nullopt : real(field); }

    /// Whether the cell is blank or a mark for "no value", such as "-" or "N/A".
    bool isNull(Field field) const;

    void reject(const QString& cause) { m_lines.reject(cause, m_rowLine); }
    void reject(Field field, const QString& cause);
    /// Takes back the fault of the current row, so that the reading can go on. Empty if there was none.
    std::optional<Error> takeRejection() { return m_lines.takeRejection(); }
    const Status& status() const { return m_lines.status(); }
    /// The file, line and column, for a message about what the cell holds.
    QString placeOf(Field field) const;

private:
    struct Mismatch {
        QStringList missing;
        std::int64_t line = 0; ///< The one that is most like the header; 0 in an empty file.
    };

    std::optional<Mismatch> readHeader(const QStringList& needed, const QStringList& order);
    void placeColumns(const QStringList& order);
    QString describeCell(Field field, const QString& cause) const;
    void takeHeader(std::string_view line, char separator);
    bool splitRow(std::string_view row);
    bool splitRowOfSeveralLines(std::string_view firstLine);
    bool hasLostDigits(Field field);
    std::string_view numberText(std::size_t column);

    LineReader m_lines;
    char m_separator = ',';
    char m_decimalMark = '\0'; ///< Fixed by the first number that has one.
    QStringList m_headers;
    QHash<QString, std::size_t> m_placed; ///< The columns that are known only by their position.
    std::int64_t m_rowLine = 0;
    std::string m_joinedLines;
    std::string m_unquoted;
    std::string m_number;
    std::vector<std::string_view> m_cells;
};

} // namespace oplens
