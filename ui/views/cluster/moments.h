#pragma once

#include "ui/views/common/cells.h"

namespace oplens {

/// Whether the rank has the sums of its events, but not the events.
bool isDigest(const Session& session);

/// Shows a rank on the timeline at `time`, which is on its own clock. A digest has no events, so there it is the step.
void openMoment(Session& session, int rank, std::optional<Interval> time, std::optional<std::int64_t> step);
/// The same for a row of `stragglers` that has a `rank` and a moment.
void openMoment(Session& session, const TableRow& row);

/// For pages that follow the scope's steps, but not its range of time, since that is on one rank's clock.
QString timeRangeNote(const Scope& scope);

} // namespace oplens
