#include "core/base/units.h"
#include "core/export/textsink.h"
#include "ui/export/report.h"
#include "ui/export/svg.h"
#include "ui/export/typesetter.h"

#include <QFile>

namespace oplens {
namespace {

constexpr qsizetype longestWholeText = 40;
constexpr qsizetype mostSpacesInPath = 4;

QString htmlElement(const QString& tag, const QString& text, const QString& attributes = {})
{
    return '<' + tag + attributes + '>' + markupText(text) + "</" + tag + '>';
}

QString htmlNote(const QString& text)
{
    return htmlElement("p", text, R"( class="muted")");
}

/// Paths differ at their ends, so where one is too long it loses its start.
bool isLongPath(const QString& text)
{
    return text.size() > longestWholeText && text.contains('/') && text.count(' ') < mostSpacesInPath;
}

QString htmlPath(const QString& text, const QString& attributes = {})
{
    return R"(<div class="path" title=")" + markupText(text) + '"' + attributes + '>' + htmlElement("bdi", text)
         + "</div>";
}

QString htmlFigures(const Part::Figures& figures)
{
    QString html = R"(<div class="tiles">)";
    for (const Tile::Figure& figure : figures)
        html += "<div>" + htmlElement("span", figure.title) + htmlElement("strong", figure.value)
              + (isLongPath(figure.detail) ? htmlPath(figure.detail) : htmlElement("span", figure.detail)) + "</div>";
    return html + "</div>\n";
}

QString htmlFacts(const FactList::Facts& facts, const QString& kind)
{
    QString html = "<dl class=\"" + kind + "\">";
    for (const auto& [title, value] : facts)
        html += "<div>" + htmlElement("dt", title) + htmlElement("dd", value) + "</div>";
    return html + "</dl>\n";
}

/// Hovering shows the exact figure, or all of a long name.
QString htmlCell(const TableText& table, std::size_t row, std::size_t index)
{
    const Column& column = table.column(index);
    const Value value = table.value(row, index);
    const QString text = table.text(row, index);
    if (isText(column.quantity)) {
        const int depth = table.depth(row, index);
        const QString indent = depth > 0 ? QString(R"( style="padding-left:%1em")").arg(depth) : QString();
        const QString hover = text.size() > longestWholeText ? " title=\"" + markupText(text) + '"' : QString();
        return R"(<td class="text">)"
             + (isLongPath(text) ? htmlPath(text, indent) : htmlElement("div", text, hover + indent)) + "</td>";
    }
    if (value.isNull())
        return htmlElement("td", text);
    const QString exact = (toQString(exactText(value, column.quantity)) + ' ' + column.unit()).trimmed();
    const QString bar = column.quantity == Quantity::Percent
                          ? QString(R"(<span class="share"><span style="width:%1%"></span></span>)")
                                .arg(std::clamp(*value.real(), 0.0, 100.0), 0, 'f', 1)
                          : QString();
    return "<td title=\"" + markupText(exact) + "\">" + bar + htmlElement("span", text) + "</td>";
}

class HtmlWriter {
public:
    HtmlWriter(const Report& report, QIODevice& device, Task& task)
        : m_report(report)
        , m_task(task)
        , m_sink(device, task)
    {
    }

    Status write()
    {
        OPLENS_TRY(add(head() + htmlElement("h1", m_report.title()) + htmlNote(m_report.subtitle())));
        for (const Part& part : m_report.summary)
            OPLENS_TRY(addPart(part, m_report.title()));
        OPLENS_TRY(add(warningsAndContents()));
        m_task.expect(std::ssize(m_report.chapters));
        for (int number = 1; const Report::Chapter& chapter : m_report.chapters) {
            OPLENS_TRY(add(QString(R"(<section id="chapter%1">)").arg(number++) + htmlElement("h2", chapter.title)));
            for (const Part& part : chapter.parts)
                OPLENS_TRY(addPart(part, chapter.title));
            OPLENS_TRY(add("</section>\n"));
            m_task.advance(1);
        }
        if (!m_report.omissions.isEmpty())
            OPLENS_TRY(add("<section>" + htmlElement("h2", Tr::tr("Left out")) + R"(<div class="card">)"
                           + htmlFacts(m_report.omissions, "reasons") + "</div></section>"));
        OPLENS_TRY(add("</main></body></html>\n"));
        return m_sink.finish();
    }

private:
    Status add(const QString& html)
    {
        m_sink.text() += html.toStdString();
        return m_sink.flushIfFull();
    }

    QString head() const
    {
        QFile style(":/report.css");
        static_cast<void>(style.open(QIODevice::ReadOnly)); // It is compiled in.
        // The policy forbids scripts and any request, whatever a name in the profile might hold.
        return "<!DOCTYPE html>\n<html lang=\"" + Tr::tr("en", "The code of the language that this translation is in")
             + R"("><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">)"
               R"(<meta http-equiv="Content-Security-Policy" )"
               R"(content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">)"
             + htmlElement("title", m_report.title()) + "<style>\n" + style.readAll() + "</style></head>\n<body><main>";
    }

    QString warningsAndContents() const
    {
        QString html = QString(R"(<div class="card%1">)").arg(m_report.warnings.all().empty() ? "" : " problem")
                     + htmlElement("h3", Tr::tr("Import warnings")) + htmlNote(m_report.aboutWarnings());
        for (const Warning& warning : m_report.warnings.all())
            html += htmlElement("p", warning.message());
        html += "</div>\n<nav>";
        for (int number = 1; const Report::Chapter& chapter : m_report.chapters)
            html += htmlElement("a", chapter.title, QString(R"( href="#chapter%1")").arg(number++));
        return html + "</nav>" + htmlNote(m_report.aboutRows()) + '\n';
    }

    Status addPart(const Part& part, const QString& chapter)
    {
        QString html = part.title.isEmpty() ? QString() : htmlElement("h3", part.title);
        for (const QString& sentence : part.sentences)
            html += part.isOnlyText() ? htmlElement("p", sentence, R"( class="prose")") : htmlNote(sentence);
        if (const auto* figures = part.as<Part::Figures>())
            return add(html + htmlFigures(*figures));
        if (const auto* facts = part.as<FactList::Facts>())
            html += htmlFacts(*facts, "facts");
        else if (const auto* drawing = part.as<Drawing>())
            html += svgOf(*drawing, part.title.isEmpty() ? chapter : part.title, QString("chart%1-").arg(++m_charts));
        OPLENS_TRY(add(R"(<div class="card">)" + html));
        if (const auto* shown = part.as<ShownTable>())
            OPLENS_TRY(addTable({*shown, m_report.mostRows}));
        return add("</div>\n");
    }

    Status addTable(const TableText& table)
    {
        QString html = R"(<div class="scroll"><table><thead><tr>)";
        for (std::size_t index = 0; index < table.columnCount(); ++index) {
            const Column& column = table.column(index);
            html += htmlElement("th", column.title,
                                (column.help.isEmpty() ? QString() : " title=\"" + markupText(column.help) + '"')
                                    + (isText(column.quantity) ? R"( class="text")" : ""));
        }
        OPLENS_TRY(add(html + "</tr></thead><tbody>\n"));
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            html = "<tr>";
            for (std::size_t index = 0; index < table.columnCount(); ++index)
                html += htmlCell(table, row, index);
            OPLENS_TRY(add(html + "</tr>\n"));
        }
        return add("</tbody></table></div>" + (table.limitNote().isEmpty() ? QString() : htmlNote(table.limitNote())));
    }

    const Report& m_report;
    Task& m_task;
    TextSink m_sink;
    int m_charts = 0;
};

} // namespace

Status writeHtmlReport(const Report& report, QIODevice& device, Task& task)
{
    return HtmlWriter(report, device, task).write();
}

} // namespace oplens
