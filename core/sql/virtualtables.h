#pragma once

#include "core/sql/sources.h"

struct sqlite3;

namespace oplens::sql {

/// Shows the sources to SQLite as tables. It must outlive the connection.
class VirtualTables {
public:
    VirtualTables(Sources& sources, std::vector<TableInfo> tables);

    /// Returns SQLite's result code.
    int addTo(sqlite3* connection);

    /// Why a table could not be read. SQLite keeps only that something failed.
    const std::optional<Error>& error() const { return m_error; }
    /// Those of the tables that the query names.
    const std::vector<Column>& columns() const { return m_columns; }
    /// Of a result column that comes straight from a table, by its declared type.
    static std::optional<Quantity> quantityOf(const char* declaredType);

private:
    struct Module;
    struct Registration {
        VirtualTables* owner;
        TableInfo table;
    };

    int failWith(const Error& error);

    Sources& m_sources;
    std::vector<Registration> m_registrations;
    std::vector<Column> m_columns;
    std::optional<Error> m_error;
};

} // namespace oplens::sql
