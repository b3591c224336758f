#include "core/analysis/engine/places.h"

#include "core/model/hierarchy.h"

namespace oplens {

Places::Places(const Trace& trace, const QString& aspect)
    : m_trace(trace)
    , m_origins(trace.derived<Origins>())
    , m_aspect(static_cast<Aspect>(aspects.indexOf(aspect)))
    , m_tree(m_aspect == Aspect::Module       ? m_origins.modules
             : m_aspect == Aspect::Annotation ? m_origins.annotations
             : m_aspect == Aspect::Source     ? m_origins.sources
                                              : PathTree())
{
    if (m_aspect != Aspect::Phase)
        return;
    for (const char* name : {"input", "optimizer", "backward", "forward", "other"}) // In the order of Phase.
        m_tree.child(0, name);
}

Places::Place Places::of(const OperatorVariant* variant, SliceId slice)
{
    const bool isOnHost = slice != noSlice && layerOf(m_trace.label(slice).kind) == Layer::Host;
    Origin origin = isOnHost ? m_origins.of(slice) : Origin{.phase = Phase::Other};
    if (variant && variant->phase)
        origin.phase = *variant->phase;

    switch (m_aspect) {
    case Aspect::Annotation:
        return {origin.annotation, origin.phase};
    case Aspect::Source:
        return {origin.source, origin.phase};
    case Aspect::Phase:
        return {static_cast<PathTree::Node>(origin.phase) + 1, origin.phase};
    case Aspect::Module:
        break;
    }
    if (!variant || variant->module.empty())
        return {origin.module, origin.phase};
    const auto [known, isNew] = m_nodesOfPaths.try_emplace(variant->module.data());
    if (isNew)
        known->second = m_tree.descend(variant->module);
    return {known->second, origin.phase};
}

std::optional<PathTree::Node> Places::nodeRunBy(SliceId slice) const
{
    const Label& label = m_trace.label(slice);
    if (m_aspect == Aspect::Module && label.role == SliceRole::Module)
        return m_origins.of(slice).module;
    if (m_aspect == Aspect::Annotation && isAnnotation(label))
        return m_origins.of(slice).annotation;
    if (m_aspect == Aspect::Source && label.role == SliceRole::UserCode)
        return m_origins.of(slice).source;
    return std::nullopt;
}

std::string Places::label(PathTree::Node node) const
{
    return node != 0 ? m_tree.path(node) : "(no " + aspects[static_cast<int>(m_aspect)].toStdString() + ')';
}

tl::unexpected<Error> Places::notRecorded(const QString& aspect, const Rank& rank)
{
    return missingData(aspect == "annotation" ? Missing::Annotations
                       : aspect == "source"   ? Missing::Frames
                                              : Missing::Modules,
                       rank);
}

} // namespace oplens
