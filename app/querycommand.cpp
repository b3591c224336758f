#include "app/commands.h"
#include "core/analysis/analysers/memory/answers.h"
#include "core/analysis/tables/memory.h"

namespace oplens {

Status runQuery(Services& services, const QString& path, const QString& type, const TableOptions& options)
{
    // A typing mistake should not cost the time of a load.
    OPLENS_TRY(services.analysers.type(type));
    OPLENS_LET(query, options.query());
    OPLENS_LET(steps, options.stepRange());

    Task task;
    OPLENS_LET(profile, openProfile(services, path, task));
    OPLENS_LET(ranks, options.ranksOf(*profile));
    const Request request{
        type, query, {ranks, steps, {}, {}}, services.settingsOf(profile->run()), options.rank == "all"};
    const auto answer = services.analysers.run(*profile, request, task);
    if (!answer && answer.error().code == ErrorCode::MissingData)
        return fail(ErrorCode::MissingData, QString("%1: %2").arg(path, answer.error().message));
    OPLENS_TRY(answer);
    // Nobody chose the lowest rank, so its answer must not pass for the job's.
    if (ranks.empty() && type == tables::memoryAnswers.analyser && query.asks(tables::memoryAnswers)) {
        const int shown = profile->rankIds().front();
        OPLENS_LET(others, OtherSnapshots::of(services.analysers, *profile, shown, request.settings, task));
        if (const QString words = others.inWords(); !words.isEmpty())
            report(Tr::tr("note: %1")
                       .arg(Tr::tr("This is rank %1. %2 Add --rank all to see every rank.")
                                .arg(QString::number(shown), words)));
    }
    return options.print(type, *answer, &profile->run());
}

} // namespace oplens
