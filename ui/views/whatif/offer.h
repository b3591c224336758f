#pragma once

#include "ui/kit/widgets/exportable.h"
#include "ui/session/session.h"

namespace oplens {

/// Adds "What if this were faster?" for the selected rows of any table, if they name something that takes time.
void offerWhatIf(QMenu& menu, const Tabular& table, Session& session);

} // namespace oplens
