#pragma once

#include "core/base/task.h"
#include "core/model/segment.h"
#include "core/model/warnings.h"

#include <map>
#include <mutex>

struct sqlite3;
struct sqlite3_stmt;

/// What the readers of SQLite profiles share.
namespace oplens::database {

/// The columns of one row, in the order in which they were asked for. It lasts as long as the visit.
class Row {
public:
    explicit Row(sqlite3_stmt* statement)
        : m_statement(statement)
    {
    }

    std::int64_t id() const { return integer(-1); }
    bool isNull(int column) const;
    // These convert what is stored, and give 0 or nothing for a null.
    std::int64_t integer(int column) const;
    double real(int column) const;
    /// The stored bytes, which need not be UTF-8.
    std::string_view text(int column) const;

private:
    sqlite3_stmt* m_statement;
};

/// A profile's SQLite file, plain or packed. It is only read, and nothing is written beside it. Only its stored tables
/// can be reached, so none of its views, triggers or computed columns ever runs. Safe to use from any thread.
class Database {
public:
    /// A name may have alternatives, as in "blockDim|blockNum". A column that the table lacks is null.
    using Columns = std::vector<std::string_view>;
    using Visitor = std::function<void(const Row&)>;

    /// By its first bytes.
    static bool isOne(const QString& path);
    /// A packed file is unpacked once for as long as someone holds it.
    static Result<std::shared_ptr<const Database>> open(const QString& path, Task& task);
    Database() = default;
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    const QString& path() const { return m_path; }
    /// They belong to each rank that is read from it.
    const Warnings& warnings() const { return m_warnings; }
    std::vector<std::string> tables() const;
    bool has(std::string_view table) const;

    /// Visits each row in no certain order. A table that is missing has none.
    Status scan(std::string_view table, const Columns& columns, Task& task, const Visitor& visit) const;
    /// Visits the row with this Row::id(), if it is there.
    Status lookUp(std::string_view table, const Columns& columns, std::int64_t id, const Visitor& visit) const;

private:
    Status connect(const QString& file);
    Status select(std::string_view table, const Columns& columns, std::optional<std::int64_t> id, Task& task,
                  const Visitor& visit) const;
    tl::unexpected<Error> failure(std::string_view table) const;

    QString m_path;
    sqlite3* m_connection = nullptr;
    mutable std::recursive_mutex m_mutex;
    std::map<std::string, std::vector<std::string>, std::less<>> m_columns;
    Warnings m_warnings;
};

using DatabasePtr = std::shared_ptr<const Database>;

/// The arguments of slices whose offset is the Row::id() of their row in `table`.
std::shared_ptr<const ArgumentSource> argumentsInRows(DatabasePtr database, std::string table,
                                                      Database::Columns columns,
                                                      std::function<std::vector<Argument>(const Row&)> argumentsOf);

/// A table of texts by their ids.
class Strings {
public:
    static Result<Strings> read(const Database& database, std::string_view table, std::string_view idColumn,
                                std::string_view textColumn, Task& task);

    /// Valid UTF-8. Empty for an unknown id.
    std::string_view operator[](std::int64_t id) const
    {
        const auto found = m_texts.find(id);
        return found == m_texts.end() ? std::string_view() : found->second;
    }

private:
    std::unordered_map<std::int64_t, std::string> m_texts;
};

} // namespace oplens::database
