#include "ui/export/viewrequest.h"

#include "core/export/excerpt.h"

namespace oplens {

Request requestOf(const ViewType& type, const Session& session, const QStringList& choices)
{
    const auto firstAmong = [](const QStringList& names, const QStringList& allowed, const QString& otherwise = {}) {
        const auto found = std::ranges::find_first_of(names, allowed);
        return found == names.end() ? otherwise : *found;
    };
    const QString supported = firstAmong(type.analysers, session.facts().available, type.analysers.value(0, "summary"));
    const QString name = firstAmong(choices, type.analysers, supported);
    const auto analyser = session.services().analysers.type(name).value();
    const QString grouping = firstAmong(choices, analyser.groupings);
    const QStringList tables = grouping.isEmpty() ? choices : choices + QStringList(type.groupedTable);
    return {
        name, {.groupBy = grouping, .table = firstAmong(tables, analyser.tables)}, session.scope(), session.settings()};
}

QString scopeOf(const Session& session)
{
    return Excerpt{session.profile(), session.scope(), {}}.describeScope(session.facts().origin);
}

} // namespace oplens
