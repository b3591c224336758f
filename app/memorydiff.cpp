#include "app/memorydiff.h"

#include "core/base/atomicfile.h"
#include "core/base/sentences.h"

#include <QFileInfo>

namespace oplens {
namespace {

/// Markdown for a pull request: the verdict, and the largest changes.
Status printMemoryComment(const compare::MemoryComparison& comparison, const QString& gate, Query query,
                          const QString& output, Task& task)
{
    constexpr std::size_t rowsInAComment = 100;
    query.limit = query.limit.value_or(rowsInAComment);
    OPLENS_LET(answer, comparison.answer(query));
    reportWarnings(answer.warnings);
    const std::string words = "**" + markdownText(comparison.headline().toStdString()) + "** "
                            + markdownText(sentencesOf(QStringList(gate) + comparison.notes).toStdString());
    const auto write = [&, &rows = answer](QIODevice& device) -> Status {
        OPLENS_TRY(writeAll(device, QByteArray::fromStdString(words).trimmed() + "\n\n"));
        return writeTable(device, TableFormat::Markdown, "diff", rows, task);
    };
    return output.isEmpty() ? writeToStandardOutput(write) : writeAtomically(output, write);
}

} // namespace

Status runMemoryDiff(Services& services, const compare::Side& base, const compare::Side& changed,
                     std::optional<double> allowedPercent, const TableOptions& options)
{
    Task task;
    OPLENS_LET(query, options.query());
    OPLENS_LET(comparison, compare::MemoryComparison::of(services.analysers, base, changed, query, task));
    const QString gate = allowedPercent ? comparison.gateSentence(*allowedPercent) : QString();
    if ((options.format.isEmpty() ? QFileInfo(options.output).suffix().toLower() : options.format) == "md") {
        OPLENS_TRY(printMemoryComment(comparison, gate, query, options.output, task));
    } else {
        OPLENS_LET(answer, comparison.answer(query));
        OPLENS_TRY(options.print("diff", answer));
        report(sentencesOf({comparison.headline(), gate}));
        for (const QString& note : comparison.notes)
            report(Tr::tr("note: %1").arg(note));
    }
    using enum compare::MemoryComparison::Gate;
    const auto outcome = allowedPercent ? comparison.gate(*allowedPercent) : Passed;
    if (outcome == Incomparable)
        return fail(ErrorCode::MissingData,
                    Tr::tr("--fail-above cannot judge %1 against %2. %3")
                        .arg(changed.profile->run().location, base.profile->run().location, gate));
    return outcome == Failed
             ? fail(ErrorCode::Regression, sentencesOf({Tr::tr("Regression."), comparison.headline(), gate}))
             : Status();
}

} // namespace oplens
