#include "core/import/formats/database/database.h"

#include "core/base/bytesource.h"
#include "core/base/escaping.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/base/units.h"

#include <QDir>
#include <QStorageInfo>
#include <QTemporaryFile>
#include <QUrl>
#include <QtEndian>

#include <sqlite3.h>

namespace oplens::database {
namespace {

constexpr std::string_view sqliteMagic{"SQLite format 3\0", 16};
constexpr std::size_t headerBytes = 100;

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

Statement prepared(sqlite3* connection, const std::string& text)
{
    sqlite3_stmt* statement = nullptr;
    sqlite3_prepare_v2(connection, text.c_str(), -1, &statement, nullptr);
    return {statement, sqlite3_finalize};
}

std::string quotedName(std::string_view name)
{
    return '"' + toQString(name).replace('"', "\"\"").toStdString() + '"';
}

/// Empty where an old writer has left it out of date.
std::optional<std::int64_t> sizeInHeader(std::string_view header)
{
    if (header.substr(24, 4) != header.substr(92, 4))
        return std::nullopt;
    const std::int64_t pageSize = qFromBigEndian<quint16>(&header[16]);
    return (pageSize == 1 ? 65536 : pageSize) * qFromBigEndian<quint32>(&header[28]);
}

Status unpack(const QString& path, std::optional<std::int64_t> size, QTemporaryFile& copy, Task& task)
{
    const auto cannotUnpack = [&](const QString& cause) {
        return fail(ErrorCode::TooLarge,
                    Tr::tr("%1 cannot be unpacked in %2: %3. Unpack it yourself, or set TMPDIR to another folder.")
                        .arg(path, QDir::tempPath(), cause));
    };
    const std::int64_t room = QStorageInfo(QDir::tempPath()).bytesAvailable() / 10 * 9;
    if (!copy.open())
        return cannotUnpack(copy.errorString());
    OPLENS_LET(source, openContent(path));
    std::vector<char> buffer(1 << 20);
    while (copy.pos() < size.value_or(room + 1)) {
        OPLENS_TRY(task.check());
        if (size.value_or(copy.pos() + std::ssize(buffer)) > room)
            return cannotUnpack(Tr::tr("there is not enough room"));
        OPLENS_LET(count, source->read(buffer));
        if (count == 0)
            break;
        if (copy.write(buffer.data(), static_cast<qint64>(count)) < 0)
            return cannotUnpack(copy.errorString());
    }
    return copy.flush() ? Status() : cannotUnpack(copy.errorString());
}

class RowArguments final : public ArgumentSource {
public:
    RowArguments(DatabasePtr database, std::string table, Database::Columns columns,
                 std::function<std::vector<Argument>(const Row&)> argumentsOf)
        : m_database(std::move(database))
        , m_table(std::move(table))
        , m_columns(std::move(columns))
        , m_argumentsOf(std::move(argumentsOf))
    {
    }

    Result<std::vector<Argument>> argumentsAt(std::int64_t offset) const override
    {
        std::vector<Argument> arguments;
        OPLENS_TRY(
            m_database->lookUp(m_table, m_columns, offset, [&](const Row& row) { arguments = m_argumentsOf(row); }));
        return arguments;
    }

private:
    DatabasePtr m_database;
    std::string m_table;
    Database::Columns m_columns;
    std::function<std::vector<Argument>(const Row&)> m_argumentsOf;
};

} // namespace

bool Row::isNull(int column) const
{
    return sqlite3_column_type(m_statement, column + 1) == SQLITE_NULL;
}

std::int64_t Row::integer(int column) const
{
    return sqlite3_column_int64(m_statement, column + 1);
}

double Row::real(int column) const
{
    return sqlite3_column_double(m_statement, column + 1);
}

std::string_view Row::text(int column) const
{
    const void* bytes = sqlite3_column_blob(m_statement, column + 1);
    return {static_cast<const char*>(bytes), static_cast<std::size_t>(sqlite3_column_bytes(m_statement, column + 1))};
}

bool Database::isOne(const QString& path)
{
    return readHead(path, sqliteMagic.size()) == sqliteMagic;
}

Result<DatabasePtr> Database::open(const QString& path, Task& task)
{
    OPLENS_LET(header, readHead(path, headerBytes));
    if (header.size() < headerBytes || !header.starts_with(sqliteMagic))
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: this is not an SQLite database, or it ends within its header.").arg(path));
    platform::allowManyOpenFiles(); // Each rank keeps its database open, for the arguments of its slices.
    const StoredBytes stored(path);
    QFile file(path);
    const bool isPacked =
        file.open(QIODevice::ReadOnly) && file.read(std::ssize(sqliteMagic)).toStdString() != sqliteMagic;

    static std::mutex mutex;
    static std::map<QString, std::pair<StoredBytes, std::weak_ptr<const Database>>> unpacked;
    const std::scoped_lock lock(mutex);
    std::erase_if(unpacked,
                  [](const auto& known) { return known.second.second.expired() || known.second.first.hasChanged(); });
    if (const auto known = unpacked.find(path); known != unpacked.end()) {
        if (DatabasePtr database = known->second.second.lock())
            return database;
    }
    QTemporaryFile copy; // It loses its name once SQLite has it open, so that no copy of its secrets can stay behind.
    if (isPacked)
        OPLENS_TRY(unpack(path, sizeInHeader(header), copy, task));
    const bool hasLog = QFileInfo(path + "-wal").size() > 0;
    if (const std::int64_t size = isPacked ? copy.size() : stored.size(); size < sizeInHeader(header) && !hasLog)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: the database is cut off after %2 of its %3. Copy or export it again.")
                        .arg(path, formatBytes(size), formatBytes(*sizeInHeader(header))));

    auto database = std::make_shared<Database>();
    database->m_path = path;
    // SQLite would write beside a database that keeps a log, even to read it.
    constexpr char withLog = 2;
    OPLENS_TRY(database->connect(
        "file:" + QUrl::toPercentEncoding(isPacked ? copy.fileName() : QFileInfo(path).absoluteFilePath(), "/")
        + (isPacked || header[18] == withLog || hasLog ? "?immutable=1" : "")));
    if (hasLog)
        database->m_warnings.add(WarningKind::TruncatedFile,
                                 Tr::tr("%1, whose newest rows are still in its -wal file").arg(path));
    if (isPacked)
        unpacked.insert_or_assign(path, std::pair(stored, database));
    return database;
}

Status Database::connect(const QString& file)
{
    constexpr int longestValue = 64 << 20;
    if (sqlite3_open_v2(file.toUtf8(), &m_connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                        nullptr)
        != SQLITE_OK)
        return failure({});
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        sqlite3_db_config(m_connection, feature, 0, nullptr);
    sqlite3_db_config(m_connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_drop_modules(m_connection, nullptr);
    sqlite3_limit(m_connection, SQLITE_LIMIT_LENGTH, longestValue);
    sqlite3_busy_timeout(m_connection, 1000);

    const Statement tables =
        prepared(m_connection, "SELECT 0, name FROM sqlite_master WHERE type = 'table' AND rootpage > 0");
    int outcome = SQLITE_ERROR;
    while (tables && (outcome = sqlite3_step(tables.get())) == SQLITE_ROW) {
        const std::string name(Row(tables.get()).text(0));
        const Statement columns = prepared(m_connection, "PRAGMA table_info(" + quotedName(name) + ')');
        while (columns && sqlite3_step(columns.get()) == SQLITE_ROW)
            m_columns[name].emplace_back(Row(columns.get()).text(0));
    }
    return outcome == SQLITE_DONE ? Status() : failure({});
}

Database::~Database()
{
    sqlite3_close(m_connection);
}

std::vector<std::string> Database::tables() const
{
    std::vector<std::string> names;
    names.reserve(m_columns.size());
    for (const auto& [name, columns] : m_columns)
        names.push_back(name);
    return names;
}

bool Database::has(std::string_view table) const
{
    return m_columns.contains(table);
}

Status Database::scan(std::string_view table, const Columns& columns, Task& task, const Visitor& visit) const
{
    return select(table, columns, std::nullopt, task, visit);
}

Status Database::lookUp(std::string_view table, const Columns& columns, std::int64_t id, const Visitor& visit) const
{
    Task task;
    return select(table, columns, id, task, visit);
}

Status Database::select(std::string_view table, const Columns& columns, std::optional<std::int64_t> id, Task& task,
                        const Visitor& visit) const
{
    const auto stored = m_columns.find(table);
    if (stored == m_columns.end())
        return {};
    std::string text = "SELECT _rowid_";
    for (const std::string_view names : columns) {
        const std::vector<std::string_view> wanted = split(names, '|');
        const auto found = std::ranges::find_first_of(wanted, stored->second);
        text += found == wanted.end() ? ", NULL" : ", " + quotedName(*found);
    }
    text += " FROM " + quotedName(table) + (id ? " WHERE _rowid_ = " + std::to_string(*id) : " NOT INDEXED");

    const std::scoped_lock lock(m_mutex);
    const Statement statement = prepared(m_connection, text);
    int outcome = SQLITE_ERROR;
    // In a damaged file, pages can lead back to earlier ones.
    std::optional<std::int64_t> last;
    for (const Row row(statement.get()); statement && (outcome = sqlite3_step(statement.get())) == SQLITE_ROW;) {
        if (const std::int64_t own = row.id(); std::exchange(last, own) >= own)
            return fail(ErrorCode::BadInput, Tr::tr("%1, table %2: the database is damaged: its rows are out of order.")
                                                 .arg(m_path, toQString(table)));
        if (task.isCancelled())
            return task.check();
        visit(row);
    }
    return outcome == SQLITE_DONE ? Status() : failure(table);
}

tl::unexpected<Error> Database::failure(std::string_view table) const
{
    const QString place = table.empty() ? m_path : QString(Tr::tr("%1, table %2").arg(m_path, toQString(table)));
    const int code = sqlite3_extended_errcode(m_connection);
    if ((code & 0xff) == SQLITE_BUSY)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: the database is locked. Wait until the program that writes it has ended.").arg(place));
    if (code == SQLITE_READONLY_ROLLBACK)
        return fail(
            ErrorCode::BadInput,
            Tr::tr("%1: the program that wrote the database stopped in the middle. Export it again.").arg(place));
    // SQLite's own message may quote the file's content.
    return fail(ErrorCode::BadInput,
                Tr::tr("%1: the database is damaged or cannot be read: %2.").arg(place, sqlite3_errstr(code)));
}

std::shared_ptr<const ArgumentSource> argumentsInRows(DatabasePtr database, std::string table,
                                                      Database::Columns columns,
                                                      std::function<std::vector<Argument>(const Row&)> argumentsOf)
{
    return std::make_shared<RowArguments>(std::move(database), std::move(table), std::move(columns),
                                          std::move(argumentsOf));
}

Result<Strings> Strings::read(const Database& database, std::string_view table, std::string_view idColumn,
                              std::string_view textColumn, Task& task)
{
    Strings strings;
    OPLENS_TRY(database.scan(table, {idColumn, textColumn}, task, [&](const Row& row) {
        strings.m_texts.try_emplace(row.integer(0), validUtf8(row.text(1)));
    }));
    return strings;
}

} // namespace oplens::database
