#include "core/analysis/compare/comment.h"

#include "core/analysis/tables/changes.h"
#include "core/base/units.h"
#include "core/export/tablewriter.h"

#include <QBuffer>

namespace oplens::compare {
namespace {

/// Inside a code span, a name is neither markup nor a mention of someone.
QString asCode(const QString& text)
{
    constexpr qsizetype widest = 120;
    const QString line = printable(text).replace('`', '\'');
    if (line.trimmed().isEmpty())
        return "–";
    return '`' + (line.size() <= widest ? line : line.left(widest - 1) + "…") + '`';
}

/// Sentences may quote the name of a network or a range.
QString withoutMarkup(const QString& sentence)
{
    return toQString(markdownText(sentence.toStdString()));
}

QString changeInWords(const TableRow& row)
{
    const auto& of = tables::changes;
    const QString name = asCode(row.shown(of.name));
    const std::string_view verdict = row[of.verdict].text();
    if (verdict == nameOf(Verdict::New))
        return Tr::tr("%1 is **new**, with %2").arg(name, row.shown(of.changed));
    if (verdict == nameOf(Verdict::Gone))
        return Tr::tr("%1 is **gone**, with %2").arg(name, row.shown(of.base));
    const QString amount = formatDuration(std::abs(row.integer(of.delta)));
    QString words = (verdict == nameOf(Verdict::Slower) ? Tr::tr("%1 is **%2 slower**: %3 → %4")
                                                        : Tr::tr("%1 is **%2 faster**: %3 → %4"))
                        .arg(name, amount, row.shown(of.base), row.shown(of.changed));
    if (row[of.baseCount].real() != row[of.newCount].real())
        words += Tr::tr(", with %1 → %2 calls").arg(row.shown(of.baseCount), row.shown(of.newCount));
    return words;
}

QString listOf(const QString& title, QStringList items)
{
    constexpr qsizetype mostItems = 10;
    if (items.isEmpty())
        return {};
    if (const qsizetype more = items.size() - mostItems; more > 0)
        items = items.first(mostItems) << Tr::tr("and %1 more").arg(more);
    return title + "\n\n- " + items.join("\n- ") + "\n\n";
}

QStringList realChanges(const Table& table)
{
    QStringList items;
    for (const TableRow& row : table.rows()) {
        if (const Value verdict = row[tables::changes.verdict];
            !verdict.isNull() && verdict.text() != nameOf(Verdict::Noise))
            items << changeInWords(row);
    }
    return items;
}

QString summaryOf(const Comparison& comparison, const CommentHeading& heading)
{
    const StepComparison& steps = comparison.steps;
    QString text = "**" + withoutMarkup(steps.headline()) + "** " + heading.gate;
    text = text.trimmed() + "\n\n";
    for (const QString& detail : steps.details())
        text += withoutMarkup(detail) + "\n\n";
    text += Tr::tr("From %1 to %2.").arg(asCode(heading.baseName), asCode(heading.newName));
    if (const StepChange& step = steps.typical(); !steps.areWhole)
        text +=
            ' '
            + Tr::tr("Steps compared: %1 and %2. Times are for one step.").arg(step.base.count).arg(step.changed.count);
    for (const QString& note : comparison.notes)
        text += ' ' + withoutMarkup(note);
    text += "\n\n";

    const QStringList changes = realChanges(*comparison.changes);
    QStringList onDevice = comparison.deviceChanges ? realChanges(*comparison.deviceChanges) : QStringList();
    if (onDevice == changes)
        onDevice.clear();
    text += listOf(Tr::tr("Largest changes:"), changes) + listOf(Tr::tr("Largest changes in device time:"), onDevice);
    if (changes.isEmpty() && onDevice.isEmpty() && !steps.isBarred(Obstacle::Everything))
        text += Tr::tr("No part changed by more than the noise.") + "\n\n";

    QStringList settings;
    for (const auto& of = tables::settingChanges; const TableRow& row : comparison.settings->rows())
        settings << QString("%1: %2 → %3")
                        .arg(asCode(row.shown(of.name)), asCode(row.shown(of.base)), asCode(row.shown(of.changed)));
    QStringList warnings;
    for (const Warning& warning : comparison.warnings.all())
        warnings << warning.title();
    return text + listOf(Tr::tr("The runs also differ in:"), settings)
         + listOf(Tr::tr("Problems in the profiles:"), warnings);
}

} // namespace

Status writeComment(QIODevice& device, const Comparison& comparison, const Answer& answer,
                    const CommentHeading& heading, Task& task)
{
    constexpr qsizetype mostBytes = 60'000; // GitHub takes 65,536 characters.
    const QByteArray summary = summaryOf(comparison, heading).toUtf8();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    OPLENS_TRY(writeTable(buffer, TableFormat::Markdown, "diff", answer, task));
    QByteArray table = buffer.data();
    if (table.size() > mostBytes - summary.size())
        table.truncate(table.lastIndexOf('\n', mostBytes - summary.size()) + 1);
    const QString title =
        Tr::tr("Exact values: %1 of %2 rows").arg(table.count('\n') - 2).arg(answer.selection.matchCount);
    return writeAll(device,
                    summary + "<details><summary>" + title.toUtf8() + "</summary>\n\n" + table + "\n</details>\n");
}

} // namespace oplens::compare
