#pragma once

#include "core/base/arithmetic.h"
#include "core/base/statistics.h"
#include "core/model/table.h"

namespace oplens {

/// A sum over calls, such as their FLOPs, that is known only if every part of it is.
class KnownSum {
public:
    /// Any mixture of operators has some without figures, so there the known ones are summed.
    void add(std::optional<std::int64_t> ofOneCall, std::int64_t calls, bool isMixture)
    {
        if (isMixture && !ofOneCall)
            return;
        const auto more = checkedProduct(ofOneCall, calls);
        if (m_sum == unknown || more < 0 || __builtin_add_overflow(std::max<std::int64_t>(m_sum, 0), *more, &m_sum))
            m_sum = unknown;
    }
    std::optional<std::int64_t> value() const { return m_sum >= 0 ? std::optional(m_sum) : std::nullopt; }

private:
    static constexpr std::int64_t empty = -1;
    static constexpr std::int64_t unknown = -2;
    std::int64_t m_sum = empty;
};

/// The times of some calls.
struct CallSums {
    std::int64_t count = 0;
    Nanos total = 0;
    Nanos self = 0;
    Nanos device = 0;
    std::optional<Nanos> shortest = {};
    std::optional<Nanos> longest = {};

    void addCall(Nanos time, Nanos selfTime = 0) { add({1, time, selfTime, 0, time, time}); }
    void add(const CallSums& more)
    {
        count += more.count;
        total += more.total;
        self += more.self;
        device += more.device;
        shortest = shortest && more.shortest ? std::min(shortest, more.shortest) : std::max(shortest, more.shortest);
        longest = std::max(longest, more.longest);
    }
    std::optional<Nanos> mean() const { return count > 0 ? std::optional(divideRounded(total, count)) : std::nullopt; }
};

/// Fills `share` with each row's part of the sum of `time`.
void setShares(Table& table, const Field& share, const Field& time);

} // namespace oplens
