#pragma once

#include "core/analysis/replay/streams.h"

namespace oplens::replay {

/// Adds the host's waits for the device: in synchronisations, in blocking copies, and in launches into a full queue.
/// Those that took no time get their links too, since they may after a change. The streams must have their lanes.
void linkHostToStreams(Draft& draft, const Streams& streams, Threads& threads);

} // namespace oplens::replay
