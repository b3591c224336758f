#pragma once

#include "core/analysis/analysers/operators/operatorvariant.h"
#include "core/analysis/analysers/operators/origins.h"
#include "core/analysis/engine/analyser.h"

namespace oplens {

/// Puts calls into a tree by one aspect of their origin. A graph's operators tell it by their names, and others by
/// the slices and frames around them.
class Places {
public:
    static inline const QStringList aspects{"module", "annotation", "source", "phase"};

    struct Place {
        PathTree::Node node = 0;
        Phase phase = Phase::Forward;
    };

    Places(const Trace& trace, const QString& aspect);

    /// Either may be absent: a stored total has no slice, and a launch may have no operator.
    Place of(const OperatorVariant* variant, SliceId slice);
    /// The node that this frame or range is a run of, if it is one.
    std::optional<PathTree::Node> nodeRunBy(SliceId slice) const;

    const PathTree& tree() const { return m_tree; }
    /// The root is "(no module)" or the like.
    std::string label(PathTree::Node node) const;

    /// Says how to record the aspect.
    static tl::unexpected<Error> notRecorded(const QString& aspect, const Rank& rank);

private:
    enum class Aspect : std::uint8_t { Module, Annotation, Source, Phase };

    const Trace& m_trace;
    const Origins& m_origins;
    Aspect m_aspect;
    PathTree m_tree;
    std::unordered_map<const char*, PathTree::Node> m_nodesOfPaths; ///< The paths are interned.
};

} // namespace oplens
