#pragma once

#include "core/model/table.h"

struct sqlite3_stmt;

namespace oplens::sql {

/// Collects the rows of a statement. A column of SQL may hold any type, so its quantity is known only at the end.
class ResultBuilder {
public:
    /// A computed column takes its unit from its name, which may be that of a `known` one.
    ResultBuilder(sqlite3_stmt* statement, const std::vector<Column>& known);

    /// Takes the statement's current row.
    void addRow();
    std::size_t rowCount() const { return m_rowCount; }
    /// With the table that finish() will make.
    std::int64_t memoryBytes() const;
    /// `origin` is where the recording begins.
    Table finish(std::int64_t origin) const;

private:
    enum Type : std::uint8_t { Null = 0, Integer = 1, Real = 2, Text = 4 };
    struct Cells {
        Column column;
        std::optional<Quantity> expected;
        std::vector<std::int64_t> bits = {};
        std::vector<Type> types = {};
        unsigned seenTypes = 0;
        std::uint64_t largestInteger = 0; ///< Without its sign.

        Quantity quantity(std::int64_t origin) const;
    };

    std::pair<Type, std::int64_t> read(int column);
    std::int64_t idOf(std::string_view text);

    sqlite3_stmt* m_statement;
    std::vector<Cells> m_columns;
    StringPool m_texts;
    std::int64_t m_textBytes = 0;
    std::size_t m_rowCount = 0;
};

} // namespace oplens::sql
