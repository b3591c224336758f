#include "app/diffcommand.h"

#include "core/base/atomicfile.h"
#include "core/base/units.h"
#include "core/compare/comment.h"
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

void reportSummary(const compare::Comparison& comparison, const Query& query)
{
    report(comparison.step.sentence());
    for (const QString& note : comparison.notes)
        report(Tr::tr("note: %1").arg(note));
    if (comparison.deviceChanges && query.table.isEmpty() && comparison.isOfHost)
        report(Tr::tr("note: These are times on the host. --table device compares the work that they launch."));
    QStringList differing;
    for (std::size_t row = 0; row < comparison.settings->rowCount(); ++row)
        differing << toQString(comparison.settings->at(row, u"name").text());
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
    OPLENS_TRY(compare::Comparison::check(query));

    Task task;
    OPLENS_LET(base, openSide(services, call.base, options, task));
    OPLENS_LET(changed, openSide(services, call.changed, options, task));
    for (const compare::Side* side : {&base, &changed})
        OPLENS_TRY(checkReplaceable(options.output, side->profile->run()));
    OPLENS_LET(comparison, compare::Comparison::of(services.analysers, base, changed, query, task));
    OPLENS_LET(answer, comparison.answer(query));

    const auto grown = comparison.step.percent();
    if (allowed && !grown)
        return fail(ErrorCode::MissingData,
                    Tr::tr("%1 has neither steps nor timed events, so --fail-above has nothing to judge.")
                        .arg(comparison.step.base > 0 ? call.changed : call.base));
    const bool fails = allowed && *grown > *allowed;
    QString gate;
    if (allowed)
        gate = (fails ? Tr::tr("That is above the limit of %1 %.") : Tr::tr("That is within the limit of %1 %."))
                   .arg(*allowed);

    if ((options.format.isEmpty() ? QFileInfo(options.output).suffix().toLower() : options.format) == "md") {
        OPLENS_TRY(printComment(comparison, answer, {base.profile->run().name, changed.profile->run().name, gate},
                                options.output, task));
    } else {
        OPLENS_TRY(options.print("diff", answer));
        reportSummary(comparison, query);
    }
    if (fails)
        return fail(ErrorCode::Regression,
                    Tr::tr("Regression: the time grew by %1. %2").arg(formatPercent(*grown), gate));
    return {};
}

} // namespace oplens
