#pragma once

#include "core/base/result.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>

namespace oplens {

/// Cancellation and progress, shared between the threads that do a job and the one that waits for it.
class Task {
public:
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled.load(std::memory_order_relaxed); }

    Status check() const
    {
        if (isCancelled())
            return fail(ErrorCode::Cancelled, Tr::tr("Cancelled."));
        return {};
    }

    void expect(std::int64_t bytes) { m_expected += bytes; }
    void advance(std::int64_t bytes) { m_done += bytes; }

    /// From 0 to 1, once the amount of work is known.
    std::optional<double> progress() const
    {
        const std::int64_t expected = m_expected;
        if (expected <= 0)
            return std::nullopt;
        return std::min(1.0, static_cast<double>(m_done) / static_cast<double>(expected));
    }

private:
    std::atomic<bool> m_cancelled = false;
    std::atomic<std::int64_t> m_expected = 0;
    std::atomic<std::int64_t> m_done = 0;
};

} // namespace oplens
