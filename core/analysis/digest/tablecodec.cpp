#include "core/analysis/digest/tablecodec.h"

#include "core/analysis/digest/cellcodec.h"

#include <bit>
#include <numeric>

namespace oplens::digest {
namespace {

using TextList = std::vector<std::string_view>;

/// A quantity is stored as its place here, so this list may only grow at its end.
constexpr std::array storedQuantities{Quantity::Text,      Quantity::Json,          Quantity::Flag,
                                      Quantity::Id,        Quantity::Count,         Quantity::Duration,
                                      Quantity::Timestamp, Quantity::Flops,         Quantity::Real,
                                      Quantity::Percent,   Quantity::Microseconds,  Quantity::PerSecond,
                                      Quantity::Bytes,     Quantity::BytesPerSecond};

Cells::Kind cellKindOf(Quantity quantity)
{
    return isText(quantity) ? Cells::Texts : isReal(quantity) ? Cells::Reals : Cells::Integers;
}

/// `ids` holds the id in `texts` of each of the table's own that has been seen.
Cells cellsOf(const Table& table, std::size_t column, StringPool& texts, std::vector<StringId>& ids)
{
    Cells cells{cellKindOf(table.columns()[column].quantity), std::vector<std::uint64_t>(table.rowCount())};
    cells.rows.reserve(table.rowCount());
    for (std::uint32_t row = 0; row < cells.values.size(); ++row) {
        if (cells.kind == Cells::Texts) {
            const auto id = table.textId(row, column);
            if (!id)
                continue;
            cells.values[row] = ids[*id] = ids[*id] == 0 ? texts.intern(table.texts()[*id]) : ids[*id];
        } else if (const Value value = table.at(row, column); !value.isNull()) {
            cells.values[row] = cells.kind == Cells::Reals ? std::bit_cast<std::uint64_t>(*value.real())
                                                           : static_cast<std::uint64_t>(*value.integer());
        } else {
            continue;
        }
        cells.rows.push_back(row);
        cells.varies |= cells.values[row] != cells.values[cells.rows.front()];
    }
    return cells;
}

Table takeHead(PackedReader& reader)
{
    std::vector<Column> columns(reader.count());
    const auto translated = [&reader] { return Tr::tr(std::string(reader.text()).c_str()); };
    for (Column& column : columns)
        column = {toQString(reader.text()), storedQuantities.at(reader.below(storedQuantities.size())), translated(),
                  translated()};
    if (columns.empty())
        PackedReader::refuse();
    Table table(columns);
    table.setNote(toQString(reader.text()));
    return table;
}

TextList takeTexts(PackedReader& reader)
{
    TextList texts(reader.count());
    std::ranges::generate(texts, [&reader] { return reader.text(); });
    return texts;
}

TextList takeSharedTexts(PackedReader& reader, std::string_view packed)
{
    PackedReader ofShared(packed);
    const TextList shared = takeTexts(ofShared);
    std::array ids{Cells{Cells::Integers, std::vector<std::uint64_t>(reader.below(shared.size() + 1))}};
    takeCells(reader, ids);
    TextList texts(ids[0].values.size());
    std::ranges::transform(ids[0].values, texts.begin(), [&shared](std::uint64_t id) {
        if (id >= shared.size())
            PackedReader::refuse();
        return shared[id];
    });
    return texts;
}

/// Each has a byte for whether it is there, and its difference from 0, from the cell above, or from one beside it.
void takeEarlierCells(PackedReader& reader, std::span<Cells> columns)
{
    enum : std::size_t { Zero, Above, FirstColumn };
    Cells& cells = columns.back();
    const std::string_view isPresent = reader.take(cells.values.size());
    const std::size_t source = reader.below(FirstColumn + columns.size() - 1);
    const std::uint64_t unit = reader.number();
    std::uint64_t above = 0;
    for (std::uint32_t row = 0; row < isPresent.size(); ++row) {
        if (isPresent[row] == '\0')
            continue;
        const std::uint64_t guess = source == Zero  ? 0
                                  : source == Above ? above
                                                    : columns[source - FirstColumn].values[row];
        cells.values[row] = above =
            guess + static_cast<std::uint64_t>(protozero::decode_zigzag64(reader.number())) * unit;
        cells.rows.push_back(row);
    }
}

void takeRows(PackedReader& reader, const TextList& texts, decltype(&takeCells) takeColumn, Table& table)
{
    constexpr std::size_t surelyFew = 1 << 20;
    const std::size_t rows = reader.below(std::numeric_limits<std::uint32_t>::max());
    if (rows * table.columns().size() > surelyFew && !table.reserve(rows))
        PackedReader::refuse();
    std::vector<Cells> columns;
    for (const Column& column : table.columns()) {
        columns.push_back({cellKindOf(column.quantity), std::vector<std::uint64_t>(rows)});
        takeColumn(reader, columns);
    }
    std::vector<Value> values(columns.size());
    std::vector<std::size_t> taken(columns.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const Cells& cells = columns[column];
            const bool isPresent = taken[column] < cells.rows.size() && cells.rows[taken[column]] == row;
            taken[column] += isPresent ? 1 : 0;
            const std::uint64_t cell = cells.values[row];
            if (isPresent && cells.kind == Cells::Texts && cell >= texts.size())
                PackedReader::refuse();
            values[column] = !isPresent                 ? Value()
                           : cells.kind == Cells::Texts ? Value(texts[cell])
                           : cells.kind == Cells::Reals ? Value(std::bit_cast<double>(cell))
                                                        : Value(cell);
        }
        table.addRow(values);
    }
}

std::optional<Table> tableIn(std::string_view packed, const std::function<TextList(PackedReader&)>& textsIn,
                             decltype(&takeCells) takeColumn)
{
    try {
        PackedReader reader(packed);
        Table table = takeHead(reader);
        takeRows(reader, textsIn(reader), takeColumn, table);
        return table;
    } catch (const protozero::exception&) {
        return std::nullopt;
    }
}

} // namespace

PackedTable::PackedTable(const Table& table)
{
    m_head.putNumber(table.columns().size());
    for (const Column& column : table.columns()) {
        const auto* known = std::ranges::find(storedQuantities, column.quantity);
        if (known == storedQuantities.end())
            known = std::ranges::find(storedQuantities, isReal(column.quantity) ? Quantity::Real : Quantity::Count);
        m_head.putText(column.name.toStdString());
        m_head.putNumber(known - storedQuantities.begin());
        m_head.putText(column.title.toStdString());
        m_head.putText(column.help.toStdString());
    }
    m_head.putText(table.note().toStdString());

    m_texts.shareTextsOf(table.texts());
    m_cells.putNumber(table.rowCount());
    std::vector<StringId> ids(table.textCount());
    std::vector<Cells> columns;
    while (columns.size() < table.columns().size()) {
        Cells& cells = columns.emplace_back(cellsOf(table, columns.size(), m_texts, ids));
        putCells(m_cells, columns);
        cells.rows = std::vector<std::uint32_t>();
        if (!cells.varies)
            cells.values = std::vector<std::uint64_t>();
    }
}

void PackedTable::appendTo(PackedBytes& packed, StringPool& shared) const
{
    constexpr std::size_t mostOwnTexts = 32; // Such a table can be read without those of all others.
    const bool shares = m_texts.size() > mostOwnTexts;
    packed.append(m_head);
    packed.putNumber(shares ? 1 : 0);
    if (shares) {
        shared.shareTextsOf(m_texts);
        Cells ids{Cells::Integers, std::vector<std::uint64_t>(m_texts.size()),
                  std::vector<std::uint32_t>(m_texts.size()), true};
        std::ranges::transform(m_texts.all(), ids.values.begin(),
                               [&shared](std::string_view text) { return shared.intern(text); });
        std::iota(ids.rows.begin(), ids.rows.end(), 0);
        packed.putNumber(m_texts.size());
        packed.cut();
        putCells(packed, {&ids, 1});
    } else {
        packed.append(packTexts(m_texts));
    }
    packed.append(m_cells);
}

PackedBytes packTexts(const StringPool& shared)
{
    PackedBytes packed;
    packed.putNumber(shared.size());
    for (const std::string_view text : shared.all())
        packed.putText(text);
    return packed;
}

std::optional<Table> unpackTable(std::string_view packed, const SharedTexts& shared)
{
    const auto textsIn = [&shared](PackedReader& reader) {
        return reader.below(2) == 1 ? takeSharedTexts(reader, shared()) : takeTexts(reader);
    };
    return tableIn(packed, textsIn, takeCells);
}

std::optional<Table> unpackEarlierTable(std::string_view packed)
{
    return tableIn(packed, takeTexts, takeEarlierCells);
}

} // namespace oplens::digest
