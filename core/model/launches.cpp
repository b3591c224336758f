#include "core/model/launches.h"

#include "core/base/sort.h"
#include "core/model/hierarchy.h"

namespace oplens {

Launches::Launches(const Trace& trace)
{
    trace.forEachSlice([&](SliceId slice) {
        if (const SliceKind kind = trace.label(slice).kind; isDeviceWork(kind))
            m_work.push_back({slice, noSlice, isOperator(kind) ? slice : noSlice, trace.start(slice)});
    });

    std::vector<Correlation> calls;
    std::vector<std::pair<std::uint64_t, Work*>> waiting;
    auto work = m_work.begin();
    for (const auto& segment : trace.segments()) {
        for (const Correlation& link : segment->correlations) {
            const SliceKind kind = trace.label(link.slice).kind;
            if (kind == SliceKind::ApiCall || kind == SliceKind::Operator) {
                calls.push_back(link);
            } else if (isDeviceWork(kind)) {
                work = std::find_if(work, m_work.end(), [&](const Work& w) { return w.slice == link.slice; });
                waiting.emplace_back(link.value, &*work);
            }
        }
    }
    sortNearlySorted(calls, [](const Correlation& a, const Correlation& b) { return a.value < b.value; });
    sortNearlySorted(waiting, [](const auto& a, const auto& b) { return a.first < b.first; });

    const auto& hierarchy = trace.derived<Hierarchy>();
    auto call = calls.begin();
    for (const auto& [correlation, launched] : waiting) {
        while (call != calls.end() && call->value < correlation)
            ++call;
        if (call == calls.end() || call->value != correlation)
            continue;
        launched->launch = call->slice;
        launched->issued = trace.start(call->slice);
        SliceId owner = call->slice;
        while (owner != noSlice && !isOperator(trace.label(owner).kind))
            owner = hierarchy.parent(owner);
        launched->owner = owner;
    }
}

} // namespace oplens
