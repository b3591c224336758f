#include "app/commands.h"
#include "core/sql/sql.h"

namespace oplens {

Status runSql(Services& services, const QString& path, const QString& text, const TableOptions& options)
{
    OPLENS_LET(query, options.query());
    OPLENS_LET(steps, options.stepRange());

    Task task;
    OPLENS_LET(profile, openProfile(services, path, task));
    OPLENS_LET(ranks, options.ranksOf(*profile));
    const sql::Call call{
        text, {ranks, steps, {}, {}}, services.settingsOf(profile->run()), options.changes, options.rank == "all"};
    auto answer = sql::run(services.analysers, *profile, call, task);
    if (!answer && answer.error().code == ErrorCode::MissingData)
        return fail(ErrorCode::MissingData, QString("%1: %2").arg(path, answer.error().message));
    OPLENS_TRY(answer);
    OPLENS_LET(selection, selectRows(*answer->table, query, task));
    answer->selection = std::move(selection);
    return options.print("sql", *answer, &profile->run());
}

} // namespace oplens
