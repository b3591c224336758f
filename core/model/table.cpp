#include "core/model/table.h"

#include "core/base/system.h"
#include "core/base/units.h"

#include <QLocale>

#include <bit>
#include <cmath>

namespace oplens {

QString unitOf(Quantity quantity)
{
    switch (quantity) {
    case Quantity::Duration:
    case Quantity::Timestamp:
        return "ns";
    case Quantity::Microseconds:
        return "us";
    case Quantity::Percent:
        return "%";
    case Quantity::Flops:
        return "FLOP";
    case Quantity::FlopsPerSecond:
        return "FLOP/s";
    case Quantity::Bytes:
        return "B";
    case Quantity::BytesPerSecond:
        return "B/s";
    case Quantity::PerSecond:
        return "1/s";
    case Quantity::Milliseconds:
        return "ms";
    case Quantity::Gibibytes:
        return "GiB";
    case Quantity::Kilobytes:
        return "KB";
    case Quantity::KilobytesPerSecond:
        return "KB/s";
    default:
        return "";
    }
}

Column::Column(const Field& field)
    : Column(field.name, field.quantity, Tr::tr(field.title), Tr::tr(field.help))
{
}

std::optional<double> Value::real() const
{
    if (const auto whole = integer())
        return static_cast<double>(*whole);
    const auto* number = std::get_if<double>(&m_content);
    return number ? std::optional(*number) : std::nullopt;
}

std::string_view Value::text() const
{
    const auto* text = std::get_if<std::string_view>(&m_content);
    return text ? *text : std::string_view();
}

Table::Table(std::vector<Column> columns)
    : m_columns(std::move(columns))
    , m_cells(m_columns.size())
{
    for (const Column& column : m_columns)
        m_keys.push_back(Field::keyOf(column.name.toStdString()));
}

std::optional<std::size_t> Table::find(const Field& field) const
{
    const auto key = std::ranges::find(m_keys, field.key);
    return key == m_keys.end() ? std::nullopt : std::optional<std::size_t>(key - m_keys.begin());
}

std::optional<std::size_t> Table::find(QStringView name) const
{
    const auto column = std::ranges::find_if(m_columns, [name](const Column& c) { return c.name == name; });
    return column == m_columns.end() ? std::nullopt : std::optional<std::size_t>(column - m_columns.begin());
}

Status Table::reserve(std::size_t rows)
{
    constexpr std::size_t sortingBytesPerRow = 32;
    const auto bytes = static_cast<std::int64_t>(rows * (m_columns.size() * sizeof(std::int64_t) + sortingBytesPerRow));
    OPLENS_TRY(checkRoomFor(bytes, Tr::tr("A table of %1 rows").arg(formatCount(static_cast<std::int64_t>(rows))),
                            Tr::tr("Narrow it to fewer steps or names.")));
    for (auto& cells : m_cells)
        cells.reserve(rows);
    return {};
}

void Table::shareTextsOf(const StringPool& pool)
{
    constexpr std::size_t primeCount = 1021;
    m_strings.shareTextsOf(pool);
    m_recentShared.resize(primeCount);
}

/// Shared text costs no copy, so it is not worth a look-up among a million others.
StringId Table::idOf(std::string_view text)
{
    if (m_recentShared.empty())
        return m_strings.intern(text);
    StringId& recent = m_recentShared[std::hash<const char*>()(text.data()) % m_recentShared.size()];
    if (const std::string_view known = m_strings[recent];
        known.size() != text.size() || (known.data() != text.data() && known != text))
        recent = m_strings.holdsBytesOf(text) ? m_strings.append(text) : m_strings.intern(text);
    return recent;
}

std::int64_t Table::cellOf(const Value& value, Quantity quantity)
{
    if (isText(quantity))
        return value.isNull() ? nullCell : idOf(value.text());
    if (!isReal(quantity))
        return value.integer().value_or(nullCell);
    const auto number = value.real(); // The bits of -0.0 are those of a null.
    return number && std::isfinite(*number) ? std::bit_cast<std::int64_t>(*number + 0.0) : nullCell;
}

void Table::addRow(std::span<const Value> values)
{
    Q_ASSERT(values.size() == m_columns.size());
    for (std::size_t column = 0; column < values.size(); ++column) {
        if (values[column].isNull())
            continue;
        if (m_cells[column].size() < m_rowCount)
            m_cells[column].resize(m_rowCount, nullCell);
        m_cells[column].push_back(cellOf(values[column], m_columns[column].quantity));
    }
    ++m_rowCount;
}

void Table::addRow(const TableRow& row)
{
    const Table& source = row.table();
    if (row.index() == 0 || m_rowCount == 0)
        m_translations.insert(source.m_translations.begin(), source.m_translations.end());
    std::vector<Value> values(m_keys.size());
    std::ranges::transform(m_keys, values.begin(), [&row](std::uint64_t key) { return row[Field{.key = key}]; });
    addRow(values);
}

void Table::set(std::size_t row, const Field& field, const Value& value)
{
    if (const auto column = find(field)) {
        m_cells[*column].resize(m_rowCount, nullCell);
        m_cells[*column][row] = cellOf(value, m_columns[*column].quantity);
    }
}

Value Table::worded(const Phrase& phrase)
{
    const std::string english = phrase.english().toStdString();
    if (phrase != phrase.english())
        m_translations.emplace(english, phrase);
    return textOrNull(m_strings[m_strings.intern(english)]);
}

Value Table::at(std::size_t row, std::size_t column) const
{
    const std::int64_t cell = cellAt(row, column);
    const Quantity quantity = m_columns[column].quantity;
    if (cell == nullCell)
        return {};
    if (isText(quantity))
        return m_strings[static_cast<StringId>(cell)];
    return isReal(quantity) ? Value(std::bit_cast<double>(cell)) : Value(cell);
}

Value Table::at(std::size_t row, const Field& field) const
{
    const auto column = find(field);
    return column ? at(row, *column) : Value();
}

QString Table::shown(std::size_t row, std::size_t column, std::int64_t origin) const
{
    const Value value = at(row, column);
    const auto known = m_translations.find(value.text());
    return known == m_translations.end() ? displayText(value, m_columns[column].quantity, origin) : known->second;
}

std::vector<TableRow> Table::rows() const
{
    std::vector<TableRow> all;
    all.reserve(m_rowCount);
    for (std::size_t row = 0; row < m_rowCount; ++row)
        all.emplace_back(*this, row);
    return all;
}

QString TableRow::shown(const Field& field) const
{
    const auto column = m_table->find(field);
    return column ? m_table->shown(m_index, *column) : displayText({}, field.quantity);
}

std::optional<StringId> Table::textId(std::size_t row, std::size_t column) const
{
    const std::int64_t cell = cellAt(row, column);
    return cell == nullCell ? std::nullopt : std::optional(static_cast<StringId>(cell));
}

QString displayText(const Value& value, Quantity quantity, std::int64_t origin)
{
    if (value.isNull())
        return "–";
    const auto inSmallerUnit = [&](double factor, const auto& format) {
        constexpr double largestInteger = 9e18;
        const double scaled = *value.real() * factor;
        return std::abs(scaled) < largestInteger ? format(std::llround(scaled))
                                                 : QString::number(*value.real()) + ' ' + unitOf(quantity);
    };
    switch (quantity) {
    case Quantity::Text:
    case Quantity::Json:
        return toQString(value.text());
    case Quantity::Flag:
        return value.isTrue() ? Tr::tr("yes") : Tr::tr("no");
    case Quantity::Id:
        return QString::number(*value.integer());
    case Quantity::Count:
        return formatCount(*value.integer());
    case Quantity::Duration:
        return formatDuration(*value.integer());
    case Quantity::Timestamp:
        return formatTime(*value.integer() - origin, 1000);
    case Quantity::Flops:
        return formatMetric(*value.real());
    case Quantity::Bytes:
        return formatBytes(*value.integer());
    case Quantity::FlopsPerSecond:
    case Quantity::BytesPerSecond:
        return formatMetric(*value.real()) + (std::abs(*value.real()) < 1000 ? " " : "") + unitOf(quantity);
    case Quantity::Percent:
        return formatPercent(*value.real());
    case Quantity::Microseconds:
        return inSmallerUnit(1e3, formatDuration);
    case Quantity::Milliseconds:
        return inSmallerUnit(1e6, formatDuration);
    case Quantity::Gibibytes:
        return inSmallerUnit(1 << 30, formatBytes);
    case Quantity::Kilobytes:
        return inSmallerUnit(1e3, formatBytes);
    case Quantity::KilobytesPerSecond:
        return Tr::tr("%1B/s").arg(formatMetric(*value.real() * 1000));
    case Quantity::Real:
        if (const double number = *value.real(); std::abs(number) < 100 && number == std::trunc(number))
            return formatCount(std::llround(number)); // Larger ones have no decimals anyway.
        break;
    case Quantity::PerSecond:
        break;
    }
    return formatReal(*value.real());
}

std::string exactText(const Value& value, Quantity quantity)
{
    if (value.isNull() || isText(quantity))
        return std::string(value.text());
    if (quantity == Quantity::Flag)
        return value.isTrue() ? "true" : "false";
    if (isReal(quantity))
        return QByteArray::number(*value.real(), 'f', QLocale::FloatingPointShortest).toStdString();
    return std::to_string(*value.integer());
}

} // namespace oplens
