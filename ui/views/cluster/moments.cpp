#include "ui/views/cluster/moments.h"

#include "ui/views/common/scoping.h"

namespace oplens {

bool isDigest(const Session& session)
{
    return session.offers("slice_totals") && !session.offers("slices");
}

void openMoment(Session& session, int rank, std::optional<Interval> time, std::optional<std::int64_t> step)
{
    Scope scope{{rank}, session.scope().steps, {}, session.scope().search};
    if (!isDigest(session) || !session.offers("step_trace"))
        return navigateWithin(session, scope, {.view = "timeline", .time = time});
    if (step)
        scope.steps = StepRange{*step, *step};
    navigateWithin(session, scope, {.view = "steps"});
}

void openMoment(Session& session, const Cells& row)
{
    std::optional<Interval> time;
    if (const auto start = row[u"moment_ns"].integer())
        time = Interval{*start, *start + row.integer(u"moment_length_ns")};
    openMoment(session, static_cast<int>(row.integer(u"rank")), time, row[u"step"].integer());
}

QString timeRangeNote(const Scope& scope)
{
    return scope.time ? wholeRunNote(scope) : QString();
}

} // namespace oplens
