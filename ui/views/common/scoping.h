#pragma once

#include "ui/session/session.h"

namespace oplens {

/// For figures of the whole run: says so if the scope is narrower.
QString wholeRunNote(const Scope& scope);

/// Changes the scope, and goes to the destination once the scope's rank is loaded, since that decides the views.
void navigateWithin(Session& session, const Scope& scope, const Destination& destination);

} // namespace oplens
