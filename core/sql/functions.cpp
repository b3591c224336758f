#include "core/sql/functions.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/base/stringpool.h"
#include "core/base/tr.h"

#include <QRegularExpression>

#include <sqlite3.h>

namespace oplens::sql {
namespace {

std::string_view textOf(sqlite3_value* value)
{
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return text ? std::string_view(text, sqlite3_value_bytes(value)) : "";
}

/// What the functions of one connection remember, since a trace repeats its names.
struct Memo {
    std::string pattern;
    QRegularExpression expression;
    StringPool names;
    std::vector<std::string> shortNames{""}; ///< By the id of the name.
};

void matches(Memo& memo, sqlite3_context* result, sqlite3_value** values)
{
    if (const std::string_view pattern = textOf(values[0]); pattern != memo.pattern) {
        memo.pattern = pattern;
        memo.expression.setPattern(toQString(pattern));
    }
    if (!memo.expression.isValid())
        return sqlite3_result_error(result, ("REGEXP: " + memo.expression.errorString()).toUtf8(), -1);
    sqlite3_result_int(result, toQString(textOf(values[1])).contains(memo.expression) ? 1 : 0);
}

void shorten(Memo& memo, sqlite3_context* result, sqlite3_value** values)
{
    constexpr std::size_t mostNames = 10'000;
    if (memo.names.size() >= mostNames)
        memo = Memo();
    const std::string_view name = textOf(values[0]);
    const StringId id = memo.names.intern(name);
    if (id == memo.shortNames.size())
        memo.shortNames.push_back(shortKernelName(name));
    const std::string& known = memo.shortNames[id];
    sqlite3_result_text64(result, known.data(), known.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

template <auto function>
int addFunction(sqlite3* connection, const char* name, int arity)
{
    const auto call = [](sqlite3_context* result, int count, sqlite3_value** values) {
        if (std::any_of(values, values + count, [](auto* value) { return sqlite3_value_type(value) == SQLITE_NULL; }))
            return;
        try {
            function(*static_cast<Memo*>(sqlite3_user_data(result)), result, values);
        } catch (const std::bad_alloc&) {
            sqlite3_result_error_nomem(result);
        }
    };
    return sqlite3_create_function_v2(connection, name, arity, SQLITE_UTF8 | SQLITE_DETERMINISTIC, new Memo, call,
                                      nullptr, nullptr, [](void* memo) { delete static_cast<Memo*>(memo); });
}

} // namespace

int addFunctions(sqlite3* connection)
{
    const int result = addFunction<matches>(connection, "regexp", 2);
    return result == SQLITE_OK ? addFunction<shorten>(connection, "short_name", 1) : result;
}

} // namespace oplens::sql
