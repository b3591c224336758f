#include "core/analysis/operators/pytorch/completedcalls.h"

#include "core/analysis/operators/familiarnames.h"
#include "core/analysis/operators/operands.h"
#include "core/analysis/operators/pytorch/npuconvolutions.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

/// Whether the second call has the tensors of the first, one of them in another floating-point type.
bool castsInputs(const OpCall& outer, const OpCall& inner)
{
    const QJsonArray shapes = parsedList(outer.shapes);
    const QJsonArray innerShapes = parsedList(inner.shapes);
    const QJsonArray types = parsedList(outer.dataTypes);
    const QJsonArray innerTypes = parsedList(inner.dataTypes);
    bool casts = false;
    for (qsizetype position = 0; position < shapes.size(); ++position) {
        if (shapes[position].toArray().isEmpty())
            continue;
        if (shapes[position] != innerShapes.at(position))
            return false;
        const auto typeIn = [position](const QJsonArray& list) {
            return dataTypeOf(list.at(position).toString().remove("c10::").toStdString());
        };
        casts |=
            typeIn(types).isFloat() && typeIn(innerTypes).isFloat() && typeIn(types).name != typeIn(innerTypes).name;
    }
    return casts;
}

} // namespace

CompletedCalls::CompletedCalls(const Trace& trace)
    : m_trace(trace)
    , m_hasLabel(trace.catalogue().labels.size())
{
    addCollectives();
    if (trace.catalogue().signatures.size() == 1)
        return;
    for (auto& [slice, implied] : impliedByNpuKernels(trace))
        add(slice, slice, {}, std::move(implied));
    addAutocastCalls();
}

void CompletedCalls::addCollectives()
{
    const auto name = m_trace.catalogue().strings.find(anyCollectiveName);
    if (!name)
        return;
    m_trace.forEachSliceAndReplay([&](SliceId slice) {
        if (m_trace.label(slice).name == *name)
            add(slice, slice, familiarName(m_trace, slice), {});
    });
}

/// Autocast's call has the types from before the cast. It casts, and then calls its namesake with the real ones.
void CompletedCalls::addAutocastCalls()
{
    const auto& hierarchy = m_trace.derived<Hierarchy>();
    std::map<std::pair<SignatureId, SignatureId>, bool> areCasts;
    m_trace.forEachSliceAndReplay([&](SliceId inner) {
        const SliceId outer = m_trace.signature(inner) == 0 ? noSlice : hierarchy.parent(inner);
        if (outer == noSlice || m_trace.labelId(outer) != m_trace.labelId(inner)
            || m_trace.name(inner).ends_with('_')) // A copy_ may convert in two steps, but autocast spares it.
            return;
        const auto [isCast, isNew] = areCasts.try_emplace({m_trace.signature(outer), m_trace.signature(inner)});
        if (isNew)
            isCast->second = castsInputs(OpCall::of(m_trace, outer), OpCall::of(m_trace, inner));
        if (!isCast->second)
            return;
        if (!hierarchy.repeatsParent(inner)) {
            add(outer, outer, {}, "isRepeatedInside=1");
            return;
        }
        // All casts were cached, so the two count as one call.
        const OpCall* completed = find(inner);
        add(outer, inner, {}, std::string(completed ? completed->implied : ""));
    });
}

void CompletedCalls::add(SliceId slice, SliceId like, std::string_view type, std::string implied)
{
    const auto [entry, isNew] =
        m_calls.try_emplace({m_trace.labelId(like), m_trace.signature(like), type, std::move(implied)});
    if (isNew) {
        entry->second = OpCall::of(m_trace, like);
        entry->second.type = type;
        entry->second.implied = std::get<std::string>(entry->first);
    }
    m_hasLabel[m_trace.labelId(slice)] = true;
    m_ofSlices[slice] = &entry->second;
}

} // namespace oplens
