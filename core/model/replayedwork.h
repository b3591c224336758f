#pragma once

#include "core/model/hierarchy.h"
#include "core/model/replays.h"

namespace oplens {

/// The device work of some replayed calls, and of all that those call.
inline std::vector<SliceId> workOfReplayed(const Trace& trace, std::vector<SliceId> calls)
{
    std::vector<SliceId> found;
    if (calls.empty())
        return found;
    std::ranges::sort(calls);
    const auto& hierarchy = trace.derived<Hierarchy>();
    for (const auto& [work, innermost] : trace.replays().work) {
        SliceId call = innermost;
        while (trace.isReplayed(call) && !std::ranges::binary_search(calls, call))
            call = hierarchy.parent(call);
        if (trace.isReplayed(call))
            found.push_back(work);
    }
    return found;
}

} // namespace oplens
