#pragma once

#include "core/analysis/replay/streams.h"

namespace oplens::replay {

/// Adds the waits of one stream for another: those that were recorded, or else those that the host's calls suggest.
Status linkStreams(const Draft& draft, const Threads& threads, Streams& streams);

/// When the host's threads recorded events, in order.
std::vector<Nanos> eventTimes(const Trace& trace, const Threads& threads);

} // namespace oplens::replay
