#pragma once

#include "ui/session/asker.h"

namespace oplens {

/// A few plain lines for a chat or an issue: the step, the findings with their gains, and the user's remarks.
void askForSummaryText(const Session& session, const QStringList& remarks, Job& job,
                       const std::function<void(const Result<QString>&)>& done);

} // namespace oplens
