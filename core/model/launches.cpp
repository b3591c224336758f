#include "core/model/launches.h"

#include "core/base/sort.h"
#include "core/model/climb.h"
#include "core/model/hierarchy.h"
#include "core/model/replays.h"

namespace oplens {
namespace {

/// Finds the host's slices by correlation, for correlations in rising order.
class CallsByCorrelation {
public:
    explicit CallsByCorrelation(const Trace& trace)
        : m_trace(trace)
    {
    }

    void add(std::uint64_t value, SliceId slice) { m_calls.emplace_back(value, slice); }
    void sort() { sortNearlySorted(m_calls, std::less()); }

    /// Where recordings were joined, a correlation repeats. Then it is the call that was recorded nearest to the work.
    SliceId find(std::uint64_t value, SliceId work)
    {
        while (m_next < m_calls.size() && m_calls[m_next].first < value)
            ++m_next;
        const auto first = m_calls.begin() + static_cast<std::ptrdiff_t>(m_next);
        const auto isSame = [&](auto call) { return call != m_calls.end() && call->first == value; };
        if (!isSame(first) || !isSame(first + 1))
            return isSame(first) ? first->second : noSlice;
        auto nearest = std::lower_bound(first, m_calls.end(), std::pair(value, work));
        if (!isSame(nearest) || (nearest != first && work - nearest[-1].second <= nearest->second - work))
            --nearest;
        return nearest != first && areOneLaunch(nearest[-1].second, nearest->second) ? nearest[-1].second
                                                                                     : nearest->second;
    }

private:
    /// As a runtime's call and the driver's inside it are.
    bool areOneLaunch(SliceId a, SliceId b) const
    {
        return m_trace.track(a) == m_trace.track(b) && m_trace.start(a) <= m_trace.end(b)
            && m_trace.start(b) <= m_trace.end(a);
    }

    const Trace& m_trace;
    std::vector<std::pair<std::uint64_t, SliceId>> m_calls;
    std::size_t m_next = 0;
};

} // namespace

Launches::Launches(const Trace& trace)
{
    trace.forEachSlice([&](SliceId slice) {
        if (const SliceKind kind = trace.label(slice).kind; isDeviceWork(kind))
            m_work.push_back({slice, noSlice, isOperator(kind) ? slice : noSlice, noSlice, trace.start(slice)});
    });

    CallsByCorrelation calls(trace);
    CallsByCorrelation operators(trace);
    std::vector<std::pair<std::uint64_t, Work*>> waiting;
    auto work = m_work.begin();
    for (std::size_t segment = 0; segment < trace.segments().size(); ++segment) {
        for (const Correlation& link : trace.segments()[segment]->correlations) {
            const SliceId slice = sliceId(segment, link.row);
            const SliceKind kind = trace.label(slice).kind;
            if (kind == SliceKind::ApiCall || kind == SliceKind::Operator) {
                (kind == SliceKind::ApiCall ? calls : operators).add(link.value, slice);
            } else if (isDeviceWork(kind)) {
                work = std::find_if(work, m_work.end(), [slice](const Work& w) { return w.slice == slice; });
                waiting.emplace_back(link.value, &*work);
            }
        }
    }
    calls.sort();
    operators.sort();
    sortNearlySorted(waiting, [](const auto& a, const auto& b) { return a.first < b.first; });

    const auto& hierarchy = trace.derived<Hierarchy>();
    const auto towardsOperator = [&](SliceId slice) {
        return isOperator(trace.label(slice).kind) ? slice : hierarchy.parent(slice);
    };
    Climb climb;
    for (const auto& [correlation, launched] : waiting) {
        const SliceId named = operators.find(correlation, launched->slice);
        const SliceId call = calls.find(correlation, launched->slice);
        launched->launch = call != noSlice ? call : named;
        if (launched->launch == noSlice)
            continue;
        launched->site = launched->launch;
        launched->issued = trace.start(launched->launch);
        if (launched->owner == noSlice)
            launched->owner = named != noSlice ? named : climb.from(launched->launch, towardsOperator);
    }
    for (const auto& [slice, call] : trace.replays().work) {
        Work& replayed = *std::ranges::lower_bound(m_work, slice, {}, &Work::slice);
        replayed.site = call;
        replayed.owner = climb.from(call, towardsOperator);
    }
}

} // namespace oplens
