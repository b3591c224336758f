#pragma once

#include "app/livecommands.h"

namespace oplens {

/// It takes `pid`, `host` and `output` from the call, and `capture.memory` asks for a memory snapshot.
Status runDump(Services& services, const RecordCall& call);

} // namespace oplens
