#include "core/export/databasewriter.h"

#include "core/base/escaping.h"
#include "core/export/output.h"
#include "core/export/scratchfile.h"
#include "core/model/hierarchy.h"
#include "core/timeline/flows.h"

#include <sqlite3.h>

namespace oplens {
namespace {

// The file replaces its target only once it is whole, so it needs no journal.
constexpr auto databaseSchema = R"(
PRAGMA page_size = 32768;
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA user_version = 1;
BEGIN;
CREATE TABLE about (key TEXT PRIMARY KEY, value TEXT);
CREATE TABLE warnings (rank INTEGER, code TEXT, count INTEGER, message TEXT);
CREATE TABLE tracks (rank INTEGER, track INTEGER, process TEXT, name TEXT, PRIMARY KEY (rank, track));
CREATE TABLE slices (rank INTEGER, slice INTEGER, name TEXT, category TEXT, kind TEXT, track INTEGER, start_ns INTEGER,
                     duration_ns INTEGER, self_ns INTEGER, step INTEGER, parent INTEGER, operator INTEGER, args TEXT,
                     PRIMARY KEY (rank, slice));
CREATE TABLE flows (rank INTEGER, source INTEGER, target INTEGER);
CREATE TABLE instants (rank INTEGER, name TEXT, category TEXT, track INTEGER, time_ns INTEGER, args TEXT);
CREATE TABLE counters (rank INTEGER, process TEXT, name TEXT, unit TEXT, time_ns INTEGER, value REAL);
CREATE TABLE allocations (rank INTEGER, counter TEXT, track INTEGER, time_ns INTEGER, bytes INTEGER, address INTEGER);
)";

class Database {
public:
    /// Errors name `target`, which the file is meant for.
    explicit Database(const QIODevice& target)
        : m_target(target)
    {
    }

    Status open(const QString& path)
    {
        sqlite3* handle = nullptr;
        const int result =
            sqlite3_open_v2(path.toUtf8(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
        m_handle.reset(handle);
        return check(result);
    }

    Status execute(const QString& sql)
    {
        return check(sqlite3_exec(m_handle.get(), sql.toUtf8(), nullptr, nullptr, nullptr));
    }

    /// The row may wait for others, until commit().
    Status insert(std::string_view table, std::initializer_list<Value> values)
    {
        return insertRow(table, {values.begin(), values.size()});
    }

    Status commit()
    {
        for (auto& [table, batch] : m_batches)
            OPLENS_TRY(write(table, batch));
        return execute("COMMIT");
    }

    Status addTable(const QString& name, const Table& table)
    {
        QStringList columns;
        for (const Column& column : table.columns())
            columns << QString(R"("%1" %2)")
                           .arg(QString(column.name).replace('"', R"("")"), isText(column.quantity)   ? "TEXT"
                                                                            : isReal(column.quantity) ? "REAL"
                                                                                                      : "INTEGER");
        OPLENS_TRY(execute(QString("CREATE TABLE %1 (%2)").arg(name, columns.join(", "))));
        const std::string plainName = name.toStdString();
        std::vector<Value> values(table.columns().size());
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            for (std::size_t column = 0; column < values.size(); ++column)
                values[column] = table.at(row, column);
            OPLENS_TRY(insertRow(plainName, values));
        }
        return {};
    }

private:
    using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

    /// Rows for one table. SQLite takes many in one statement more than twice as fast as one by one.
    struct Batch {
        static constexpr std::size_t mostValues = 999; // The least limit that a build of SQLite has.

        std::size_t columnCount = 0;
        std::vector<Value> values = {};
        std::string texts = {}; ///< What the values point into, so it must not move.
        std::map<std::size_t, Statement> inserts = {}; ///< By their number of rows.
    };

    Status insertRow(std::string_view table, std::span<const Value> values)
    {
        constexpr std::size_t usualTextBytes = 256 << 10;
        auto known = m_batches.find(table);
        if (known == m_batches.end())
            known = m_batches.emplace(table, Batch{values.size()}).first;
        Batch& batch = known->second;
        std::size_t textBytes = 0;
        for (const Value& value : values)
            textBytes += value.text().size();
        if (batch.values.size() + values.size() > Batch::mostValues
            || batch.texts.size() + textBytes > batch.texts.capacity()) {
            OPLENS_TRY(write(table, batch));
            batch.texts.reserve(std::max(textBytes, usualTextBytes));
        }
        for (const Value& value : values) {
            const std::string_view text = value.text();
            batch.texts += text;
            batch.values.push_back(
                text.empty() ? value : std::string_view(batch.texts).substr(batch.texts.size() - text.size()));
        }
        return {};
    }

    Status write(std::string_view table, Batch& batch)
    {
        const std::size_t rows = batch.values.size() / batch.columnCount;
        if (rows == 0)
            return {};
        if (!batch.inserts.contains(rows)) {
            const QString row = '(' + QStringList(static_cast<qsizetype>(batch.columnCount), "?").join(',') + ')';
            const QString sql = QString("INSERT INTO %1 VALUES %2")
                                    .arg(toQString(table), QStringList(static_cast<qsizetype>(rows), row).join(','));
            sqlite3_stmt* prepared = nullptr;
            OPLENS_TRY(check(sqlite3_prepare_v2(m_handle.get(), sql.toUtf8(), -1, &prepared, nullptr)));
            batch.inserts.try_emplace(rows, prepared, sqlite3_finalize);
        }
        sqlite3_stmt* statement = batch.inserts.at(rows).get();
        for (int place = 1; const Value& value : batch.values) {
            if (const int result = bind(statement, place++, value); result != SQLITE_OK)
                return check(result);
        }
        sqlite3_step(statement);
        batch.values.clear();
        batch.texts.clear();
        return check(sqlite3_reset(statement));
    }

    static int bind(sqlite3_stmt* statement, int place, const Value& value)
    {
        if (value.isNull())
            return sqlite3_bind_null(statement, place);
        if (const auto integer = value.integer())
            return sqlite3_bind_int64(statement, place, *integer);
        if (const auto real = value.real())
            return sqlite3_bind_double(statement, place, *real);
        // It needs no copy, since the batch is written at once.
        if (const std::string_view given = value.text(); !given.empty() && QByteArrayView(given).isValidUtf8())
            return sqlite3_bind_text64(statement, place, given.data(), given.size(), SQLITE_STATIC, SQLITE_UTF8);
        const std::string text = validUtf8(value.text());
        return sqlite3_bind_text64(statement, place, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    }

    Status check(int result) const
    {
        return result == SQLITE_OK ? Status() : cannotWrite(m_target, sqlite3_errmsg(m_handle.get()));
    }

    const QIODevice& m_target;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> m_handle{nullptr, sqlite3_close};
    std::map<std::string, Batch, std::less<>> m_batches;
};

Status insertEvents(Database& database, const RankExcerpt& excerpt)
{
    const int rank = excerpt.rank().id();
    const Trace& trace = excerpt.trace();
    const auto& hierarchy = trace.derived<Hierarchy>();
    const auto& launches = trace.derived<Launches>();
    const auto& flows = trace.derived<Flows>();
    const auto ifHeld = [&](SliceId slice) {
        return !excerpt.trace().isReplayed(slice) && excerpt.holds(slice) ? Value(slice) : Value();
    };
    auto objectOf = [object = std::string()](std::string_view members) mutable {
        return members.empty() ? Value() : Value((object.assign("{") += members) += '}');
    };

    const auto insertSlice = [&](SliceId slice, std::string_view arguments) -> Status {
        const Label& label = trace.label(slice);
        for (const SliceId target : flows.outgoing(slice)) {
            if (excerpt.holds(target))
                OPLENS_TRY(database.insert("flows", {rank, slice, target}));
        }
        return database.insert(
            "slices", {rank, slice, trace.text(label.name), textOrNull(trace.text(label.category)),
                       kindInDatabases(label.kind), trace.track(slice), trace.start(slice), trace.duration(slice),
                       hierarchy.self(slice), excerpt.scope().stepOf(slice), ifHeld(hierarchy.parent(slice)),
                       ifHeld(isDeviceWork(label.kind) ? launches.of(slice).owner : noSlice), objectOf(arguments)});
    };
    return excerpt.forEachEvent(insertSlice, [&](const Instant& instant, std::string_view arguments) {
        const Label& label = trace.catalogue().labels[instant.label];
        return database.insert("instants", {rank, trace.text(label.name), textOrNull(trace.text(label.category)),
                                            instant.track, instant.time, objectOf(arguments)});
    });
}

Status insertSamples(Database& database, const RankExcerpt& excerpt)
{
    const int rank = excerpt.rank().id();
    const Catalogue& catalogue = excerpt.trace().catalogue();
    for (const auto& segment : excerpt.trace().segments()) {
        for (const auto& [time, value, id] : segment->counterSamples) {
            const Counter& counter = catalogue.counters[id];
            if (excerpt.holdsSample(id, time))
                OPLENS_TRY(database.insert(
                    "counters",
                    {rank, catalogue.processes[counter.process].name.toStdString(), counter.name.toStdString(),
                     textOrNull(counter.isBytes ? "bytes" : counter.unit.toStdString()), time, value}));
        }
        for (const MemoryEvent& event : segment->memoryEvents) {
            if (excerpt.holdsSample(event.counter, event.time))
                OPLENS_TRY(database.insert("allocations", {rank, catalogue.counters[event.counter].name.toStdString(),
                                                           event.track, event.time, event.bytes, event.address}));
        }
    }
    return {};
}

Status insertWarnings(Database& database, std::optional<int> rank, const Warnings& warnings)
{
    for (const Warning& warning : warnings.all())
        OPLENS_TRY(database.insert(
            "warnings", {rank, warning.code().toStdString(), warning.count, warning.message().toStdString()}));
    return {};
}

Status insertRank(Database& database, const RankExcerpt& excerpt)
{
    const int rank = excerpt.rank().id();
    const Catalogue& catalogue = excerpt.trace().catalogue();
    for (TrackId id = 0; const Track& track : catalogue.tracks)
        OPLENS_TRY(database.insert(
            "tracks", {rank, id++, catalogue.processes[track.process].name.toStdString(), track.name.toStdString()}));
    OPLENS_TRY(insertWarnings(database, rank, excerpt.rank().warnings));
    OPLENS_TRY(insertEvents(database, excerpt));
    return insertSamples(database, excerpt);
}

/// They also cover profiles that have totals and no events.
Status addAnalyserTables(Database& database, const Excerpt& excerpt, const AnalyserFactory& analysers, Task& task)
{
    Scope scope = excerpt.scope;
    scope.ranks = excerpt.ranks();
    for (const char* type : {"summary", "operators", "kernels", "step_trace"}) {
        const auto answer = analysers.run(*excerpt.profile, {type, {}, scope, excerpt.settings, true}, task);
        if (!answer && answer.error().code == ErrorCode::MissingData)
            continue;
        OPLENS_TRY(answer);
        OPLENS_TRY(database.addTable(type, *answer->table));
    }
    return {};
}

} // namespace

std::string_view kindInDatabases(SliceKind kind)
{
    switch (kind) {
        using enum SliceKind;
    case Operator:
        return "operator";
    case Annotation:
        return "annotation";
    case Step:
    case ServingStep:
    case Inference:
        return "step";
    case ApiCall:
        return "api_call";
    case Frame:
        return "frame";
    case DeviceOperator:
        return "device_operator";
    case Kernel:
        return "kernel";
    case Copy:
        return "copy";
    case Collective:
        return "collective";
    case DeviceRange:
        return "device_range";
    case Async:
        return "async";
    default:
        return "other";
    }
}

Status writeDatabase(QIODevice& device, const Excerpt& excerpt, const AnalyserFactory& analysers, Task& task)
{
    return ScratchFile::writeTo(device, task, [&](ScratchFile& scratch) -> Status {
        Database database(device);
        OPLENS_TRY(scratch.openByName(std::bind_front(&Database::open, &database)));
        OPLENS_LET(first, excerpt.profile->rank(excerpt.ranks().front(), task));
        const QString scope = excerpt.describeScope(first->span().value_or(Interval()).begin);
        OPLENS_TRY(database.execute(databaseSchema));
        for (const auto& [key, value] : {std::pair("profile", excerpt.profile->run().name), std::pair("scope", scope)})
            OPLENS_TRY(database.insert("about", {std::string_view(key), value.toStdString()}));
        OPLENS_TRY(insertWarnings(database, {}, excerpt.profile->run().warnings));
        OPLENS_TRY(excerpt.forEachRank(task, std::bind_front(insertRank, std::ref(database))));
        OPLENS_TRY(addAnalyserTables(database, excerpt, analysers, task));
        return database.commit();
    });
}

} // namespace oplens
