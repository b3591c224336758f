#include "ui/export/picture.h"
#include "ui/export/report.h"
#include "ui/export/typesetter.h"

#include <QLocale>
#include <QPageSize>

namespace oplens {
namespace {

/// Fills pages from the top. Sizes are pixels of a page that is later scaled to the paper.
class Pagination {
public:
    Pagination(const Report& report, QSizeF paper)
        : m_report(report)
        , m_width(chartRoomIn(ReportFormat::Pdf).width())
        , m_pageSize(m_width + 2 * margin, qRound((m_width + 2 * margin) * paper.height() / paper.width()))
        , m_setter(m_width, themeColors(false))
        , m_bodies{m_setter.blank()}
    {
    }

    Result<std::vector<Drawing>> pages(Task& task)
    {
        addOpening();
        // The contents need the page numbers, so they only get their room for now.
        const std::vector<Report::Chapter>& chapters = m_report.chapters;
        add(contents(std::vector<std::size_t>(chapters.size()), false), partGap);
        const std::size_t contentsPage = m_bodies.size() - 1;
        const int contentsEnd = m_bodies.back().size.height();

        std::vector<std::size_t> firstPages;
        for (const Report::Chapter& chapter : chapters) {
            OPLENS_TRY(task.check());
            firstPages.push_back(addChapter(chapter));
        }
        const Drawing list = contents(firstPages, true);
        m_bodies[contentsPage].place(list, QPointF(0, contentsEnd - list.size.height()));

        std::vector<Part> omissions;
        for (const auto& [title, reason] : m_report.omissions)
            omissions.push_back({title, {reason}});
        addChapter({Tr::tr("Left out"), {}, omissions, {}});
        return framedPages();
    }

private:
    static constexpr int margin = 56;
    static constexpr int footerHeight = 24;
    static constexpr int partGap = 18;
    static constexpr int leadGap = 6;

    int room() const { return m_pageSize.height() - 2 * margin - footerHeight; }
    bool fits(int height) const { return m_bodies.back().size.height() + height <= room(); }

    void startPage(Drawing body)
    {
        if (!m_runningChapter.isEmpty())
            m_runningHeads[m_bodies.size()] = Tr::tr("%1, continued").arg(m_runningChapter);
        m_bodies.push_back(std::move(body));
    }

    /// Whole, on this page or the next. What is taller than a page shrinks.
    void add(const Drawing& block, int gap = 0)
    {
        if (!fits(gap + block.size.height()) && m_bodies.back().size.height() > 0)
            startPage(m_setter.blank());
        Drawing fitted = m_setter.blank(std::min(block.size.height(), room()));
        fitted.place(block, {}, std::min(1.0, static_cast<double>(room()) / std::max(block.size.height(), 1)));
        m_bodies.back().append(fitted, m_bodies.back().size.height() > 0 ? gap : 0);
    }

    /// A chart that nearly fits below `above` more pixels shrinks a little, so that it leaves no large gap behind.
    Drawing shrunkToFit(const Drawing& chart, int above) const
    {
        constexpr double smallestScale = 0.85;
        const int left = room() - m_bodies.back().size.height() - above;
        const double scale = static_cast<double>(left) / std::max(chart.size.height(), 1);
        if (scale >= 1 || scale < smallestScale)
            return chart;
        Drawing shrunk = m_setter.blank(left);
        shrunk.place(chart, {}, scale);
        return shrunk;
    }

    void addOpening()
    {
        add(m_setter.text(m_report.title(), Typesetter::Title));
        add(m_setter.text(m_report.subtitle(), Typesetter::Muted));
        for (const Part& part : m_report.summary)
            addPart(part, {}, m_setter.blank(), partGap);
        add(m_setter.introduction({Tr::tr("Import warnings"), {m_report.aboutWarnings()}}), partGap);
        for (const Warning& warning : m_report.warnings.all())
            add(m_setter.text(warning.message(), Typesetter::Problem), 4);
    }

    Drawing contents(const std::vector<std::size_t>& pages, bool isFilled) const
    {
        FactList::Facts entries;
        for (std::size_t index = 0; index < pages.size(); ++index)
            entries.emplace_back(Tr::tr("Page %1").arg(pages[index] + 1), m_report.chapters[index].title);
        Drawing all = m_setter.introduction({Tr::tr("Contents"), {m_report.aboutRows()}});
        for (const Drawing& line : m_setter.facts(entries))
            all.append(line);
        return isFilled ? all : m_setter.blank(all.size.height());
    }

    /// Returns the page that it starts on.
    std::size_t addChapter(const Report::Chapter& chapter)
    {
        std::optional<std::size_t> firstPage;
        for (const Part& part : chapter.parts) {
            Drawing lead = m_setter.blank();
            if (!firstPage) {
                lead.append(m_setter.text(chapter.title, Typesetter::Chapter));
                lead.append(m_setter.rule(), 2);
                lead.append(m_setter.blank(10));
            }
            const std::size_t page = addPart(part, chapter, lead, firstPage ? partGap : 2 * partGap - 6);
            firstPage = firstPage.value_or(page);
        }
        m_runningChapter.clear();
        return firstPage.value_or(m_bodies.size() - 1);
    }

    /// `lead` and the part's own headings stay with its first lines, and its last lines with each other.
    std::size_t addPart(const Part& part, const Report::Chapter& chapter, Drawing lead, int gap)
    {
        constexpr std::size_t linesKeptTogether = 4;
        std::vector<Drawing> lines;
        const auto* shown = part.as<ShownTable>();
        if (shown) {
            const TableText table(*shown, m_report.mostRows);
            lines = m_setter.table(table);
            if (!table.limitNote().isEmpty())
                lines.back().append(m_setter.text(table.limitNote(), Typesetter::Muted), 4);
        } else if (const auto* drawing = part.as<Drawing>()) {
            lines = {*drawing};
        } else if (const auto* figures = part.as<Part::Figures>()) {
            lines = {m_setter.figures(*figures)};
        } else if (const auto* facts = part.as<FactList::Facts>()) {
            lines = m_setter.facts(*facts);
        }

        lead.append(m_setter.introduction(part));
        if (part.as<Drawing>())
            lines = {shrunkToFit(lines.front(), gap + lead.size.height() + leadGap)};
        const std::size_t kept = lines.size() < 2 * linesKeptTogether ? lines.size() : linesKeptTogether;
        for (std::size_t index = 0; index < kept; ++index)
            lead.append(lines[index], index == 0 ? leadGap : 0);
        add(lead, gap);
        m_runningChapter = chapter.title;
        const std::size_t page = m_bodies.size() - 1;
        for (std::size_t joined = 1; lines.size() > kept && joined < linesKeptTogether; ++joined) {
            lines[lines.size() - 2].append(lines.back());
            lines.pop_back();
        }
        for (const Drawing& line : std::span(lines).subspan(kept)) {
            if (shown && !fits(line.size.height()))
                startPage(lines.front()); // The header again.
            add(line);
        }
        return page;
    }

    std::vector<Drawing> framedPages()
    {
        std::vector<Drawing> pages;
        for (Drawing& body : m_bodies) {
            Drawing& page = pages.emplace_back(Drawing{m_pageSize});
            page.place(std::exchange(body, {}), {margin, margin});
            page.place(m_setter.line(m_runningHeads[pages.size() - 1], {}, Typesetter::Muted),
                       {margin, margin - footerHeight - leadGap});
            page.place(m_setter.line(m_report.profile->run().name + " · " + m_report.scope,
                                     Tr::tr("Page %1 of %2").arg(pages.size()).arg(m_bodies.size()), Typesetter::Muted),
                       QPointF(margin, m_pageSize.height() - margin));
        }
        return pages;
    }

    const Report& m_report;
    int m_width;
    QSize m_pageSize;
    Typesetter m_setter;
    std::vector<Drawing> m_bodies;
    QString m_runningChapter;
    std::map<std::size_t, QString> m_runningHeads; ///< By page.
};

} // namespace

Status writePdfReport(const Report& report, QIODevice& device, Task& task)
{
    const bool usesLetter = QLocale::system().measurementSystem() == QLocale::ImperialUSSystem;
    const QSizeF paper = QPageSize::sizePoints(usesLetter ? QPageSize::Letter : QPageSize::A4);
    OPLENS_LET(pages, Pagination(report, paper).pages(task));
    return writePdf(pages, paper, report.title(), device, task);
}

} // namespace oplens
