#pragma once

#include "core/analysis/analysers/operators/operatorcalls.h"

namespace oplens {

/// The operator behind any slice, and its place in the program. Device work has those of the call that launched it.
/// The context's scope plays no part.
class Provenance {
public:
    explicit Provenance(const Context& context)
        : m_context{context.rank, m_everything, context.settings, context.parsers, context.task, context.warnings}
        , m_scope(SliceScope::of(m_context, m_query).value()) // Only a scope with steps can fail.
        , m_calls(m_context, m_query, m_scope)
    {
    }
    Q_DISABLE_COPY_MOVE(Provenance)

    OperatorCalls& calls() { return m_calls; }

    /// The slice itself if it is an operator's call, and else the nearest behind it. It may have none.
    SliceId operatorOf(SliceId slice) const
    {
        if (m_calls.isCall(slice))
            return slice;
        const Launches::Work* work = workOf(slice);
        return work ? m_calls.ownerOf(*work) : m_calls.callerOf(slice);
    }

    PathTree::Node nodeOf(Places& places, SliceId slice)
    {
        if (const Launches::Work* work = workOf(slice))
            return placeOf(places, *work).node;
        const SliceId call = operatorOf(slice);
        return places.of(call == noSlice ? nullptr : &m_calls.variantOf(call), slice).node;
    }

    Places::Place placeOf(Places& places, const Launches::Work& work)
    {
        const SliceId call = m_calls.ownerOf(work);
        return call == noSlice ? places.of(nullptr, work.site) : places.of(&m_calls.variantOf(call), call);
    }

    /// Null unless the slice is device work.
    const Launches::Work* workOf(SliceId slice) const
    {
        return isDeviceWork(m_context.trace().label(slice).kind) ? &m_launches.of(slice) : nullptr;
    }

private:
    Scope m_everything;
    Query m_query;
    Context m_context;
    SliceScope m_scope;
    OperatorCalls m_calls;
    const Launches& m_launches = m_context.trace().derived<Launches>();
};

} // namespace oplens
