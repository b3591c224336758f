#include "core/base/csvreader.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace oplens {

namespace {

bool isOneOf(std::string_view cell, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [cell](std::string_view word) {
        return cell.size() == word.size() && qstrnicmp(cell.data(), word.data(), cell.size()) == 0;
    });
}

/// A row of sums that someone added would count everything twice.
bool isTotalLabel(std::string_view cell)
{
    return isOneOf(cell, {"total", "totals", "grand total", "合计", "总计"});
}

bool isMadeOfDigitsAndMarks(std::string_view cell)
{
    return std::ranges::all_of(cell, [](char c) {
        return isDigit(c) || c == '.' || c == ',' || c == '-' || c == '+' || c == 'e' || c == 'E';
    });
}

/// A table that was pasted through a web page has no-break spaces around its cells.
std::string_view trimmedCell(std::string_view cell)
{
    constexpr std::string_view noBreak = "\u00a0";
    for (cell = trimmed(cell); cell.starts_with(noBreak);)
        cell = trimmed(cell.substr(noBreak.size()));
    while (cell.ends_with(noBreak))
        cell = trimmed(cell.substr(0, cell.size() - noBreak.size()));
    return cell;
}

/// The plain names among a column's alternatives, for a message.
QString namesOf(const QString& pattern)
{
    const QStringList names = pattern.split('|').filter(QRegularExpression(R"(^\w+$)"));
    static const QRegularExpression syntax(R"(\\s\*|\.\*|\\)");
    return names.isEmpty() ? QString(pattern).remove(syntax) : names.join(Tr::tr("\" or \""));
}

} // namespace

CsvReader::CsvReader(const QString& path, const QStringList& needed, Task& task, const QStringList& order)
    : m_lines(path, task)
{
    // Names come first, since a title could pass for a header of unknown names.
    auto mismatch = readHeader(needed, {});
    if (!mismatch) {
        placeColumns(order);
    } else if (!order.isEmpty() && status()) {
        m_lines.rewind();
        if (!readHeader(needed, order))
            mismatch.reset();
    }
    m_rowLine = m_lines.lineNumber();
    if (!mismatch)
        return;
    m_headers.clear();
    m_placed.clear();
    if (mismatch->line == 0)
        m_lines.rejectFile(Tr::tr("the file is empty."), 1);
    else
        m_lines.rejectFile(Tr::tr("the header has no column \"%1\".").arg(namesOf(mismatch->missing[0])),
                           mismatch->line);
}

std::optional<CsvReader::Mismatch> CsvReader::readHeader(const QStringList& needed, const QStringList& order)
{
    constexpr int mostTitleLines = 20;
    Mismatch nearest{needed};
    for (int tried = 0; tried <= mostTitleLines;) {
        const auto line = m_lines.next();
        if (!line)
            break;
        if (trimmed(*line).empty())
            continue;
        if (++tried == 1)
            nearest.line = m_lines.lineNumber();
        for (const char separator : {',', ';', '\t', '|'}) {
            takeHeader(*line, separator);
            placeColumns(order);
            QStringList missing = needed;
            missing.removeIf([this](const QString& pattern) { return find(pattern).has_value(); });
            if (missing.isEmpty())
                return std::nullopt;
            if (missing.size() < nearest.missing.size())
                nearest = {missing, m_lines.lineNumber()};
        }
    }
    return nearest;
}

void CsvReader::placeColumns(const QStringList& order)
{
    m_placed.clear();
    const auto isFigure = [](const QString& cell) { return !cell.isEmpty() && cell[0].isDigit(); };
    if (std::ranges::any_of(m_headers, isFigure)) // A row of data is no header.
        return;
    std::vector<Field> named;
    for (const QString& pattern : order)
        named.push_back(find(pattern));
    for (std::size_t place = 0; place < named.size() && std::cmp_less(place, m_headers.size()); ++place) {
        const bool isTaken = std::ranges::find(named, Field(place)) != named.end();
        if (named[place] ? named[place] != place : isTaken)
            return;
        if (!named[place])
            m_placed[order[static_cast<qsizetype>(place)]] = place;
    }
}

void CsvReader::takeHeader(std::string_view line, char separator)
{
    m_separator = separator;
    m_headers.clear();
    if (!splitRow(line))
        return;
    while (!m_cells.empty() && m_cells.back().empty())
        m_cells.pop_back();
    for (const std::string_view cell : m_cells)
        m_headers << toQString(cell).normalized(QString::NormalizationForm_KC); // Full-width brackets become plain.
}

CsvReader::Field CsvReader::find(const QString& pattern) const
{
    // Earlier alternatives win, since one version's full name is another version's short name.
    for (const QString& name : pattern.split('|')) {
        const QRegularExpression header('^' + QString(name).replace('_', "[_ -]") + R"(\s*(\(.*\))?$)",
                                        QRegularExpression::CaseInsensitiveOption);
        if (const qsizetype column = m_headers.indexOf(header); column >= 0)
            return static_cast<std::size_t>(column);
    }
    return m_placed.contains(pattern) ? Field(m_placed[pattern]) : std::nullopt;
}

/// Returns false if the row ends inside quotes.
bool CsvReader::splitRow(std::string_view row)
{
    m_cells.clear();
    if (m_unquoted.size() < row.size()) // Cells point into it, so it must not move later.
        m_unquoted.resize(row.size());
    char* end = m_unquoted.data();
    for (std::size_t at = 0; at <= row.size(); ++at) {
        while (at < row.size() && row[at] == ' ')
            ++at;
        if (at == row.size() || row[at] != '"') {
            const std::string_view cell = beforeFirst(row.substr(at), m_separator);
            m_cells.push_back(trimmedCell(cell));
            at += cell.size();
            continue;
        }
        const char* const begin = end;
        for (++at;; ++at) {
            if (at == row.size())
                return false;
            if (row[at] == '"' && (++at == row.size() || row[at] != '"'))
                break;
            *end++ = row[at];
        }
        for (; at < row.size() && row[at] != m_separator; ++at)
            *end++ = row[at];
        m_cells.push_back(trimmedCell({begin, end}));
    }
    return true;
}

bool CsvReader::splitRowOfSeveralLines(std::string_view firstLine)
{
    constexpr int mostLinesInRow = 1000;
    m_joinedLines = firstLine;
    while (const auto more = m_lines.next()) {
        if (m_lines.lineNumber() - m_rowLine > mostLinesInRow)
            break;
        (m_joinedLines += '\n') += *more;
        if (more->find('"') != std::string_view::npos && splitRow(m_joinedLines))
            return true;
    }
    const QString cause = Tr::tr("a quote opens here and is never closed.");
    if (m_lines.lineNumber() == m_rowLine) // The file breaks off in its last row.
        reject(cause);
    else
        m_lines.rejectFile(cause, m_rowLine);
    return false;
}

bool CsvReader::next()
{
    const auto isBlank = [](std::string_view cell) { return cell.empty(); };
    while (const auto line = m_lines.next()) {
        m_rowLine = m_lines.lineNumber();
        if (!splitRow(*line) && !splitRowOfSeveralLines(*line))
            return false;
        if (std::ranges::all_of(m_cells, isBlank) || isTotalLabel(m_cells[0]))
            continue;
        if (std::ssize(m_cells) >= m_headers.size()
            && std::all_of(m_cells.begin() + m_headers.size(), m_cells.end(), isBlank))
            return true;
        reject(Tr::tr("the row has %n cell(s), but the header has %1.", nullptr, static_cast<int>(m_cells.size()))
                   .arg(m_headers.size()));
    }
    return false;
}

bool CsvReader::isNull(Field field) const
{
    return text(field).empty() || isOneOf(text(field), {"-", "n/a", "na", "nan", "null", "none"});
}

QString CsvReader::placeOf(Field field) const
{
    return Tr::tr("%1, line %2, column \"%3\"")
        .arg(m_lines.path(), QString::number(m_rowLine), m_headers[static_cast<qsizetype>(*field)]);
}

/// A spreadsheet writes long numbers with an exponent, and may drop digits in doing so. Rejects such a cell.
bool CsvReader::hasLostDigits(Field field)
{
    if (text(field).find_first_of("eE") == std::string_view::npos)
        return false;
    static const QRegularExpression scientific(R"(^\d[.,]?(\d*)[eE]\+?(\d+)$)");
    const auto match = scientific.match(toQString(text(field)));
    const bool isCut = match.hasMatch() && match.capturedLength(1) < match.captured(2).toInt();
    if (isCut)
        reject(field, Tr::tr("which has lost digits in a spreadsheet. Use the original file."));
    return isCut;
}

std::optional<std::int64_t> CsvReader::exact(Field field, int scale)
{
    return hasLostDigits(field) ? std::nullopt : scaled(field, scale);
}

QString CsvReader::describeCell(Field field, const QString& cause) const
{
    return Tr::tr("column \"%1\" holds \"%2\", %3")
        .arg(m_headers[static_cast<qsizetype>(*field)], toQString(text(field)).left(40), cause);
}

void CsvReader::reject(Field field, const QString& cause)
{
    reject(describeCell(field, cause));
}

std::string_view CsvReader::numberText(std::size_t column)
{
    const std::string_view cell = m_cells[column];
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string_view::npos)
        return cell;
    // Ascend's timestamps end in a tab, so a spreadsheet keeps them as text while it gives the other cells its own
    // mark.
    constexpr std::size_t timestampDigits = 10;
    const bool isTimestamp = mark >= timestampDigits;
    if (m_decimalMark == '\0' && !isTimestamp && isMadeOfDigitsAndMarks(cell))
        m_decimalMark = m_separator == ',' ? '.' : cell[mark];
    if ((cell[mark] != m_decimalMark && !isTimestamp) || cell.find_first_of(".,", mark + 1) != std::string_view::npos) {
        if (!isMadeOfDigitsAndMarks(cell))
            return cell;
        const QString cause =
            describeCell(column, Tr::tr("where \"%1\" could mark decimals or thousands. Save the file "
                                        "with decimal points and without digit grouping.")
                                     .arg(cell[mark]));
        // Then other cells may have been misread, or all the large ones would be lost.
        static const QRegularExpression grouped(R"(^\d{1,3}(,\d{3})+(\.\d+)?$)");
        if (m_separator != ',' || toQString(cell).contains(grouped))
            m_lines.rejectFile(cause, m_rowLine);
        else
            reject(cause);
    }
    m_number = cell;
    m_number[mark] = '.';
    return m_number;
}

std::optional<std::int64_t> CsvReader::integer(Field field)
{
    if (!field)
        return std::nullopt;
    std::string_view digits = m_cells[*field];
    // Data frames write 12 as 12.0. Three zeros could be a group of thousands.
    if (const std::size_t mark = digits.find_first_of(".,");
        mark != std::string_view::npos && digits.size() - mark != 4
        && digits.find_first_not_of('0', mark + 1) == std::string_view::npos)
        digits = digits.substr(0, mark);
    if (const auto value = parseInteger(digits))
        return value;
    static const QRegularExpression scientific(R"(^\d[.,]?\d*[eE]\+?\d+$)");
    if (toQString(m_cells[*field]).contains(scientific))
        return exact(field, 0);
    reject(field, Tr::tr("which is not a whole number in plain digits."));
    return std::nullopt;
}

std::optional<double> CsvReader::real(Field field)
{
    const auto value = field ? parseReal(numberText(*field)) : std::nullopt;
    if (field && !value)
        reject(field, Tr::tr("which is not a number."));
    return value;
}

std::optional<std::int64_t> CsvReader::scaled(Field field, int scale)
{
    const auto value = field ? parseScaled(numberText(*field), scale) : std::nullopt;
    if (field && !value)
        reject(field, Tr::tr("which is not a number, or is too large."));
    return value;
}

} // namespace oplens
