#pragma once

#include "core/import/graphs/nodepairing.h"
#include "core/model/rank.h"
#include "core/model/replays.h"

namespace oplens::graphs {

using GraphId = std::uint32_t;

/// Copies the calls of captured graphs, and adds them to a trace once for each launch.
class ReplayBuilder {
public:
    explicit ReplayBuilder(const Trace& recorded);

    /// The graph of the operators and ranges around `sites`, which are the innermost slices at its nodes' capture. What
    /// began before `since` is not part of it. `capture` is not needed afterwards.
    GraphId addGraph(const Trace& capture, std::span<const SliceId> sites, Nanos since,
                     std::optional<std::int64_t> size);
    /// The graph of work that carries labels. Neighbours with the same label are one operator.
    GraphId addLabelledGraph(std::span<const SliceId> work);
    /// What several graphs agree on: one of them, or a copy without its modules. Empty if their operators differ.
    std::optional<GraphId> commonGraph(std::span<const GraphId> graphs);

    /// For a capture in the recorded trace itself. They must come in order.
    void addOwnCapture(Interval time) { m_replays.captures.push_back(time); }
    /// Launches must come by start. `places` has the node of each piece of work.
    void addLaunch(SliceId launch, GraphId graph, std::span<const SliceId> work, const NodePlaces& places);

    /// Gives the rank its trace with the replayed calls, unless there are none.
    Status finish(Rank& rank, const QString& path, std::int64_t memoryBudget);

private:
    class Arguments;
    struct Graph {
        std::vector<LabelId> labels = {}; ///< For each call.
        std::vector<SignatureId> signatures = {};
        std::uint32_t firstArguments = 0;
        NodePlaces callsOfNodes = {};
    };

    LabelId label(const Trace& from, const Label& original);
    SignatureId signature(const Trace& from, SliceId slice);
    std::vector<LabelId> framesAround(const Trace& capture, SliceId slice);
    GraphId beginGraph(std::optional<std::int64_t> size);
    std::uint32_t addCall(const Trace& from, SliceId slice, LabelId labelId, Replays::Call call);

    const Trace& m_recorded;
    std::shared_ptr<Catalogue> m_catalogue;
    std::shared_ptr<Arguments> m_arguments;
    Replays m_replays;
    std::vector<Graph> m_graphs;
    std::int64_t m_callCount = 0;
    std::map<std::pair<StringId, SliceKind>, LabelId> m_labels;
    std::map<std::array<StringId, 4>, SignatureId> m_signatures{{{}, 0}};
};

} // namespace oplens::graphs
