#include "core/export/workbook.h"

#include "core/export/scratchfile.h"
#include "core/export/tablewriter.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <xlsxwriter.h>

#include <clocale>

namespace oplens {
namespace {

/// A cell holds at most 32,767 characters, and reads `_x0041_` as an escape.
QByteArray cellText(QString text)
{
    constexpr qsizetype longest = 32'767;
    static const QRegularExpression escape("_(?=x[0-9A-Fa-f]{4}_)");
    if (text.contains(u"_x"))
        text.replace(escape, "_x005F_");
    for (const char16_t notXml : {u'\0', u'\xfffe', u'\xffff'})
        text.replace(QChar(notXml), QChar(QChar::ReplacementCharacter));
    return (text.size() > longest ? text.left(longest - 1) + "…" : text).toUtf8();
}

double widthOf(const Workbook::Sheet& sheet, std::size_t index)
{
    constexpr std::size_t sampledRows = 100;
    const Column& column = sheet.table->columns()[index];
    std::size_t letters = 0;
    for (const std::uint32_t row : sheet.rows.first(std::min(sampledRows, sheet.rows.size())))
        letters = std::max(letters, exactText(sheet.table->at(row, index), column.quantity).size());
    const double content = isReal(column.quantity) ? 10 : static_cast<double>(letters) * 1.25;
    return std::min(
        std::max(content, static_cast<double>(titleWithUnit(column.title.english(), column.unit()).size()) + 3) + 2,
        70.0);
}

/// libxlsxwriter does not check what it writes to its temporary files, and would pack a cut sheet as if it were whole.
bool hasRunOutOfRoom()
{
    return errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO;
}

class WorkbookFile {
public:
    WorkbookFile(ScratchFile& scratch, const QIODevice& target, Task& task)
        : m_target(target)
        , m_task(task)
    {
        QByteArray folder = QFile::encodeName(scratch.folder());
        lxw_workbook_options options{};
        options.constant_memory = LXW_TRUE;
        options.tmpdir = folder.data();
        m_book.reset(workbook_new_opt(QFile::encodeName(scratch.path()), &options));
        if (!m_book)
            throw std::bad_alloc();
        m_bold = workbook_add_format(m_book.get());
        format_set_bold(m_bold);
        m_header = workbook_add_format(m_book.get());
        format_set_bold(m_header);
        format_set_bottom(m_header, LXW_BORDER_THIN);
        format_set_bg_color(m_header, 0xe9ecf0);
        m_grouped = numberFormat("#,##0");
        m_plain = numberFormat("0");
        m_percent = numberFormat("0.00");
    }

    Status write(const Workbook& workbook)
    {
        OPLENS_LET(cover, workbook.cover.empty() ? nullptr : addSheet(Tr::tr("Report")));
        QStringList names;
        for (const Workbook::Sheet& table : workbook.tables) {
            auto rest = table.rows;
            do {
                const std::size_t count = std::min(rest.size(), workbook.rowsPerSheet);
                OPLENS_LET(sheet, addSheet(table.name));
                OPLENS_TRY(fillTable(sheet, {table.name, table.table, rest.first(count)}));
                if (rest.size() == table.rows.size())
                    names << sheet->name;
                rest = rest.subspan(count);
            } while (!rest.empty());
        }
        if (cover)
            OPLENS_TRY(fillCover(cover, workbook.cover, names));
        return check(workbook_close(m_book.release()));
    }

private:
    Status fillCover(lxw_worksheet* sheet, const std::vector<Workbook::Line>& lines, const QStringList& sheetNames)
    {
        constexpr int rowPixels = 20;
        worksheet_gridlines(sheet, LXW_HIDE_ALL_GRIDLINES);
        worksheet_set_column(sheet, 0, 2, 32, nullptr);
        lxw_row_t row = 0;
        for (const Workbook::Line& line : lines) {
            if (line.link)
                worksheet_write_url(
                    sheet, row, 0,
                    QString("internal:'%1'!A1").arg(sheetNames[static_cast<qsizetype>(*line.link)]).toUtf8(), nullptr);
            lxw_format* format = line.link      ? workbook_get_default_url_format(m_book.get())
                               : line.isHeading ? m_bold
                                                : nullptr;
            for (lxw_col_t column = 0; const QString& cell : line.cells)
                worksheet_write_string(sheet, row, column++, cellText(cell), std::exchange(format, nullptr));
            lxw_image_options sharp{};
            sharp.x_scale = sharp.y_scale = 0.5;
            if (!line.png.isEmpty())
                OPLENS_TRY(check(worksheet_insert_image_buffer_opt(
                    sheet, row, 0, reinterpret_cast<const unsigned char*>(line.png.data()), line.png.size(), &sharp)));
            row += 1 + line.pngHeight / rowPixels;
        }
        return check(LXW_NO_ERROR);
    }

    Status fillTable(lxw_worksheet* sheet, const Workbook::Sheet& content)
    {
        const std::vector<Column>& columns = content.table->columns();
        const auto last = static_cast<lxw_col_t>(columns.size() - 1);
        for (lxw_col_t column = 0; column <= last; ++column) {
            worksheet_set_column(sheet, column, column, widthOf(content, column), nullptr);
            worksheet_write_string(sheet, 0, column,
                                   cellText(titleWithUnit(columns[column].title.english(), columns[column].unit())),
                                   m_header);
        }
        worksheet_freeze_panes(sheet, 1, 0);
        worksheet_autofilter(sheet, 0, 0, static_cast<lxw_row_t>(content.rows.size()), last);
        for (lxw_row_t row = 1; const std::uint32_t source : content.rows) {
            for (lxw_col_t column = 0; column <= last; ++column)
                OPLENS_TRY(
                    check(writeCell(sheet, row, column, content.table->at(source, column), columns[column].quantity)));
            ++row;
            m_task.advance(1);
            OPLENS_TRY(m_task.check());
        }
        return {};
    }

    /// The library closes a sheet's temporary file only when it packs the workbook.
    static void discard(lxw_workbook* book)
    {
        lxw_worksheet* sheet = nullptr;
        LXW_FOREACH_WORKSHEET(sheet, book)
        {
            if (sheet->optimize_tmpfile)
                std::fclose(std::exchange(sheet->optimize_tmpfile, nullptr));
        }
        lxw_workbook_free(book);
    }

    lxw_format* numberFormat(const char* pattern)
    {
        lxw_format* format = workbook_add_format(m_book.get());
        format_set_num_format(format, pattern);
        return format;
    }

    Result<lxw_worksheet*> addSheet(QString name)
    {
        constexpr int longestStem = 25; // Of 31 characters, with room for a number.
        static const QRegularExpression forbidden(R"([\[\]:*?/\\'\p{Cc}])");
        name = name.replace(forbidden, " ").left(longestStem).trimmed();
        const int use = ++m_uses[name.toLower()];
        const QString numbered = use == 1 && !name.isEmpty() ? name : QString("%1 (%2)").arg(name).arg(use);
        lxw_worksheet* sheet = workbook_add_worksheet(m_book.get(), numbered.toUtf8());
        OPLENS_TRY(check(sheet ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE));
        return sheet;
    }

    lxw_error writeCell(lxw_worksheet* sheet, lxw_row_t row, lxw_col_t column, const Value& value,
                        Quantity quantity) const
    {
        constexpr std::int64_t largestExact = 999'999'999'999'999; // A spreadsheet keeps 15 digits.
        if (value.isNull())
            return LXW_NO_ERROR;
        if (quantity == Quantity::Flag)
            return worksheet_write_boolean(sheet, row, column, value.isTrue(), nullptr);
        if (isText(quantity) || std::abs(value.integer().value_or(0)) > largestExact)
            return worksheet_write_string(sheet, row, column, cellText(toQString(exactText(value, quantity))), nullptr);
        lxw_format* format = quantity == Quantity::Percent                               ? m_percent
                           : isReal(quantity)                                            ? nullptr
                           : quantity == Quantity::Id || quantity == Quantity::Timestamp ? m_plain
                                                                                         : m_grouped;
        return worksheet_write_number(sheet, row, column, *value.real(), format);
    }

    Status check(lxw_error error) const
    {
        if (hasRunOutOfRoom())
            return cannotWrite(m_target, qt_error_string(errno));
        return error == LXW_NO_ERROR ? Status() : cannotWrite(m_target, lxw_strerror(error));
    }

    const QIODevice& m_target;
    Task& m_task;
    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> m_book{nullptr, discard};
    QMap<QString, int> m_uses; ///< Of each sheet name.
    lxw_format* m_bold;
    lxw_format* m_header;
    lxw_format* m_grouped;
    lxw_format* m_plain;
    lxw_format* m_percent;
};

} // namespace

Status writeWorkbook(QIODevice& device, const Workbook& workbook, Task& task)
{
    // The library prints numbers with printf, which would give them the user's decimal comma.
    const locale_t before = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
    const QScopeGuard restore([before] { freelocale(uselocale(before)); });
    for (const Workbook::Sheet& sheet : workbook.tables)
        task.expect(std::ssize(sheet.rows));

    return ScratchFile::writeTo(device, task, [&](ScratchFile& scratch) -> Status {
        errno = 0;
        return WorkbookFile(scratch, device, task).write(workbook);
    });
}

} // namespace oplens
