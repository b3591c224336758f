#include "core/export/workbook.h"
#include "ui/export/picture.h"
#include "ui/export/report.h"
#include "ui/export/typesetter.h"

#include <QBuffer>

#include <deque>

namespace oplens {
namespace {

/// The first sheet reads like the other reports, and each table has a sheet of its own.
class ReportSheets {
public:
    explicit ReportSheets(const Report& report)
        : m_report(report)
    {
        m_book.cover = {{{report.title()}, true}, {{report.subtitle()}}, {}};
    }

    Result<Workbook> fill(const AnalyserFactory& analysers, Task& task)
    {
        for (const Part& part : m_report.summary)
            OPLENS_TRY(addPart(part, {}));
        addHeading(Tr::tr("Import warnings"));
        addLine({m_report.aboutWarnings()});
        for (const Warning& warning : m_report.warnings.all())
            addLine({warning.message()});
        addLine({});
        addLine({m_report.aboutRows()});
        for (const Report::Chapter& chapter : m_report.chapters) {
            addHeading(chapter.title);
            for (const Part& part : chapter.parts)
                OPLENS_TRY(addPart(part, chapter));
            if (std::ranges::none_of(chapter.parts, &Part::as<ShownTable>))
                addAnswer(analysers.run(*m_report.profile, chapter.request, task), chapter);
            OPLENS_TRY(task.check());
        }
        if (!m_report.omissions.isEmpty())
            addHeading(Tr::tr("Left out"));
        for (const auto& [title, reason] : m_report.omissions)
            addLine({title, reason});
        return m_book;
    }

private:
    void addLine(const QStringList& cells) { m_book.cover.push_back({cells}); }
    void addHeading(const QString& text) { m_book.cover.insert(m_book.cover.end(), {{}, {{text}, true}}); }

    void addFigures(const Part::Figures& figures)
    {
        for (const Tile::Figure& figure : figures)
            addLine({figure.title, figure.value, figure.detail});
    }

    Status addPart(const Part& part, const Report::Chapter& chapter)
    {
        if (!part.title.isEmpty())
            m_book.cover.push_back({{part.title}, true});
        for (const QString& sentence : part.sentences)
            addLine({sentence});
        if (const auto* figures = part.as<Part::Figures>()) {
            addFigures(*figures);
        } else if (const auto* facts = part.as<FactList::Facts>()) {
            for (const auto& [title, value] : *facts)
                addLine({title, value});
        } else if (const auto* shown = part.as<ShownTable>()) {
            addTable(*shown, chapter);
        } else if (const auto* drawing = part.as<Drawing>()) {
            OPLENS_LET(image, Poster{{}, *drawing, 2}.image());
            const int dotsPerMetre = image.dotsPerMeterX() / 2; // The sheet halves the picture by itself.
            image.setDotsPerMeterX(dotsPerMetre);
            image.setDotsPerMeterY(dotsPerMetre);
            QBuffer png;
            constexpr int quickly = 80; // For PNG, the quality only sets the effort. The workbook is packed again.
            image.save(&png, "PNG", quickly);
            m_book.cover.push_back({.png = png.data(), .pngHeight = drawing->size.height() + 20});
        }
        return {};
    }

    void addAnswer(Result<Answer> answer, const Report::Chapter& chapter)
    {
        if (answer)
            addTable({answer->table, std::move(answer->selection.rows), {}}, chapter);
        else
            addLine({Tr::tr("It has no sheet: %1").arg(answer.error().message)});
    }

    void addTable(const ShownTable& shown, const Report::Chapter& chapter)
    {
        const TableText table(shown, m_report.mostRows);
        m_book.tables.push_back({chapter.shortTitle, shown.table, m_rows.emplace_back(table.rows())});
        m_book.cover.push_back(
            {.cells = {Tr::tr("Go to the table"), table.limitNote()}, .link = m_book.tables.size() - 1});
    }

    const Report& m_report;
    Workbook m_book;
    std::deque<std::vector<std::uint32_t>> m_rows; ///< The sheets borrow them.
};

} // namespace

Status writeWorkbookReport(const Report& report, const AnalyserFactory& analysers, QIODevice& device, Task& task)
{
    ReportSheets sheets(report);
    OPLENS_LET(book, sheets.fill(analysers, task));
    return writeWorkbook(device, book, task);
}

} // namespace oplens
