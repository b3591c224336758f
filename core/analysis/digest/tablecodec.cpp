#include "core/analysis/digest/tablecodec.h"

#include <protozero/varint.hpp>

#include <bit>
#include <numeric>

namespace oplens::digest {
namespace {

/// Text is its place in the table's list, and a real number is its bits.
using Cells = std::vector<std::optional<std::int64_t>>;

/// A quantity is stored as its place here, so this list may only grow at its end.
constexpr std::array storedQuantities{Quantity::Text,      Quantity::Json,          Quantity::Flag,
                                      Quantity::Id,        Quantity::Count,         Quantity::Duration,
                                      Quantity::Timestamp, Quantity::Flops,         Quantity::Real,
                                      Quantity::Percent,   Quantity::Microseconds,  Quantity::PerSecond,
                                      Quantity::Bytes,     Quantity::BytesPerSecond};

/// Most cells are close to the one above, or to another of their row, as self time is to total time. A column stores
/// only its differences from such a guess, divided by their common unit.
struct Guess {
    enum : std::size_t { Zero, Above, FirstColumn };
    std::size_t source = Zero;

    std::uint64_t at(const std::vector<Cells>& columns, std::size_t row, std::uint64_t above) const
    {
        if (source == Zero)
            return 0;
        return source == Above ? above : static_cast<std::uint64_t>(columns[source - FirstColumn][row].value_or(0));
    }
};

void putNumber(std::string& bytes, std::uint64_t number)
{
    protozero::write_varint(std::back_inserter(bytes), number);
}

void putText(std::string& bytes, std::string_view text)
{
    putNumber(bytes, text.size());
    bytes += text;
}

constexpr std::size_t sampledRun = 128;

/// Only for the cells that are not null. The arithmetic wraps around. With `stride`, it packs only a sample: the first
/// rows of each stretch of that length.
std::string packedNumbers(const std::vector<Cells>& columns, const Cells& cells, Guess guess, std::size_t stride = 0)
{
    std::vector<std::int64_t> differences;
    std::uint64_t above = 0;
    std::uint64_t unit = 0;
    for (std::size_t row = 0, taken = 0; row < cells.size(); ++row) {
        if (stride > sampledRun && ++taken % sampledRun == 0)
            row = std::min(row + stride - sampledRun, cells.size() - 1);
        if (!cells[row])
            continue;
        const auto cell = static_cast<std::uint64_t>(*cells[row]);
        const std::uint64_t difference = cell - guess.at(columns, row, above);
        differences.push_back(static_cast<std::int64_t>(difference));
        unit = unit == 1 ? 1 : std::gcd(unit, std::min(difference, -difference));
        above = cell;
    }
    const std::int64_t divisor = std::max<std::int64_t>(static_cast<std::int64_t>(unit), 1);
    std::string bytes;
    putNumber(bytes, guess.source);
    putNumber(bytes, divisor);
    for (const std::int64_t difference : differences)
        putNumber(bytes, protozero::encode_zigzag64(divisor == 1 ? difference : difference / divisor));
    return bytes;
}

void putCells(std::string& bytes, const std::vector<Cells>& earlier, const Cells& cells)
{
    for (const auto& cell : cells)
        bytes += cell ? '\1' : '\0';
    // Zeros cost next to nothing once they are compressed.
    const auto cost = [](const std::string& packed) { return std::ssize(packed) - std::ranges::count(packed, '\0'); };
    constexpr std::size_t sampledRuns = 16;
    std::vector<std::ptrdiff_t> costs(Guess::FirstColumn + earlier.size());
    for (std::size_t source = 0; source < costs.size(); ++source)
        costs[source] = cost(packedNumbers(earlier, cells, {source}, cells.size() / sampledRuns));
    bytes += packedNumbers(earlier, cells, {static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin())});
}

/// Throws protozero::exception past the end.
class PackedReader {
public:
    explicit PackedReader(const QByteArray& bytes)
        : m_position(bytes.begin())
        , m_end(bytes.end())
    {
    }

    std::uint64_t number() { return protozero::decode_varint(&m_position, m_end); }

    /// A number of things that each take at least one byte.
    std::size_t count() { return below(static_cast<std::size_t>(m_end - m_position)); }

    std::size_t below(std::size_t limit)
    {
        const std::uint64_t value = number();
        if (value >= limit)
            throw protozero::end_of_buffer_exception();
        return value;
    }

    std::string_view take(std::size_t size)
    {
        if (size > static_cast<std::size_t>(m_end - m_position))
            throw protozero::end_of_buffer_exception();
        return {std::exchange(m_position, m_position + size), size};
    }

    std::string_view text() { return take(number()); }

    Cells cells(const std::vector<Cells>& earlier, std::size_t rows)
    {
        const std::string_view isPresent = take(rows);
        const Guess guess{below(Guess::FirstColumn + earlier.size())};
        const std::uint64_t unit = number();
        Cells cells(rows);
        std::uint64_t above = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            if (isPresent[row] == '\0')
                continue;
            above =
                guess.at(earlier, row, above) + static_cast<std::uint64_t>(protozero::decode_zigzag64(number())) * unit;
            cells[row] = static_cast<std::int64_t>(above);
        }
        return cells;
    }

private:
    const char* m_position;
    const char* m_end;
};

std::optional<Table> tableIn(PackedReader& reader)
{
    std::vector<Column> columns(reader.count());
    const auto translated = [&reader] { return Tr::tr(std::string(reader.text()).c_str()); };
    for (Column& column : columns)
        column = {toQString(reader.text()), storedQuantities.at(reader.below(storedQuantities.size())), translated(),
                  translated()};
    if (columns.empty())
        return std::nullopt;
    Table table(columns);
    table.setNote(toQString(reader.text()));
    std::vector<std::string_view> texts(reader.count());
    std::ranges::generate(texts, [&reader] { return reader.text(); });
    const std::size_t rows = reader.count();
    std::vector<Cells> cells;
    while (cells.size() < columns.size())
        cells.push_back(reader.cells(cells, rows));

    std::vector<Value> values(columns.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const auto& cell = cells[column][row];
            const Quantity quantity = columns[column].quantity;
            if (cell && isText(quantity) && static_cast<std::uint64_t>(*cell) >= texts.size())
                return std::nullopt;
            values[column] = !cell            ? Value()
                           : isText(quantity) ? Value(texts[*cell])
                           : isReal(quantity) ? Value(std::bit_cast<double>(*cell))
                                              : Value(*cell);
        }
        table.addRow(values);
    }
    return table;
}

} // namespace

QByteArray packTable(const Table& table)
{
    std::string bytes;
    putNumber(bytes, table.columns().size());
    for (const Column& column : table.columns()) {
        const auto* known = std::ranges::find(storedQuantities, column.quantity);
        if (known == storedQuantities.end())
            known = std::ranges::find(storedQuantities, isReal(column.quantity) ? Quantity::Real : Quantity::Count);
        putText(bytes, column.name.toStdString());
        putNumber(bytes, known - storedQuantities.begin());
        putText(bytes, column.title.toStdString());
        putText(bytes, column.help.toStdString());
    }
    putText(bytes, table.note().toStdString());

    StringPool texts;
    std::vector<Cells> columns;
    std::string cellBytes;
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        const Quantity quantity = table.columns()[column].quantity;
        Cells cells(table.rowCount());
        for (std::size_t row = 0; row < cells.size(); ++row) {
            if (const Value value = table.at(row, column); !value.isNull())
                cells[row] = isText(quantity) ? texts.intern(value.text())
                           : isReal(quantity) ? std::bit_cast<std::int64_t>(*value.real())
                                              : *value.integer();
        }
        putCells(cellBytes, columns, cells);
        columns.push_back(std::move(cells));
    }
    putNumber(bytes, texts.size());
    for (StringId text = 0; text < texts.size(); ++text)
        putText(bytes, texts[text]);
    putNumber(bytes, table.rowCount());
    return qCompress(QByteArray::fromStdString(bytes + cellBytes)); // The highest level takes three times as long.
}

std::optional<Table> unpackTable(const QByteArray& packed)
{
    const QByteArray bytes = qUncompress(packed);
    try {
        PackedReader reader(bytes);
        return tableIn(reader);
    } catch (const protozero::exception&) {
        return std::nullopt;
    }
}

} // namespace oplens::digest
