#include "core/import/formats/stream/history.h"

namespace oplens {

void History::endBatch(std::int64_t events, std::int64_t steps)
{
    const std::size_t closed = m_builder.closeSegment();
    m_batches.push_back({closed - std::exchange(m_segments, closed), events, steps});
    m_events += events;
    while (m_events > m_limit && m_batches.size() > 1) {
        const Batch& oldest = m_batches.front();
        m_builder.dropSegments(oldest.segments);
        m_segments -= oldest.segments;
        m_events -= oldest.events;
        m_droppedSteps += oldest.steps;
        m_batches.pop_front();
    }
}

} // namespace oplens
