#pragma once

#include "ui/session/view.h"

namespace oplens {

/// The table that a view stands for: its first analyser that the rank supports. Each of `choices` that names another
/// of its analysers, a grouping or a table is followed.
Request requestOf(const ViewType& type, const Session& session, const QStringList& choices);

/// "Rank 0 (8 in all) · Steps 3–9".
QString scopeOf(const Session& session);

} // namespace oplens
