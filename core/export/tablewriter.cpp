#include "core/export/tablewriter.h"

#include "core/export/textsink.h"
#include "core/export/workbook.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace oplens {
namespace {

class TextTableWriter {
public:
    TextTableWriter(QIODevice& device, const Answer& answer, Task& task)
        : m_answer(answer)
        , m_table(*answer.table)
        , m_columns(m_table.columns())
        , m_task(task)
        , m_sink(device, task)
        , m_text(m_sink.text())
    {
    }

    Status writeCsv()
    {
        addLine("", ",", "\n", [this](std::size_t column) { return csvText(m_columns[column].name.toStdString()); });
        return writeRows([this](std::uint32_t row) {
            addLine("", ",", "\n", [&](std::size_t column) { return cell(row, column, csvText); });
        });
    }

    Status writeMarkdown()
    {
        addLine("| ", " | ", " |\n", [this](std::size_t column) { return m_columns[column].name.toStdString(); });
        addLine("| ", " | ", " |\n",
                [this](std::size_t column) { return isText(m_columns[column].quantity) ? "---" : "---:"; });
        return writeRows([this](std::uint32_t row) {
            addLine("| ", " | ", " |\n", [&](std::size_t column) { return cell(row, column, markdownText); });
        });
    }

    Status writeJson(const QString& analyser)
    {
        QJsonArray columns;
        std::vector<std::string> keys;
        for (const Column& column : m_columns) {
            columns << QJsonObject{{"name", column.name}, {"unit", column.unit()}};
            keys.push_back(jsonText(column.name) + ": ");
        }
        m_text += "{\"analyser\": " + jsonText(analyser) + ",\n \"columns\": " + jsonText(columns) + ",\n \"rows\": [";
        const char* opening = "\n  {";
        OPLENS_TRY(writeRows([&](std::uint32_t row) {
            addLine(std::exchange(opening, ",\n  {"), ", ", "}",
                    [&](std::size_t column) { return keys[column] + jsonCell(row, column); });
        }));

        QJsonArray warnings;
        for (const Warning& warning : m_answer.warnings.all())
            warnings << QJsonObject{
                {"code", warning.code()}, {"count", qint64(warning.count)}, {"message", warning.message().english()}};
        m_text += "],\n \"row_count\": " + std::to_string(m_answer.selection.matchCount)
                + ",\n \"warnings\": " + jsonText(warnings) + "}\n";
        return m_sink.finish();
    }

    /// Leaves out columns that have no value in any row.
    Status writeAligned()
    {
        const auto& rows = m_answer.selection.rows;
        std::vector<qsizetype> widths(m_columns.size());
        const Nanos origin = m_answer.origin ? *m_answer.origin : earliestTime();
        const auto shown = [&](std::uint32_t row, std::size_t column) {
            constexpr qsizetype widest = 100;
            const QString text = printable(m_table.shown(row, column, origin));
            return text.size() <= widest || column + 1 == m_columns.size()
                     ? text
                     : text.left(widest / 2) + "…" + text.right(widest / 2 - 1);
        };
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            if (!rows.empty()
                && std::ranges::all_of(rows, [&](std::uint32_t row) { return m_table.at(row, column).isNull(); }))
                continue;
            widths[column] = m_columns[column].name.size();
            for (const std::uint32_t row : rows)
                widths[column] = std::max(widths[column], shown(row, column).size());
        }

        const auto addRow = [&](auto textOf) {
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
            m_text += '\n';
        };
        addRow([this](std::size_t column) { return m_columns[column].name; });
        return writeRows([&](std::uint32_t row) { addRow([&](std::size_t column) { return shown(row, column); }); });
    }

private:
    Nanos earliestTime() const
    {
        Nanos earliest = std::numeric_limits<Nanos>::max();
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            for (std::size_t row = 0; m_columns[column].quantity == Quantity::Timestamp && row < m_table.rowCount();
                 ++row)
                earliest = std::min(earliest, m_table.at(row, column).integer().value_or(earliest));
        }
        return earliest;
    }

    template <typename AddRow>
    Status writeRows(AddRow addRow)
    {
        m_task.expect(std::ssize(m_answer.selection.rows));
        for (const std::uint32_t row : m_answer.selection.rows) {
            addRow(row);
            m_task.advance(1);
            OPLENS_TRY(m_sink.flushIfFull());
        }
        return m_sink.finish();
    }

    template <typename TextOf>
    void addLine(const char* opening, const char* separator, const char* closing, TextOf textOf)
    {
        for (std::size_t column = 0; column < m_columns.size(); ++column)
            (m_text += column == 0 ? opening : separator) += textOf(column);
        m_text += closing;
    }

    std::string cell(std::uint32_t row, std::size_t column, std::string (*escape)(std::string_view)) const
    {
        const Value value = m_table.at(row, column);
        const Quantity quantity = m_columns[column].quantity;
        return isText(quantity) ? escape(value.text()) : exactText(value, quantity);
    }

    std::string jsonCell(std::uint32_t row, std::size_t column) const
    {
        const Value value = m_table.at(row, column);
        if (value.isNull())
            return "null";
        const bool isNested = m_columns[column].quantity == Quantity::Json
                           && !QJsonDocument::fromJson(toQString(value.text()).toUtf8()).isNull();
        return cell(row, column, isNested ? validUtf8 : jsonString);
    }

    const Answer& m_answer;
    const Table& m_table;
    const std::vector<Column>& m_columns;
    Task& m_task;
    TextSink m_sink;
    std::string& m_text;
};

} // namespace

std::optional<TableFormat> tableFormatOf(const QString& suffix)
{
    using enum TableFormat;
    static const QMap<QString, TableFormat> formats{{"csv", Csv}, {"json", Json}, {"md", Markdown}, {"xlsx", Workbook}};
    return formats.contains(suffix) ? std::optional(formats[suffix]) : std::nullopt;
}

Status writeTable(QIODevice& device, TableFormat format, const QString& analyser, const Answer& answer, Task& task)
{
    TextTableWriter writer(device, answer, task);
    switch (format) {
    case TableFormat::Aligned:
        return writer.writeAligned();
    case TableFormat::Csv:
        return writer.writeCsv();
    case TableFormat::Json:
        return writer.writeJson(analyser);
    case TableFormat::Markdown:
        return writer.writeMarkdown();
    case TableFormat::Workbook:
        break;
    }
    return writeWorkbook(device, {.tables = {{analyser, answer.table, answer.selection.rows}}}, task);
}

} // namespace oplens
