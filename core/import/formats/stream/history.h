#pragma once

#include "core/import/dialects/dialects.h"

#include <deque>

namespace oplens {

/// A growing trace that forgets its oldest events. They go in whole batches, so that no step loses only a part.
class History {
public:
    explicit History(std::int64_t events)
        : m_limit(events)
    {
    }

    TraceBuilder& builder() { return m_builder; }
    const TraceBuilder& builder() const { return m_builder; }

    std::int64_t limit() const { return m_limit; }
    void setLimit(std::int64_t events) { m_limit = events; }

    /// Everything since the last call is a batch. Drops the oldest ones beyond the limit, but never the newest.
    void endBatch(std::int64_t events, std::int64_t steps);

    std::size_t batchCount() const { return m_batches.size(); }
    std::int64_t droppedSteps() const { return m_droppedSteps; }

private:
    struct Batch {
        std::size_t segments;
        std::int64_t events;
        std::int64_t steps;
    };

    TraceBuilder m_builder{traceevent::Dialects::known()};
    std::int64_t m_limit;
    std::deque<Batch> m_batches;
    std::size_t m_segments = 0;
    std::int64_t m_events = 0;
    std::int64_t m_droppedSteps = 0;
};

} // namespace oplens
