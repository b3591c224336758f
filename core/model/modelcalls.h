#pragma once

#include "core/model/trace.h"

#include <map>

namespace oplens {

/// A serving engine's calls of its model. Get them with `trace.derived<ModelCalls>()`.
class ModelCalls {
public:
    struct Call {
        SliceId slice = noSlice;
        const ServingCall* facts = nullptr;
    };

    explicit ModelCalls(const Trace& trace);

    /// By start. Ranges that overlap describe one call, and the first counts where they differ.
    const std::vector<Call>& all() const { return m_calls; }
    /// The call in which a slice of the host starts. Null if there is none.
    const Call* around(SliceId slice) const;

private:
    const Trace& m_trace;
    std::map<std::pair<LabelId, LabelId>, ServingCall> m_facts; ///< By the outer and the inner range.
    std::vector<Call> m_calls;
};

} // namespace oplens
