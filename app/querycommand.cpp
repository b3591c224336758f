#include "app/commands.h"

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
    return options.print(type, *answer, &profile->run());
}

} // namespace oplens
