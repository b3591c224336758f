#pragma once

#include "core/analysis/operators/opfacts.h"

#include <unordered_map>

namespace oplens {

/// The operator that launches a collective of any kind.
constexpr std::string_view anyCollectiveName = "record_param_comms";

/// The calls of PyTorch whose own record misleads or lacks something that the slices around them have: autocast's outer
/// calls, collectives, and torch_npu's convolutions. Get it with `trace.derived<CompletedCalls>()`.
class CompletedCalls {
public:
    explicit CompletedCalls(const Trace& trace);

    /// Null if the slice's own record is all there is. Calls that are alike share one.
    const OpCall* find(SliceId slice) const
    {
        if (!m_hasLabel[m_trace.labelId(slice)])
            return nullptr;
        const auto found = m_ofSlices.find(slice);
        return found == m_ofSlices.end() ? nullptr : found->second;
    }

private:
    void addCollectives();
    void addAutocastCalls();
    /// The call of `slice` is that of `like`, with more.
    void add(SliceId slice, SliceId like, std::string_view type, std::string implied);

    const Trace& m_trace;
    std::vector<bool> m_hasLabel;
    std::map<std::tuple<LabelId, SignatureId, std::string_view, std::string>, OpCall> m_calls;
    std::unordered_map<SliceId, const OpCall*> m_ofSlices;
};

} // namespace oplens
