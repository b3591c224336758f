#include "ui/export/markdown.h"

#include "core/base/escaping.h"
#include "core/export/textsink.h"
#include "ui/export/report.h"

namespace oplens {
namespace {

QString inMarkdown(const QString& text)
{
    return QString::fromStdString(markdownText(text.toStdString()));
}

QString markdownBlock(const QString& text, const QString& mark = {})
{
    return text.isEmpty() ? QString() : mark + inMarkdown(text) + "\n\n";
}

/// A chart has no place in it, but its sentences do.
QString markdownOfPart(const Part& part, std::size_t mostRows)
{
    QString text;
    for (const QString& sentence : part.sentences)
        text += markdownBlock(sentence);
    QStringList items;
    if (const auto* figures = part.as<Part::Figures>()) {
        for (const auto& [title, value, detail] : *figures)
            items << QString("- %1: **%2** (%3)").arg(inMarkdown(title), inMarkdown(value), inMarkdown(detail));
    } else if (const auto* facts = part.as<FactList::Facts>()) {
        for (const auto& [title, value] : *facts)
            items << QString("- %1: %2").arg(inMarkdown(title), inMarkdown(value));
    } else if (const auto* shown = part.as<ShownTable>()) {
        text += markdownOf({*shown, mostRows}) + '\n';
    }
    text += items.isEmpty() ? QString() : items.join('\n') + "\n\n";
    return text.isEmpty() ? text : markdownBlock(part.title, "### ") + text;
}

} // namespace

QString markdownOf(const TableText& table)
{
    static constexpr std::size_t mostColumns = 6;
    constexpr qsizetype longestCell = 80;
    const auto line = [&table](auto cell) {
        QString text = "|";
        for (std::size_t index = 0; index < std::min(table.columnCount(), mostColumns); ++index)
            text += ' ' + cell(index) + " |";
        return text + '\n';
    };
    QString text =
        line([&](std::size_t index) { return inMarkdown(table.column(index).title); })
        + line([&](std::size_t index) { return QString(isText(table.column(index).quantity) ? "---" : "---:"); });
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        text += line([&](std::size_t index) {
            const QString cell = table.text(row, index);
            return QString("· ").repeated(table.depth(row, index))
                 + inMarkdown(cell.size() > longestCell ? cell.left(longestCell) + "…" : cell);
        });
    }
    return table.limitNote().isEmpty() ? text : text + '\n' + inMarkdown(table.limitNote()) + '\n';
}

Status writeMarkdownReport(const Report& report, QIODevice& device, Task& task)
{
    TextSink sink(device, task);
    const auto add = [&sink](const QString& text) { sink.text() += text.toStdString(); };
    add(markdownBlock(report.title(), "# ") + markdownBlock(report.subtitle()));
    for (const Part& part : report.summary)
        add(markdownOfPart(part, report.mostRows));
    for (const Warning& warning : report.warnings.all())
        add(markdownBlock(warning.message(), "> "));
    for (const Report::Chapter& chapter : report.chapters) {
        add(markdownBlock(chapter.title, "## "));
        for (const Part& part : chapter.parts)
            add(markdownOfPart(part, report.mostRows));
        OPLENS_TRY(sink.flushIfFull());
    }
    return sink.finish();
}

} // namespace oplens
