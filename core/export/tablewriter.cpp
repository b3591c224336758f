#include "core/export/tablewriter.h"

#include "core/base/text.h"

#include <QIODevice>
#include <QJsonDocument>
#include <QJsonObject>

namespace oplens {
namespace {

std::string compactJson(const QJsonArray& array)
{
    return QJsonDocument(array).toJson(QJsonDocument::Compact).toStdString();
}

std::string jsonText(const QJsonValue& value)
{
    const std::string list = compactJson(QJsonArray{value});
    return list.substr(1, list.size() - 2);
}

std::string csvText(std::string_view text)
{
    std::string safe = spreadsheetSafe(text);
    if (safe.find_first_of(",\";\t\r\n") == std::string::npos)
        return safe;
    return '"' + QByteArray::fromStdString(safe).replace('"', "\"\"").toStdString() + '"';
}

std::string markdownText(std::string_view text)
{
    std::string escaped;
    for (const char c : printable(toQString(text)).toStdString()) {
        if (std::string_view("\\`*_[]<>|&~$").find(c) != std::string_view::npos)
            escaped += '\\';
        escaped += c;
    }
    return escaped;
}

class Writer {
public:
    Writer(QIODevice& device, const Answer& answer)
        : m_device(device)
        , m_answer(answer)
        , m_table(*answer.table)
        , m_columns(m_table.columns())
    {
    }

    ~Writer() { flush(); }

    void writeCsv()
    {
        writeLine("", ",", "\n", [this](std::size_t column) { return csvText(m_columns[column].name.toStdString()); });
        for (const std::uint32_t row : m_answer.selection.rows)
            writeLine("", ",", "\n", [&](std::size_t column) { return cell(row, column, csvText); });
    }

    void writeMarkdown()
    {
        writeLine("| ", " | ", " |\n", [this](std::size_t column) { return m_columns[column].name.toStdString(); });
        writeLine("| ", " | ", " |\n",
                  [this](std::size_t column) { return isText(m_columns[column].quantity) ? "---" : "---:"; });
        for (const std::uint32_t row : m_answer.selection.rows)
            writeLine("| ", " | ", " |\n", [&](std::size_t column) { return cell(row, column, markdownText); });
    }

    void writeJson(const QString& analyser)
    {
        QJsonArray columns;
        std::vector<std::string> keys;
        for (const Column& column : m_columns) {
            columns << QJsonObject{{"name", column.name}, {"unit", column.unit()}};
            keys.push_back(jsonText(column.name) + ": ");
        }
        m_text +=
            "{\"analyser\": " + jsonText(analyser) + ",\n \"columns\": " + compactJson(columns) + ",\n \"rows\": [";
        const char* opening = "\n  {";
        for (const std::uint32_t row : m_answer.selection.rows)
            writeLine(std::exchange(opening, ",\n  {"), ", ", "}",
                      [&](std::size_t column) { return keys[column] + jsonCell(row, column); });

        QJsonArray warnings;
        for (const Warning& warning : m_answer.warnings.all())
            warnings << QJsonObject{
                {"code", warning.code()}, {"count", qint64(warning.count)}, {"message", warning.message()}};
        m_text += "],\n \"row_count\": " + std::to_string(m_answer.selection.matchCount)
                + ",\n \"warnings\": " + compactJson(warnings) + "}\n";
    }

    /// Leaves out columns that have no value in any row.
    void writeAligned()
    {
        const auto& rows = m_answer.selection.rows;
        std::vector<qsizetype> widths(m_columns.size());
        std::vector<std::int64_t> origins(m_columns.size(), std::numeric_limits<std::int64_t>::max());
        const auto shown = [&](std::uint32_t row, std::size_t column) {
            constexpr qsizetype widest = 100;
            const QString text =
                printable(displayText(m_table.at(row, column), m_columns[column].quantity, origins[column]));
            return text.size() <= widest || column + 1 == m_columns.size()
                     ? text
                     : text.left(widest / 2) + "…" + text.right(widest / 2 - 1);
        };
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            for (std::size_t row = 0; row < m_table.rowCount(); ++row)
                origins[column] =
                    std::min(origins[column], m_table.at(row, column).integer().value_or(origins[column]));
            if (!rows.empty()
                && std::ranges::all_of(rows, [&](std::uint32_t row) { return m_table.at(row, column).isNull(); }))
                continue;
            widths[column] = m_columns[column].name.size();
            for (const std::uint32_t row : rows)
                widths[column] = std::max(widths[column], shown(row, column).size());
        }

        const auto writeRow = [&](auto textOf) {
            for (std::size_t column = 0; column < m_columns.size(); ++column) {
                if (const qsizetype width = widths[column]; width > 0) {
                    const QString text = textOf(column);
                    m_text +=
                        (isText(m_columns[column].quantity) ? text.leftJustified(width) : text.rightJustified(width))
                            .toStdString()
                        + "  ";
                }
            }
            m_text.erase(m_text.find_last_not_of(' ') + 1);
            endLine("\n");
        };
        writeRow([this](std::size_t column) { return m_columns[column].name; });
        for (const std::uint32_t row : rows)
            writeRow([&](std::size_t column) { return shown(row, column); });
    }

private:
    template <typename TextOf>
    void writeLine(const char* opening, const char* separator, const char* closing, TextOf textOf)
    {
        for (std::size_t column = 0; column < m_columns.size(); ++column)
            (m_text += column == 0 ? opening : separator) += textOf(column);
        endLine(closing);
    }

    void endLine(const char* closing)
    {
        constexpr std::size_t batchBytes = 64 << 10;
        m_text += closing;
        if (m_text.size() >= batchBytes)
            flush();
    }

    void flush()
    {
        m_device.write(m_text.data(), std::ssize(m_text));
        m_text.clear();
    }

    std::string cell(std::uint32_t row, std::size_t column, std::string (*escape)(std::string_view)) const
    {
        const Value value = m_table.at(row, column);
        const Quantity quantity = m_columns[column].quantity;
        // Going through QString replaces bytes that are not UTF-8.
        return isText(quantity) ? escape(toQString(value.text()).toStdString()) : exactText(value, quantity);
    }

    std::string jsonCell(std::uint32_t row, std::size_t column) const
    {
        const Value value = m_table.at(row, column);
        const Quantity quantity = m_columns[column].quantity;
        if (value.isNull())
            return "null";
        if (!isText(quantity))
            return exactText(value, quantity);
        const QString text = toQString(value.text());
        const bool isNested = quantity == Quantity::Json && !QJsonDocument::fromJson(text.toUtf8()).isNull();
        return isNested ? text.toStdString() : jsonText(text);
    }

    QIODevice& m_device;
    const Answer& m_answer;
    const Table& m_table;
    const std::vector<Column>& m_columns;
    std::string m_text;
};

} // namespace

void writeTable(QIODevice& device, TableFormat format, const QString& analyser, const Answer& answer)
{
    Writer writer(device, answer);
    switch (format) {
    case TableFormat::Aligned:
        return writer.writeAligned();
    case TableFormat::Csv:
        return writer.writeCsv();
    case TableFormat::Json:
        return writer.writeJson(analyser);
    case TableFormat::Markdown:
        return writer.writeMarkdown();
    }
}

std::string spreadsheetSafe(std::string_view text)
{
    const bool looksLikeFormula = text.substr(skipSpace(text, 0)).find_first_of("=+-@") == 0;
    return (looksLikeFormula ? "'" : "") + std::string(text);
}

QString printable(const QString& text)
{
    QString line = text;
    std::ranges::replace_if(
        line, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return line;
}

} // namespace oplens
