#include "app/diffcommand.h"

#include "app/memorydiff.h"
#include "core/analysis/compare/comment.h"
#include "core/analysis/tables/columns.h"
#include "core/base/atomicfile.h"
#include "core/base/sentences.h"
#include "core/export/replaceable.h"

#include <QFileInfo>

namespace oplens {
namespace {

Result<std::optional<double>> allowedPercent(const QString& typed)
{
    if (typed.isNull())
        return std::nullopt;
    const auto percent = parseReal((typed.endsWith('%') ? typed.chopped(1) : typed).trimmed().toStdString());
    if (!percent || *percent < 0)
        return fail(ErrorCode::WrongCall,
                    Tr::tr("--fail-above takes a percentage of 0 or more, such as 2.5, not \"%1\".").arg(typed));
    return percent;
}

Result<compare::Side> openSide(Services& services, const QString& path, const TableOptions& options, Task& task)
{
    OPLENS_LET(steps, options.stepRange());
    OPLENS_LET(profile, openProfile(services, path, task));
    OPLENS_LET(ranks, options.ranksOf(*profile));
    return compare::Side{profile, {ranks, steps, {}, {}}, services.settingsOf(profile->run())};
}

void reportSummary(const compare::Comparison& comparison, const QString& gate, const Query& query)
{
    report(sentencesOf({comparison.steps.headline(), gate}));
    for (const QString& detail : comparison.steps.details())
        report(detail);
    for (const QString& note : comparison.notes)
        report(Tr::tr("note: %1").arg(note));
    if (comparison.deviceChanges && query.table.isEmpty() && comparison.isOfHost)
        report(Tr::tr("note: These are times on the host. --table device compares the work that they launch."));
    QStringList differing;
    for (std::size_t row = 0; row < comparison.settings->rowCount(); ++row)
        differing << (*comparison.settings)[row].shown(columns::name);
    if (!differing.isEmpty() && query.table != "settings")
        report(Tr::tr("note: The runs differ in: %1. See --table settings.").arg(differing.join(", ")));
}

Status printComment(const compare::Comparison& comparison, const Answer& answer, const compare::CommentHeading& heading,
                    const QString& output, Task& task)
{
    reportWarnings(answer.warnings);
    const auto write = [&](QIODevice& device) {
        return compare::writeComment(device, comparison, answer, heading, task);
    };
    return output.isEmpty() ? writeToStandardOutput(write) : writeAtomically(output, write);
}

} // namespace

Status runDiff(Services& services, const DiffCall& call, const TableOptions& options)
{
    // A typing mistake should not cost the time of a load.
    OPLENS_LET(allowed, allowedPercent(call.failAbove));
    OPLENS_LET(query, options.query());
    if (!compare::MemoryComparison::understands(query))
        OPLENS_TRY(compare::Comparison::check(query));

    Task task;
    OPLENS_LET(base, openSide(services, call.base, options, task));
    OPLENS_LET(changed, openSide(services, call.changed, options, task));
    for (const compare::Side* side : {&base, &changed})
        OPLENS_TRY(checkReplaceable(options.output, side->profile->run()));
    OPLENS_LET(isOfMemory, compare::MemoryComparison::isWanted(base, changed, query, task));
    if (isOfMemory)
        return runMemoryDiff(services, base, changed, allowed, options);
    OPLENS_LET(comparison, compare::Comparison::of(services.analysers, base, changed, query, task, allowed));
    OPLENS_LET(answer, comparison.answer(query));

    const compare::StepComparison& steps = comparison.steps;
    const QString gate = allowed ? steps.gateSentence(*allowed) : QString();
    if ((options.format.isEmpty() ? QFileInfo(options.output).suffix().toLower() : options.format) == "md") {
        OPLENS_TRY(printComment(comparison, answer, {base.profile->run().name, changed.profile->run().name, gate},
                                options.output, task));
    } else {
        OPLENS_TRY(options.print("diff", answer));
        reportSummary(comparison, gate, query);
    }
    using enum compare::StepComparison::Gate;
    const auto outcome = allowed ? steps.gate(*allowed) : Passed;
    if (outcome == Failed)
        return fail(ErrorCode::Regression, sentencesOf({Tr::tr("Regression."), steps.headline(), gate}));
    if (outcome == Incomparable) {
        QStringList reasons;
        std::ranges::transform(steps.obstacles, std::back_inserter(reasons), &compare::Obstacle::sentence);
        return fail(ErrorCode::MissingData,
                    Tr::tr("--fail-above cannot judge %1 against %2. %3")
                        .arg(call.changed, call.base, reasons.isEmpty() ? steps.headline() : sentencesOf(reasons)));
    }
    return {};
}

} // namespace oplens
