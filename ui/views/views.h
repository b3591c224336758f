#pragma once

#include "ui/session/view.h"

namespace oplens {

/// The views that come with Oplens, in the order in which they are listed.
void registerViews(ViewRegistry& registry);

} // namespace oplens
