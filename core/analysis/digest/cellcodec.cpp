#include "core/analysis/digest/cellcodec.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>

namespace oplens::digest {
namespace {

/// One for each cell that is not null. The arithmetic wraps around.
using Residues = std::vector<std::uint64_t>;
using CellRows = std::span<const std::uint32_t>;

double numberAt(const Cells& cells, std::size_t row)
{
    const std::uint64_t cell = cells.values[row];
    return cells.kind == Cells::Reals ? std::bit_cast<double>(cell)
                                      : static_cast<double>(static_cast<std::int64_t>(cell));
}

/// Most cells follow from others: self time is close to total time, a step starts where the last one ended, and a share
/// is a time times a factor. A column stores only what is left after a few such guesses have been subtracted.
struct Guess {
    /// These are stored.
    enum Kind : std::uint8_t { Above, AboveWithSameText, Beside, MinusBeside, BesideAbove, Multiple, Quotient, Count };

    Kind kind = Above;
    std::size_t column = 0;
    std::size_t divisor = 0;
    double factor = 0;

    double realAt(std::span<const Cells> columns, std::size_t row) const
    {
        const double below = kind == Quotient ? numberAt(columns[divisor], row) : 1;
        const double real = below == 0 ? 0 : factor * numberAt(columns[column], row) / below;
        return std::isfinite(real) ? real + 0.0 : 0;
    }

    /// Subtracts the guess, or adds it again.
    void apply(std::span<const Cells> columns, CellRows rows, Residues& residues, bool isUndone) const
    {
        const auto each = [&](auto guessAt) {
            for (std::size_t index = 0; index < rows.size(); ++index)
                residues[index] += isUndone ? guessAt(rows[index]) : -guessAt(rows[index]);
        };
        const auto afterLatest = [&](auto latestFor) {
            for (std::size_t index = 0; index < rows.size(); ++index) {
                std::uint64_t& latest = latestFor(rows[index]);
                const std::uint64_t given = residues[index];
                residues[index] += isUndone ? latest : -latest;
                latest = isUndone ? residues[index] : given;
            }
        };
        const std::uint64_t* other = columns[column].values.data();
        std::array<std::uint64_t, 256> latest{}; // Only columns with few texts are worth it.
        if (kind == Above)
            afterLatest([&](std::size_t /*row*/) -> auto& { return latest[0]; });
        else if (kind == AboveWithSameText)
            afterLatest([&](std::size_t row) -> auto& { return latest[other[row] % latest.size()]; });
        else if (kind == Beside)
            each([other](std::size_t row) { return other[row]; });
        else if (kind == MinusBeside)
            each([other](std::size_t row) { return -other[row]; });
        else if (kind == BesideAbove)
            each([other](std::size_t row) { return row == 0 ? 0 : other[row - 1]; });
        else
            each([&](std::size_t row) { return std::bit_cast<std::uint64_t>(realAt(columns, row)); });
    }
};

/// Finds guesses for the last column, by trying them on a few runs of its rows.
class GuessFinder {
public:
    GuessFinder(std::span<const Cells> columns, CellRows rows)
        : m_columns(columns)
        , m_cells(columns.back())
        , m_isShort(rows.size() < 8 * runLength)
    {
        const std::size_t runs = std::clamp<std::size_t>(rows.size() / (64 * runLength), 1, 4);
        for (std::size_t run = 0; run < runs; ++run) {
            const auto rest = rows.subspan(m_isShort ? 0 : rows.size() * (2 * run + 1) / (2 * runs));
            std::ranges::copy(rest.first(std::min(rest.size(), runLength)), std::back_inserter(m_rows));
        }
        m_residues.resize(m_rows.size());
        std::ranges::transform(m_rows, m_residues.begin(), [this](std::uint32_t row) { return m_cells.values[row]; });
    }

    std::vector<Guess> find()
    {
        const std::size_t most = m_isShort ? 1 : 4; // A short column cannot gain much.
        std::vector<Guess> found;
        const std::vector<Guess> all = candidates();
        for (std::int64_t least = costOf(m_residues); found.size() < most && least > 0;) {
            const Guess* best = nullptr;
            least -= least / 16; // A smaller gain is chance.
            for (const Guess& guess : all) {
                m_trial = m_residues;
                guess.apply(m_columns, m_rows, m_trial, /*isUndone*/ false);
                if (const std::int64_t cost = costOf(m_trial); cost < least)
                    std::tie(least, best) = std::pair(cost, &guess);
            }
            if (!best)
                break;
            found.emplace_back(*best).apply(m_columns, m_rows, m_residues, /*isUndone*/ false);
        }
        return found;
    }

private:
    static constexpr std::size_t runLength = 64;

    /// In bits, roughly. A constant costs nothing. The start of a run is not counted, as it has nothing above it.
    static std::int64_t costOf(const Residues& residues)
    {
        const std::size_t skipped = residues.size() < runLength ? 0 : runLength / 4;
        const std::uint64_t usual = residues[std::min(residues.size(), runLength) / 2];
        std::int64_t fromZero = 0;
        std::int64_t fromUsual = 0;
        const auto bits = [](std::uint64_t number) {
            return static_cast<int>(std::bit_width(std::min(number, -number)));
        };
        for (std::size_t index = 0; index < residues.size(); ++index) {
            if (index % runLength >= skipped) {
                fromZero += bits(residues[index]);
                fromUsual += bits(residues[index] - usual);
            }
        }
        return std::min(fromZero, fromUsual);
    }

    std::vector<Guess> candidates() const
    {
        std::vector<Guess> all{{Guess::Above}};
        for (std::size_t column = 0; column + 1 < m_columns.size(); ++column) {
            const Cells& other = m_columns[column];
            if (!other.varies)
                continue;
            if (other.kind == Cells::Texts)
                all.push_back({Guess::AboveWithSameText, column});
            if (other.kind == m_cells.kind)
                all.push_back({Guess::Beside, column});
            if (other.kind == Cells::Integers && m_cells.kind == Cells::Integers)
                all.insert(all.end(), {{Guess::MinusBeside, column}, {Guess::BesideAbove, column}});
            if (other.kind != Cells::Texts && m_cells.kind == Cells::Reals)
                addProportions(column, all);
        }
        return all;
    }

    /// The first sampled row that is not 0 gives the factor, and the last must bear it out.
    void addProportions(std::size_t column, std::vector<Guess>& all) const
    {
        const auto isSet = [this](std::uint32_t row) { return m_cells.values[row] != 0; };
        const auto first = std::ranges::find_if(m_rows, isSet);
        if (first == m_rows.end())
            return;
        const std::uint32_t last = *std::find_if(m_rows.rbegin(), m_rows.rend(), isSet);
        const auto add = [&](Guess guess) {
            constexpr double rounding = 1e-12;
            const double plain = guess.realAt(m_columns, *first);
            guess.factor = plain == 0 ? 0 : numberAt(m_cells, *first) / plain;
            if (std::abs(guess.realAt(m_columns, last) / numberAt(m_cells, last) - 1) < rounding)
                all.push_back(guess);
        };
        add({Guess::Multiple, column, 0, 1});
        for (std::size_t divisor = 0; divisor + 1 < m_columns.size(); ++divisor) {
            if (m_columns[divisor].varies && m_columns[divisor].kind != Cells::Texts)
                add({Guess::Quotient, column, divisor, 1});
        }
    }

    std::span<const Cells> m_columns;
    const Cells& m_cells;
    bool m_isShort;
    std::vector<std::uint32_t> m_rows;
    Residues m_residues;
    Residues m_trial;
};

/// As multiples of their common unit above the least, the lowest bytes of all first. Like bytes then lie together, and
/// times that differ only by a constant have the same bytes, also in another table.
void putResidues(PackedBytes& packed, Residues& residues)
{
    const std::uint64_t least =
        std::ranges::min(residues, {}, [](std::uint64_t residue) { return static_cast<std::int64_t>(residue); });
    std::uint64_t unit = 0;
    for (std::size_t index = 0; index < residues.size() && unit != 1; ++index) {
        if (const std::uint64_t excess = residues[index] - least; excess != 0 && (unit == 0 || excess % unit != 0))
            unit = std::gcd(unit, excess);
    }
    std::uint64_t usedBits = 0;
    for (std::uint64_t& residue : residues) {
        residue = unit <= 1 ? residue - least : (residue - least) / unit;
        usedBits |= residue;
    }
    const int width = (static_cast<int>(std::bit_width(usedBits)) + 7) / 8;
    packed.putNumber(protozero::encode_zigzag64(static_cast<std::int64_t>(least)));
    packed.putNumber(unit);
    packed.putNumber(width);
    for (int byte = 0; byte < width; ++byte) {
        packed.bytes.resize(packed.bytes.size() + residues.size());
        std::ranges::transform(residues, packed.bytes.end() - std::ssize(residues),
                               [byte](std::uint64_t residue) { return static_cast<char>(residue >> 8 * byte); });
        packed.cut();
    }
}

Residues takeResidues(PackedReader& reader, std::size_t count)
{
    const auto least = static_cast<std::uint64_t>(protozero::decode_zigzag64(reader.number()));
    const std::uint64_t unit = reader.number();
    const std::size_t width = reader.below(sizeof(std::uint64_t) + 1);
    Residues residues(count, least);
    for (std::size_t byte = 0; byte < width; ++byte) {
        const std::string_view bytes = reader.take(count);
        for (std::size_t index = 0; index < count; ++index)
            residues[index] += (std::uint64_t(static_cast<unsigned char>(bytes[index])) << 8 * byte) * unit;
    }
    return residues;
}

/// Rows with the same text, such as those of one cause, are alike. So where a table has few texts in its first column
/// of them and many rows for each, the cells of the last column are packed one text after the other.
std::vector<std::vector<std::uint32_t>> partsOf(std::span<const Cells> columns)
{
    constexpr std::size_t mostParts = 64;
    constexpr std::size_t leastRows = 256;
    const std::vector<std::uint32_t>& rows = columns.back().rows;
    const Cells& key = *std::ranges::find(columns.first(columns.size() - 1), Cells::Texts, &Cells::kind);
    if (&key == &columns.back() || !key.varies)
        return {rows};
    std::vector<std::vector<std::uint32_t>> parts(std::min(mostParts, rows.size() / leastRows));
    for (const std::uint32_t row : rows) {
        if (key.values[row] >= parts.size())
            return {rows};
        parts[key.values[row]].push_back(row);
    }
    std::erase_if(parts, [](const auto& part) { return part.empty(); });
    return parts;
}

void putPart(PackedBytes& packed, std::span<const Cells> columns, CellRows rows)
{
    Residues residues(rows.size());
    std::ranges::transform(rows, residues.begin(), [&](std::uint32_t row) { return columns.back().values[row]; });
    const bool varies = std::ranges::adjacent_find(residues, std::not_equal_to()) != residues.end();
    const std::vector<Guess> guesses = varies ? GuessFinder(columns, rows).find() : std::vector<Guess>();
    packed.putNumber(guesses.size());
    for (const Guess& guess : guesses) {
        for (const std::uint64_t number : std::array<std::uint64_t, 4>{guess.kind, guess.column, guess.divisor,
                                                                       std::bit_cast<std::uint64_t>(guess.factor)})
            packed.putNumber(number);
        guess.apply(columns, rows, residues, /*isUndone*/ false);
    }
    residues.resize(varies ? residues.size() : 1);
    putResidues(packed, residues);
}

void takePart(PackedReader& reader, std::span<Cells> columns, CellRows rows)
{
    constexpr std::size_t tooManyGuesses = 16;
    std::vector<Guess> guesses(reader.below(tooManyGuesses));
    for (Guess& guess : guesses)
        guess = {static_cast<Guess::Kind>(reader.below(Guess::Count)), reader.below(columns.size()),
                 reader.below(columns.size()), std::bit_cast<double>(reader.number())};
    Residues residues = takeResidues(reader, rows.size());
    for (; !guesses.empty(); guesses.pop_back())
        guesses.back().apply(columns, rows, residues, /*isUndone*/ true);
    for (std::size_t index = 0; index < rows.size(); ++index)
        columns.back().values[rows[index]] = residues[index];
}

enum Presence : std::uint8_t { InNoRow, InEachRow, InListedRows };

} // namespace

void putCells(PackedBytes& packed, std::span<const Cells> columns)
{
    const Cells& cells = columns.back();
    packed.putNumber(cells.rows.empty()                         ? InNoRow
                     : cells.rows.size() == cells.values.size() ? InEachRow
                                                                : InListedRows);
    if (!cells.rows.empty() && cells.rows.size() < cells.values.size()) {
        const std::size_t start = packed.bytes.size();
        packed.bytes.resize(start + (cells.values.size() + 7) / 8);
        for (const std::uint32_t row : cells.rows)
            packed.bytes[start + row / 8] = static_cast<char>(packed.bytes[start + row / 8] | 1 << row % 8);
        packed.cut();
    }
    if (cells.rows.empty())
        return;
    packed.putNumber(cells.varies ? 1 : 0);
    if (!cells.varies)
        return putPart(packed, columns, CellRows(cells.rows).first(1));
    for (const auto& rows : partsOf(columns))
        putPart(packed, columns, rows);
}

void takeCells(PackedReader& reader, std::span<Cells> columns)
{
    Cells& cells = columns.back();
    const std::size_t presence = reader.below(InListedRows + 1);
    if (presence == InNoRow)
        return;
    const std::string_view listed = reader.take(presence == InListedRows ? (cells.values.size() + 7) / 8 : 0);
    for (std::uint32_t row = 0; row < cells.values.size(); ++row) {
        if (presence == InEachRow || (listed[row / 8] >> row % 8 & 1) != 0)
            cells.rows.push_back(row);
    }
    if (cells.rows.empty())
        PackedReader::refuse();
    cells.varies = reader.below(2) == 1;
    if (!cells.varies)
        return takePart(reader, columns, cells.rows);
    for (const auto& rows : partsOf(columns))
        takePart(reader, columns, rows);
}

} // namespace oplens::digest
