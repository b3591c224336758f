#pragma once

#include "ui/session/session.h"

namespace oplens {

/// For figures of the whole run: says so if the scope is narrower.
QString wholeRunNote(const Scope& scope);

} // namespace oplens
