#include "core/sql/sql.h"

#include "core/analysis/analysers/memory/snapshotscope.h"
#include "core/base/names.h"
#include "core/base/system.h"
#include "core/base/units.h"
#include "core/sql/functions.h"
#include "core/sql/resultbuilder.h"
#include "core/sql/virtualtables.h"

#include <QElapsedTimer>
#include <QRegularExpression>

#include <sqlite3.h>

namespace oplens::sql {
namespace {

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

tl::unexpected<Error> onlyReads()
{
    return fail(ErrorCode::WrongCall,
                Tr::tr("A query can only read the profile. Begin it with SELECT, WITH or EXPLAIN."));
}

/// One query on a database of its own, which is empty, in memory, and cannot reach any file.
class Execution {
public:
    Execution(const AnalyserFactory& analysers, const Profile& profile, const Call& call, Task& task)
        : m_call(call)
        , m_task(task)
        , m_text(call.text.toUtf8())
        , m_sources(analysers, profile, call, task)
        , m_tables(m_sources, allTables(analysers))
        , m_mostBytes(std::min(call.mostBytes, availableMemory() / 2))
    {
    }

    const Sources& sources() const { return m_sources; }

    Result<Table> run(Nanos origin)
    {
        OPLENS_TRY(connect());
        OPLENS_LET(statement, prepare());
        ResultBuilder rows(statement.get(), m_tables.columns());
        int result = SQLITE_OK;
        while ((result = sqlite3_step(statement.get())) == SQLITE_ROW) {
            if (rows.rowCount() == m_call.mostRows)
                return fail(ErrorCode::TooLarge,
                            Tr::tr("The result has more than %1 rows. Narrow it with WHERE, GROUP BY or LIMIT.")
                                .arg(formatCount(static_cast<std::int64_t>(m_call.mostRows))));
            rows.addRow();
            m_resultBytes = rows.memoryBytes();
            if (m_resultBytes > m_mostBytes)
                return tooLarge();
        }
        if (result != SQLITE_DONE)
            return failure(result);
        Table table = rows.finish(origin);
        QStringList notes = m_sources.notes();
        if (m_call.text.contains(QRegularExpression(R"((?i)\brank\b(?!\s*\())"))
            && !m_sources.tablesOfOneRank().isEmpty())
            notes << Tr::tr("%2 holds only rank %1, unless you choose all ranks.")
                         .arg(m_sources.ranks().front())
                         .arg(m_sources.tablesOfOneRank().join(", "));
        notes.removeDuplicates();
        table.setNote(notes.join(' '));
        return table;
    }

private:
    Status connect()
    {
        constexpr int longestValue = 16 << 20;
        constexpr int instructionsPerCheck = 200;
        sqlite3* connection = nullptr;
        int result = sqlite3_open_v2(":memory:", &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
        m_connection.reset(connection);
        const auto then = [&result](auto step) { result = result == SQLITE_OK ? step() : result; };
        std::array<const char*, 3> keptModules{"json_each", "json_tree", nullptr};
        then([&] { return sqlite3_drop_modules(connection, keptModules.data()); });
        then([&] { return m_tables.addTo(connection); });
        then([&] { return addFunctions(connection); });
        then([&] {
            return sqlite3_exec(connection, "PRAGMA temp_store = MEMORY; PRAGMA query_only = ON", nullptr, nullptr,
                                nullptr);
        });
        // With DQS, a misspelt column in double quotes would silently be a text.
        for (const int option : {SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, SQLITE_DBCONFIG_DQS_DML})
            then([&] { return sqlite3_db_config(connection, option, 0, nullptr); });
        then([&] { return sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr); });
        then([&] { return sqlite3_set_authorizer(connection, authorize, this); });
        if (result != SQLITE_OK)
            return failure(result);
        sqlite3_limit(connection, SQLITE_LIMIT_ATTACHED, 0);
        sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, longestValue);
        sqlite3_progress_handler(connection, instructionsPerCheck, mustStop, this);
        return {};
    }

    static bool isAllowed(int action, const char* first, const char* second)
    {
        const auto is = [](const char* name, const char* wanted) { return sqlite3_stricmp(name, wanted) == 0; };
        switch (action) {
        case SQLITE_SELECT:
        case SQLITE_READ:
        case SQLITE_RECURSIVE:
            return true;
        case SQLITE_FUNCTION:
            return !is(second, "load_extension") && !is(second, "fts3_tokenizer");
        case SQLITE_PRAGMA:
            return is(first, "table_info") || is(first, "table_xinfo");
        case SQLITE_UPDATE: // SQLite asks this when a virtual table declares its columns, and then writes nothing.
            return is(first, "sqlite_master");
        default:
            return false;
        }
    }

    static int authorize(void* self, int action, const char* first, const char* second, const char* /*database*/,
                         const char* /*trigger*/)
    {
        const bool allowed = isAllowed(action, first, second);
        static_cast<Execution*>(self)->m_wasRefused |= !allowed;
        return allowed ? SQLITE_OK : SQLITE_DENY;
    }

    /// SQLite's own limit on memory is one for the whole process, and would also fail the loading of a database.
    static int mustStop(void* self)
    {
        const auto& execution = *static_cast<const Execution*>(self);
        const std::int64_t bytes = sqlite3_memory_used() - execution.m_bytesBefore + execution.m_resultBytes;
        return execution.m_task.isCancelled() || bytes > execution.m_mostBytes ? 1 : 0;
    }

    Result<Statement> prepare()
    {
        if (m_text.contains('\0'))
            return fail(ErrorCode::WrongCall, Tr::tr("The query holds a null character."));
        Statement statement(nullptr, sqlite3_finalize);
        for (const char* rest = m_text.constData(); *rest != '\0';) {
            sqlite3_stmt* prepared = nullptr;
            const char* begin = rest;
            const int result = sqlite3_prepare_v2(m_connection.get(), begin, -1, &prepared, &rest);
            Statement next(prepared, sqlite3_finalize);
            if (statement && (next || result != SQLITE_OK))
                return fail(ErrorCode::WrongCall,
                            Tr::tr("Run one statement at a time. There is a second one after the \";\"."));
            if (result != SQLITE_OK)
                return failure(result, begin - m_text.constData());
            if (next)
                statement = std::move(next);
        }
        if (!statement)
            return fail(ErrorCode::WrongCall, Tr::tr("The query is empty. Try: %1").arg("SELECT * FROM tables"));
        if (sqlite3_stmt_readonly(statement.get()) == 0 || sqlite3_column_count(statement.get()) == 0)
            return onlyReads();
        if (sqlite3_bind_parameter_count(statement.get()) > 0)
            return fail(ErrorCode::WrongCall, Tr::tr("The query has a parameter. Write its value in its place."));
        return statement;
    }

    tl::unexpected<Error> tooLarge() const
    {
        return fail(
            ErrorCode::TooLarge,
            Tr::tr("The query needs more than %1 of memory. Narrow it with WHERE or LIMIT, or select fewer columns.")
                .arg(formatBytes(m_mostBytes)));
    }

    /// `begin` is where the statement lies in the text.
    tl::unexpected<Error> failure(int result, qsizetype begin = 0) const
    {
        if (const Status running = m_task.check(); !running)
            return fail(running.error());
        if (m_tables.error())
            return fail(*m_tables.error());
        if (result == SQLITE_INTERRUPT || result == SQLITE_NOMEM)
            return tooLarge();
        // Newer versions add a hint of their own to an unknown name in double quotes.
        static const QRegularExpression hinted(R"(^(no such column: ).(.*). - should this be a string literal.*)");
        const QString cause = QString(sqlite3_errmsg(m_connection.get())).replace(hinted, R"(\1\2)");
        if (m_wasRefused || cause.endsWith("may not be modified") || cause.endsWith("may not be altered"))
            return onlyReads();
        QString complaint = Tr::tr("The query failed: %1.").arg(cause);
        if (const int offset = sqlite3_error_offset(m_connection.get()); offset >= 0) {
            const QString before = QString::fromUtf8(m_text.left(begin + offset));
            complaint = Tr::tr("The query failed in line %1, column %2: %3.")
                            .arg(before.count('\n') + 1)
                            .arg(before.size() - before.lastIndexOf('\n'))
                            .arg(cause);
        }
        const QStringList known = namesFor(cause);
        if (known.isEmpty())
            return fail(result == SQLITE_TOOBIG ? ErrorCode::TooLarge : ErrorCode::WrongCall, complaint);
        const QString name = cause.section(": ", 1);
        if (cause.startsWith("no such column") && m_call.text.contains('"' + name + '"'))
            complaint += ' ' + Tr::tr("Text goes in single quotes.");
        return unknownName(complaint, name.section('.', -1), known);
    }

    /// What could stand in the place of a name that SQLite does not know.
    QStringList namesFor(const QString& cause) const
    {
        QStringList names;
        if (cause.startsWith("no such column")) {
            for (const Column& column : m_tables.columns())
                names << column.name;
        } else if (cause.startsWith("no such table")) {
            for (const TableInfo& table : m_sources.availableTables().value_or(std::vector<TableInfo>())) {
                if (!table.isVariant || cause.contains("_by"))
                    names << table.name;
            }
        }
        names.removeDuplicates();
        return names;
    }

    const Call& m_call;
    Task& m_task;
    QByteArray m_text;
    Sources m_sources;
    VirtualTables m_tables;
    std::int64_t m_mostBytes;
    std::int64_t m_bytesBefore = sqlite3_memory_used();
    std::int64_t m_resultBytes = 0;
    bool m_wasRefused = false;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> m_connection{nullptr, sqlite3_close};
};

} // namespace

Result<Answer> run(const AnalyserFactory& analysers, const Profile& profile, const Call& call, Task& task)
{
    Execution execution(analysers, profile, call, task);
    const std::vector<int>& ranks = execution.sources().ranks();
    std::optional<Nanos> origin;
    if (ranks.size() == 1) {
        OPLENS_LET(rank, profile.rank(ranks.front(), task));
        origin = snapshot::originOf(*rank);
    }
    QElapsedTimer timer;
    timer.start();
    OPLENS_LET(table, execution.run(origin.value_or(0)));
    qInfo("Answered a query in %lld ms", timer.elapsed());
    OPLENS_LET(selection, selectRows(table, {}, task));
    return Answer{std::make_shared<const Table>(std::move(table)), std::move(selection), execution.sources().warnings(),
                  origin ? origin : execution.sources().origin()};
}

} // namespace oplens::sql
