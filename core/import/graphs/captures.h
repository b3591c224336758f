#pragma once

#include "core/import/graphs/capturefiles.h"
#include "core/import/graphs/replaybuilder.h"
#include "core/model/run.h"

#include <deque>

namespace oplens::graphs {

/// The graphs that a rank's launches may be of, from its own trace and from the files of captures. A file is read only
/// once its batch size is asked for.
class Captures {
public:
    /// What a serving engine's call tells about one of its launches.
    struct Wanted {
        Nanos time = 0;
        std::optional<std::int64_t> tokens = {};
        std::size_t place = 0; ///< Among the call's launches.
        std::size_t launches = 0; ///< 0 outside any call.
    };

    Captures(ReplayBuilder& builder, const LoadOptions& options, Warnings& warnings, Task& task);

    Status addOwn(const Trace& trace);
    void addFiles(const std::vector<CaptureFile>& files);
    bool isEmpty() const { return m_sets.empty() && m_unread.empty(); }

    /// Empty if every capture is for fewer tokens, or came later. It fails if the right one may be an unreadable one.
    Result<std::vector<GraphId>> candidatesFor(const Wanted& launch);
    std::span<const CapturedNode> nodesOf(GraphId graph) const { return m_nodes.at(graph); }

private:
    /// The graphs of one batch size and mode: a whole model, or its pieces in order.
    struct GraphSet {
        std::optional<std::int64_t> size;
        std::vector<GraphId> graphs = {};
        std::vector<Nanos> ends = {}; ///< Of their captures, if those are in the run's own trace.
    };

    Status add(const Trace& trace, std::optional<std::int64_t> size, bool isOwn);
    /// Those of the least size that holds the tokens. Returns whether there were any.
    Result<bool> readNextFiles(std::optional<std::int64_t> tokens, std::optional<std::int64_t> mostSize);

    ReplayBuilder& m_builder;
    const LoadOptions& m_options;
    Warnings& m_warnings;
    Task& m_task;
    std::multimap<std::optional<std::int64_t>, QString> m_unread; ///< By size.
    std::multimap<std::optional<std::int64_t>, QString> m_lost; ///< Likewise.
    std::deque<GraphSet> m_sets;
    std::map<GraphId, std::vector<CapturedNode>> m_nodes;
};

} // namespace oplens::graphs
