#include "core/model/query.h"

#include "core/base/decimal.h"
#include "core/base/names.h"

#include <QRegularExpression>

#include <bit>
#include <compare>
#include <numeric>

namespace oplens {
namespace {

using Rows = std::vector<std::uint32_t>;

Result<std::size_t> columnNamed(const Table& table, const QString& name)
{
    if (const auto column = table.find(name))
        return *column;
    QStringList names;
    for (const Column& column : table.columns())
        names << column.name;
    return unknownName(Tr::tr("There is no column \"%1\".").arg(name), name, names);
}

Result<Value> parseOperand(const QString& text, const Column& column)
{
    const std::string plain = text.trimmed().toLower().toStdString();
    if (plain == "null")
        return Value();
    if (column.quantity == Quantity::Flag && (plain == "true" || plain == "false"))
        return Value(plain == "true");
    if (const auto whole = parseInteger(plain))
        return Value(*whole);
    if (const auto real = parseReal(plain))
        return Value(*real);
    const QString unit = column.unit().isEmpty() ? QString() : ' ' + Tr::tr("Its unit is %1.").arg(column.unit());
    return fail(ErrorCode::WrongCall,
                Tr::tr("Column \"%1\" cannot be compared with \"%2\", which is not a number.").arg(column.name, text)
                    + unit);
}

/// Integers compare exactly, since a double rounds a timestamp.
std::partial_ordering compareNumbers(const Value& a, const Value& b)
{
    if (a.isNull() || b.isNull())
        return a.isNull() == b.isNull() ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
    if (a.integer() && b.integer())
        return *a.integer() <=> *b.integer();
    return *a.real() <=> *b.real();
}

Status filterText(const Table& table, std::size_t column, const Filter& filter, Rows& rows)
{
    if (filter.test == Filter::Above || filter.test == Filter::Below)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("Column \"%1\" holds text, so < and > do not apply.").arg(filter.column));
    std::vector<std::optional<bool>> verdicts(table.textCount());
    std::erase_if(rows, [&](std::uint32_t row) {
        auto& verdict = verdicts[table.textId(row, column).value_or(0)];
        if (!verdict)
            verdict = filter.accepts(toQString(table.at(row, column).text()));
        return !*verdict;
    });
    return {};
}

Status filterNumbers(const Table& table, std::size_t column, const Filter& filter, Rows& rows)
{
    if (filter.test == Filter::Contains)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("Column \"%1\" does not hold text, so ~ does not apply.").arg(filter.column));
    std::vector<Value> operands;
    for (const QString& text : filter.values) {
        OPLENS_LET(operand, parseOperand(text, table.columns()[column]));
        operands.push_back(operand);
    }
    const auto wanted = filter.test == Filter::Above ? std::partial_ordering::greater
                      : filter.test == Filter::Below ? std::partial_ordering::less
                                                     : std::partial_ordering::equivalent;
    std::erase_if(rows, [&](std::uint32_t row) {
        const Value cell = table.at(row, column);
        const auto matches = [&](const Value& operand) { return compareNumbers(cell, operand) == wanted; };
        return std::ranges::any_of(operands, matches) == (filter.test == Filter::NotIn);
    });
    return {};
}

template <typename Entry, typename Order>
void sortUnlessCancelled(std::span<Entry> entries, Order isBefore, const Task& task)
{
    constexpr std::size_t quicklySorted = 1 << 16;
    if (entries.size() <= quicklySorted)
        return std::stable_sort(entries.begin(), entries.end(), isBefore);
    const auto first = entries.first(entries.size() / 2);
    for (const std::span<Entry> half : {first, entries.subspan(first.size())}) {
        sortUnlessCancelled(half, isBefore, task);
        if (task.isCancelled())
            return;
    }
    std::inplace_merge(entries.begin(), entries.begin() + std::ssize(first), entries.end(), isBefore);
}

template <typename Key, typename KeyOf>
void sortByKey(Rows& rows, bool ascending, std::size_t needed, const Task& task, KeyOf keyOf)
{
    std::vector<std::pair<Key, std::uint32_t>> keyed;
    keyed.reserve(rows.size());
    for (const std::uint32_t row : rows)
        keyed.emplace_back(keyOf(row), row);
    const auto isBefore = [ascending](const auto& a, const auto& b) {
        return a.first == b.first ? a.second < b.second : (a.first < b.first) == ascending;
    };
    if (std::ranges::is_sorted(keyed, isBefore)) // As most tables come.
        return;
    constexpr std::size_t smallShare = 16; // Beyond it a heap is slower than sorting all.
    if (needed < keyed.size() / smallShare)
        std::ranges::partial_sort(keyed, keyed.begin() + static_cast<std::ptrdiff_t>(needed), isBefore);
    else
        sortUnlessCancelled(std::span(keyed), isBefore, task);
    std::ranges::transform(keyed, rows.begin(), [](const auto& entry) { return entry.second; });
}

/// Only the first `needed` rows are sure to be in their places.
Status sortRows(const Table& table, const Sort& sort, std::size_t needed, const Task& task, Rows& rows)
{
    OPLENS_LET(column, columnNamed(table, sort.column));
    const Quantity quantity = table.columns()[column].quantity;
    if (quantity == Quantity::Json)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("Column \"%1\" holds lists, which cannot be sorted or compared.").arg(sort.column));
    if (isText(quantity)) {
        sortByKey<std::string_view>(rows, sort.ascending, needed, task,
                                    [&](std::uint32_t row) { return table.at(row, column).text(); });
    } else if (isReal(quantity)) {
        sortByKey<double>(rows, sort.ascending, needed, task, [&](std::uint32_t row) {
            return table.at(row, column).real().value_or(-std::numeric_limits<double>::infinity());
        });
    } else {
        sortByKey<std::int64_t>(rows, sort.ascending, needed, task, [&](std::uint32_t row) {
            return table.at(row, column).integer().value_or(std::numeric_limits<std::int64_t>::min());
        });
    }
    return {};
}

} // namespace

Result<Filter> Filter::parse(const QString& expression)
{
    static const QRegularExpression syntax(R"(^([^=!~<>]+)(!=|=|~|[<>](?!=))(.*)$)",
                                           QRegularExpression::DotMatchesEverythingOption);
    static const QStringList signs{"=", "!=", "~", ">", "<"}; // In the order of Test.
    const auto match = syntax.match(expression);
    if (!match.hasMatch()) {
        return fail(
            ErrorCode::WrongCall,
            Tr::tr("\"%1\" is not a filter. Write col=a,b, col!=a,b, col~text, col>n or col<n.").arg(expression));
    }
    Filter filter{
        match.captured(1).trimmed(), static_cast<Test>(signs.indexOf(match.captured(2))), {match.captured(3)}};
    if (filter.test == In || filter.test == NotIn) {
        // Kernel names and shapes hold commas inside brackets, which do not part values.
        static const QRegularExpression bracketsOrComma(
            R"((\[(?:[^][]|(?1))*+\]|<(?:[^<>]|(?1))*+>|\((?:[^()]|(?1))*+\))(*SKIP)(*FAIL)|,(?! ))");
        filter.values = match.captured(3).split(bracketsOrComma);
    }
    return filter;
}

bool Filter::accepts(const QString& text) const
{
    if (test == Contains)
        return std::ranges::any_of(values,
                                   [&](const QString& part) { return text.contains(part, Qt::CaseInsensitive); });
    return values.contains(text) == (test == In);
}

Result<Sort> Sort::parse(const QString& expression)
{
    const QString direction = expression.section(':', 1).toLower();
    if (!direction.isEmpty() && direction != "asc" && direction != "desc")
        return fail(ErrorCode::WrongCall,
                    Tr::tr("\"%1\" is not a sort order. Write COL, COL:asc or COL:desc.").arg(expression));
    return Sort{expression.section(':', 0, 0), direction == "asc"};
}

bool Query::isWithin(QStringView property, std::string_view text) const
{
    return std::ranges::all_of(
        within, [&](const Filter& filter) { return filter.column != property || filter.accepts(toQString(text)); });
}

Result<Selection> selectRows(const Table& table, const Query& query, const Task& task)
{
    Rows rows(table.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    for (const Filter& filter : query.filters) {
        OPLENS_TRY(task.check());
        OPLENS_LET(column, columnNamed(table, filter.column));
        OPLENS_TRY(
            (isText(table.columns()[column].quantity) ? filterText : filterNumbers)(table, column, filter, rows));
    }
    const std::size_t matchCount = rows.size();
    const std::size_t needed =
        std::min(query.offset, matchCount) + std::min(query.limit.value_or(matchCount), matchCount);
    if (query.sort)
        OPLENS_TRY(sortRows(table, *query.sort, needed, task, rows));
    OPLENS_TRY(task.check());
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(std::min(query.offset, matchCount)));
    rows.resize(std::min(rows.size(), query.limit.value_or(matchCount)));
    return Selection{std::move(rows), matchCount};
}

} // namespace oplens
