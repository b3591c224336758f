#include "core/sql/virtualtables.h"

#include "core/sql/plan.h"

#include <sqlite3.h>

namespace oplens::sql {
namespace {

/// The number in each type is the quantity, which SQLite hands back with the columns of a result.
QString declarationOf(const Source& source)
{
    QStringList parts;
    for (const Column& column : source.columns) {
        const bool isHidden = std::ranges::count(source.hidden, static_cast<std::size_t>(parts.size())) > 0;
        const char* type = isText(column.quantity) ? "TEXT" : isReal(column.quantity) ? "REAL" : "INTEGER";
        parts << spelled(column.name) + (isHidden ? " HIDDEN " : " ") + type + '('
                     + QString::number(static_cast<int>(column.quantity)) + ')';
    }
    return "CREATE TABLE x(" + parts.join(", ") + ')';
}

/// No exception may pass through SQLite.
template <typename Work>
int guarded(Work work)
{
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return SQLITE_NOMEM;
    }
}

} // namespace

struct VirtualTables::Module {
    struct Connected : sqlite3_vtab {
        VirtualTables* owner;
        Source source;
        std::vector<Plan> plans = {};
    };

    struct Cursor : sqlite3_vtab_cursor {
        Connected& table;
        Lookup lookup = {};
        std::string key = {}; ///< The lookup's text, which SQLite lends only for one call.
        std::unique_ptr<Rows> rows = {};
        std::size_t partOfRows = 0;
        std::size_t part = 0; ///< A place among the ranks.
        std::size_t endPart = 0;

        /// Goes to the first row of this part or of a later one.
        int enterPart()
        {
            for (; part < endPart; ++part) {
                if (const int result = openPart(); result != SQLITE_OK)
                    return result;
                rows->seek(lookup);
                if (rows->next())
                    break;
            }
            return SQLITE_OK;
        }

        int openPart()
        {
            if (rows && partOfRows == part)
                return SQLITE_OK;
            rows.reset(); // All ranks together may not fit in memory.
            auto made = table.source.open(table.source.ranks.empty() ? 0 : table.source.ranks[part]);
            if (!made)
                return table.owner->failWith(made.error());
            rows = std::move(*made);
            partOfRows = part;
            return SQLITE_OK;
        }
    };

    static Cursor& cursorOf(sqlite3_vtab_cursor* cursor) { return *static_cast<Cursor*>(cursor); }

    static int connect(sqlite3* connection, void* data, int /*count*/, const char* const* /*arguments*/,
                       sqlite3_vtab** made, char** /*message*/)
    {
        return guarded([&] {
            const auto& [owner, info] = *static_cast<Registration*>(data);
            auto source = owner->m_sources.of(info);
            if (!source)
                return owner->failWith(source.error());
            source->columns = withDistinctNames(source->columns);
            owner->m_columns.insert(owner->m_columns.end(), source->columns.begin(), source->columns.end());
            const int result = sqlite3_declare_vtab(connection, declarationOf(*source).toUtf8());
            if (result == SQLITE_OK)
                *made = new Connected{{}, owner, std::move(*source)};
            return result;
        });
    }

    static int disconnect(sqlite3_vtab* table)
    {
        delete static_cast<Connected*>(table);
        return SQLITE_OK;
    }

    static int plan(sqlite3_vtab* base, sqlite3_index_info* info)
    {
        return guarded([&] {
            auto& table = *static_cast<Connected*>(base);
            info->idxNum = static_cast<int>(table.plans.size());
            table.plans.emplace_back(table.source, *info);
            return SQLITE_OK;
        });
    }

    static int open(sqlite3_vtab* table, sqlite3_vtab_cursor** made)
    {
        return guarded([&] {
            *made = new Cursor{{}, *static_cast<Connected*>(table)};
            return SQLITE_OK;
        });
    }

    static int close(sqlite3_vtab_cursor* cursor)
    {
        delete &cursorOf(cursor);
        return SQLITE_OK;
    }

    static int filter(sqlite3_vtab_cursor* base, int plan, const char* /*description*/, int count,
                      sqlite3_value** values)
    {
        return guarded([&] {
            Cursor& cursor = cursorOf(base);
            const Source& source = cursor.table.source;
            const auto scan = cursor.table.plans[plan].scanFor(source, {values, static_cast<std::size_t>(count)});
            cursor.part = 0;
            cursor.endPart = scan ? std::max<std::size_t>(source.ranks.size(), 1) : 0;
            if (!scan)
                return SQLITE_OK;
            cursor.lookup = scan->lookup;
            if (!cursor.lookup.value.isNull() && !cursor.lookup.value.integer())
                cursor.lookup.value = cursor.key = scan->lookup.value.text();
            if (scan->rank) {
                cursor.part = std::ranges::find(source.ranks, *scan->rank) - source.ranks.begin();
                cursor.endPart = std::min(cursor.endPart, cursor.part + 1);
            }
            return cursor.enterPart();
        });
    }

    static int next(sqlite3_vtab_cursor* base)
    {
        return guarded([&] {
            Cursor& cursor = cursorOf(base);
            if (cursor.rows->next())
                return SQLITE_OK;
            ++cursor.part;
            return cursor.enterPart();
        });
    }

    static int isAtEnd(sqlite3_vtab_cursor* cursor) { return cursorOf(cursor).part >= cursorOf(cursor).endPart; }

    static int column(sqlite3_vtab_cursor* base, sqlite3_context* result, int column)
    {
        return guarded([&] {
            const Cursor& cursor = cursorOf(base);
            const Source& source = cursor.table.source;
            const Value value =
                column == 0 && !source.ranks.empty() ? source.ranks[cursor.part] : cursor.rows->at(column);
            if (const auto integer = value.integer())
                sqlite3_result_int64(result, *integer);
            else if (value.isNull())
                sqlite3_result_null(result);
            else if (isReal(source.columns[column].quantity))
                sqlite3_result_double(result, *value.real());
            else if (const std::string_view text = value.text(); text.empty())
                sqlite3_result_text(result, "", 0, SQLITE_STATIC);
            else
                sqlite3_result_text(result, text.data(), static_cast<int>(text.size()),
                                    source.keepsTexts ? SQLITE_STATIC : SQLITE_TRANSIENT);
            return SQLITE_OK;
        });
    }

    static int rowId(sqlite3_vtab_cursor* base, sqlite3_int64* id)
    {
        constexpr int rowBits = 40;
        *id = static_cast<std::int64_t>(cursorOf(base).part << rowBits) | cursorOf(base).rows->id();
        return SQLITE_OK;
    }

    /// Without xCreate, a table has its module's name and needs no CREATE. Without xUpdate, it cannot be written.
    static sqlite3_module methods()
    {
        sqlite3_module all{};
        all.xConnect = connect;
        all.xDisconnect = disconnect;
        all.xBestIndex = plan;
        all.xOpen = open;
        all.xClose = close;
        all.xFilter = filter;
        all.xNext = next;
        all.xEof = isAtEnd;
        all.xColumn = column;
        all.xRowid = rowId;
        return all;
    }
};

VirtualTables::VirtualTables(Sources& sources, std::vector<TableInfo> tables)
    : m_sources(sources)
{
    for (TableInfo& table : tables)
        m_registrations.push_back({this, std::move(table)});
}

int VirtualTables::addTo(sqlite3* connection)
{
    static const sqlite3_module methods = Module::methods();
    for (Registration& registration : m_registrations) {
        if (const int result =
                sqlite3_create_module(connection, registration.table.name.toUtf8(), &methods, &registration);
            result != SQLITE_OK)
            return result;
    }
    return SQLITE_OK;
}

int VirtualTables::failWith(const Error& error)
{
    m_error = error;
    return SQLITE_ERROR;
}

std::optional<Quantity> VirtualTables::quantityOf(const char* declaredType)
{
    const QString number = QString(declaredType).section('(', 1).section(')', 0, 0);
    return number.isEmpty() ? std::nullopt : std::optional(static_cast<Quantity>(number.toInt()));
}

} // namespace oplens::sql
