#include "core/base/csvreader.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace oplens {

namespace {

/// A row of sums that someone added would count everything twice.
bool isTotalLabel(std::string_view cell)
{
    return std::ranges::any_of(
        std::array{"total", "totals", "grand total", "合计", "总计"}, [cell](std::string_view label) {
            return cell.size() == label.size() && qstrnicmp(cell.data(), label.data(), cell.size()) == 0;
        });
}

/// The plain names among a column's alternatives, for a message.
QString namesOf(const QString& pattern)
{
    return pattern.split('|').filter(QRegularExpression(R"(^\w+$)")).join(Tr::tr("\" or \""));
}

} // namespace

CsvReader::CsvReader(const QString& path, const QStringList& needed, Task& task)
    : m_lines(path, task)
{
    readHeader(needed);
}

void CsvReader::readHeader(const QStringList& needed)
{
    constexpr int mostTitleLines = 20;
    QStringList leastMissing = needed;
    std::int64_t nearestLine = 0;
    for (int tried = 0; tried <= mostTitleLines;) {
        const auto line = m_lines.next();
        if (!line)
            break;
        if (trimmed(*line).empty())
            continue;
        if (++tried == 1)
            nearestLine = m_lines.lineNumber();
        for (const char separator : {',', ';', '\t', '|'}) {
            takeHeader(*line, separator);
            QStringList missing = needed;
            missing.removeIf([this](const QString& pattern) { return find(pattern).has_value(); });
            if (missing.isEmpty())
                return;
            if (missing.size() < leastMissing.size()) {
                leastMissing = missing;
                nearestLine = m_lines.lineNumber();
            }
        }
    }
    m_headers.clear();
    if (nearestLine == 0)
        m_lines.reject(Tr::tr("the file is empty."), 1);
    else
        m_lines.reject(Tr::tr("the header has no column \"%1\".").arg(namesOf(leastMissing[0])), nearestLine);
}

void CsvReader::takeHeader(std::string_view line, char separator)
{
    m_separator = separator;
    m_row = line;
    m_headers.clear();
    if (!splitRow())
        return;
    while (!m_cells.empty() && m_cells.back().empty())
        m_cells.pop_back();
    for (const std::string_view cell : m_cells)
        m_headers << toQString(cell);
}

CsvReader::Field CsvReader::find(const QString& pattern) const
{
    // Earlier alternatives win, since one version's full name is another version's short name.
    for (const QString& name : pattern.split('|')) {
        const QRegularExpression header(R"(^)" + QString(name).replace('_', "[_ -]") + R"(\s*(\(.*\))?$)",
                                        QRegularExpression::CaseInsensitiveOption);
        if (const qsizetype column = m_headers.indexOf(header); column >= 0)
            return static_cast<std::size_t>(column);
    }
    return std::nullopt;
}

/// Returns false if the row ends inside quotes.
bool CsvReader::splitRow()
{
    m_cells.clear();
    m_unquoted.clear();
    m_unquoted.reserve(m_row.size()); // Cells point into it, so it must not move.
    const std::string_view row = m_row;
    for (std::size_t at = 0; at <= row.size(); ++at) {
        while (at < row.size() && row[at] == ' ')
            ++at;
        if (at == row.size() || row[at] != '"') {
            const std::string_view cell = beforeFirst(row.substr(at), m_separator);
            m_cells.push_back(trimmed(cell));
            at += cell.size();
            continue;
        }
        const std::size_t begin = m_unquoted.size();
        for (bool doubled = true; doubled;) {
            const std::size_t quote = row.find('"', at + 1);
            if (quote == std::string_view::npos)
                return false;
            doubled = quote + 1 < row.size() && row[quote + 1] == '"';
            m_unquoted += row.substr(at + 1, quote - at - (doubled ? 0 : 1));
            at = quote + 1;
        }
        const std::string_view tail = beforeFirst(row.substr(at), m_separator);
        m_unquoted += tail;
        at += tail.size();
        m_cells.push_back(trimmed(std::string_view(m_unquoted).substr(begin)));
    }
    return true;
}

bool CsvReader::next()
{
    constexpr int mostLinesInRow = 1000;
    const auto isBlank = [](std::string_view cell) { return cell.empty(); };
    while (const auto line = m_lines.next()) {
        m_rowLine = m_lines.lineNumber();
        m_row = *line;
        while (!splitRow()) {
            const auto more = m_lines.next();
            if (!more || m_lines.lineNumber() - m_rowLine > mostLinesInRow) {
                reject(Tr::tr("a quote opens here and is never closed."));
                return false;
            }
            (m_row += '\n') += *more;
        }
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
    static const QRegularExpression mark("^(-|n/?a|nan|null|none)?$", QRegularExpression::CaseInsensitiveOption);
    const std::string_view cell = text(field);
    return cell.empty() || (!isDigit(cell.back()) && mark.match(toQString(cell)).hasMatch());
}

void CsvReader::reject(Field field, const QString& cause)
{
    reject(Tr::tr("column \"%1\" holds \"%2\", %3")
               .arg(m_headers[static_cast<qsizetype>(*field)], toQString(text(field)).left(40), cause));
}

std::string_view CsvReader::numberText(std::size_t column)
{
    const std::string_view cell = m_cells[column];
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string_view::npos)
        return cell;
    if (m_decimalMark == '\0')
        m_decimalMark = m_separator == ',' ? '.' : cell[mark];
    if (cell[mark] != m_decimalMark || cell.find_first_of(".,", mark + 1) != std::string_view::npos) {
        reject(column, Tr::tr("where \"%1\" could mark decimals or thousands. Save the file with decimal points and "
                              "without digit grouping.")
                           .arg(cell[mark]));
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
    // A spreadsheet writes long numbers with an exponent, and may drop digits in doing so.
    static const QRegularExpression scientific(R"(^\d[.,]?(\d*)[eE]\+?(\d+)$)");
    const auto match = scientific.match(toQString(m_cells[*field]));
    if (match.hasMatch() && match.capturedLength(1) >= match.captured(2).toInt())
        return scaled(field, 0);
    reject(field, match.hasMatch() ? Tr::tr("which has lost digits in a spreadsheet. Use the original file.")
                                   : Tr::tr("which is not a whole number in plain digits."));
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
