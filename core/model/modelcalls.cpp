#include "core/model/modelcalls.h"

namespace oplens {
namespace {

ServingCall completed(ServingCall call, const ServingCall& other)
{
    call.kind = call.kind != SliceRole::None ? call.kind : other.kind;
    for (const auto part : {&ServingCall::requests, &ServingCall::tokens, &ServingCall::decodeRequests,
                            &ServingCall::prefillTokens, &ServingCall::contextTokens, &ServingCall::paddedTokens})
        call.*part = call.*part ? call.*part : other.*part;
    return call;
}

} // namespace

ModelCalls::ModelCalls(const Trace& trace)
    : m_trace(trace)
{
    std::vector<SliceId> ranges;
    trace.forEachSlice([&](SliceId slice) {
        if (trace.label(slice).kind == SliceKind::ServingStep)
            ranges.push_back(slice);
    });
    sortByStart(trace, ranges);
    for (const SliceId range : ranges) {
        if (m_calls.empty() || trace.start(range) + trace.resolution() > trace.end(m_calls.back().slice))
            m_calls.push_back({range});
        Call& call = m_calls.back();
        const auto [known, isNew] = m_facts.try_emplace({trace.labelId(call.slice), trace.labelId(range)});
        if (isNew)
            known->second = completed(call.facts ? *call.facts : ServingCall(),
                                      trace.vocabulary().servingCallOf(trace.name(range)));
        call.facts = &known->second;
    }
}

const ModelCalls::Call* ModelCalls::around(SliceId slice) const
{
    const Nanos time = m_trace.start(slice);
    const auto after =
        std::ranges::upper_bound(m_calls, time, {}, [this](const Call& call) { return m_trace.start(call.slice); });
    return after != m_calls.begin() && m_trace.interval(after[-1].slice).contains(time) ? &after[-1] : nullptr;
}

} // namespace oplens
