#include "ui/views/cluster/moments.h"

#include "core/analysis/tables/cluster.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/steps.h"
#include "ui/views/common/scoping.h"

namespace oplens {

bool isDigest(const Session& session)
{
    return session.offers(tables::sliceTotals) && !session.offers(tables::slices);
}

void openMoment(Session& session, int rank, std::optional<Interval> time, std::optional<std::int64_t> step)
{
    Scope scope{{rank}, session.scope().steps, {}, session.scope().search};
    if (!isDigest(session) || !session.offers(tables::stepTrace))
        return session.jump({.view = "timeline", .time = time}, scope);
    if (step)
        scope.steps = StepRange{*step, *step};
    session.jump({.view = "steps"}, scope);
}

void openMoment(Session& session, const TableRow& row)
{
    std::optional<Interval> time;
    if (const auto start = row[tables::meanwhile.moment].integer())
        time = Interval{*start, *start + row.integer(tables::meanwhile.momentLength)};
    openMoment(session, static_cast<int>(row.integer(tables::meanwhile.rank)), time,
               row[tables::meanwhile.step].integer());
}

QString timeRangeNote(const Scope& scope)
{
    return scope.time ? wholeRunNote(scope) : QString();
}

} // namespace oplens
