#include "core/analysis/digest/digester.h"

#include "core/analysis/digest/digestfile.h"
#include "core/analysis/digest/digestheader.h"
#include "core/analysis/time/account.h"
#include "core/base/atomicfile.h"

namespace oplens::digest {
namespace {

/// Returns the warnings that the analyser raised itself.
Result<Warnings> addTables(const AnalyserFactory& analysers, const AnalyserType& type, const Profile& profile,
                           const Settings& settings, DigestBuilder& builder, Task& task)
{
    Warnings raised;
    for (const DeclaredTable& declared : type.declared) {
        if (declared.keeping != TableName::InDigests)
            continue;
        for (const QString& grouping : type.groupings.isEmpty() ? QStringList(QString()) : type.groupings) {
            const auto answer =
                analysers.run(profile, Request::of(declared, {.groupBy = grouping, .limit = 0}, {}, settings), task);
            if (!answer && answer.error().code != ErrorCode::MissingData)
                return fail(answer.error());
            builder.add(type.name, grouping, declared.table, answer.map(&Answer::table));
            if (answer && raised.all().empty())
                raised = answer->warnings;
        }
    }
    raised.removeIf([](const Warning& warning) { return warning.kind != WarningKind::IncompleteCapture; });
    return raised;
}

} // namespace

bool DigestWork::isDone() const
{
    const auto file = DigestFile::open(output);
    const QJsonObject origin = originOf(run->ranks[place], settings);
    const auto isSame = [&](const QString& key) { return (*file)->header()[key] == origin[key]; };
    return file && (*file)->version() == digestVersion && std::ranges::all_of(origin.keys(), isSame)
        && (*file)->verify();
}

Result<Warnings> DigestWork::perform(const AnalyserFactory& analysers, const LoadOptions& options, Task& task) const
{
    OPLENS_TRY(run->checkNotReplacedBy(output));
    // Taken first, so that a file that is still being written counts as changed next time.
    QJsonObject origin = originOf(run->ranks[place], settings);
    origin["world_size"] = run->worldSize;
    OPLENS_LET(profile,
               Profile::open({run->location, run->name, run->description, {run->ranks[place]}, {}, {}}, options, task));
    OPLENS_LET(rank, profile->rank(profile->rankIds().front(), task));
    if (rank->digest)
        return fail(ErrorCode::WrongCall, Tr::tr("%1 is a digest already.").arg(run->ranks[place].files.value(0)));

    DigestBuilder builder;
    QJsonObject raisedBy;
    for (const AnalyserType& type : analysers.types()) {
        OPLENS_LET(raised, addTables(analysers, type, *profile, settings, builder, task));
        if (!raised.all().empty())
            raisedBy[type.name] = warningsToJson(raised);
    }
    origin["analyser_warnings"] = raisedBy;
    OPLENS_TRY(writeAtomically(output, builder.finish(headerOf(*rank, origin))));
    Warnings warnings = rank->warnings;
    warnings.add(TimeAccount::of(*rank, settings)->warnings());
    return warnings;
}

} // namespace oplens::digest
