#include "core/import/graphs/captures.h"

#include "core/import/formats/traceevent/tracerank.h"

#include <QFileInfo>

namespace oplens::graphs {

Captures::Captures(ReplayBuilder& builder, const LoadOptions& options, Warnings& warnings, Task& task)
    : m_builder(builder)
    , m_options(options)
    , m_warnings(warnings)
    , m_task(task)
{
}

Status Captures::addOwn(const Trace& trace)
{
    return add(trace, {}, true);
}

void Captures::addFiles(const std::vector<CaptureFile>& files)
{
    for (const auto& [path, size] : files)
        m_unread.emplace(size, path);
}

Status Captures::add(const Trace& trace, std::optional<std::int64_t> size, bool isOwn)
{
    OPLENS_LET(graphs, capturedGraphsIn(trace, m_task));
    std::optional<SliceId> range;
    for (CapturedGraph& graph : graphs) {
        if (std::exchange(range, graph.range) != graph.range)
            m_sets.push_back({graph.size ? graph.size : size});
        GraphSet& set = m_sets.back();
        set.graphs.push_back(m_builder.addGraph(trace, graph.calls, graph.time.begin, set.size));
        if (isOwn)
            m_builder.addOwnCapture(graph.time);
        set.ends.push_back(isOwn ? graph.time.end : std::numeric_limits<Nanos>::min());
        m_nodes[set.graphs.back()] = std::move(graph.nodes);
    }
    return {};
}

Result<bool> Captures::readNextFiles(std::optional<std::int64_t> tokens, std::optional<std::int64_t> mostSize)
{
    auto file = m_unread.contains(std::nullopt) ? m_unread.begin() : m_unread.lower_bound(tokens);
    if (file == m_unread.end() || (mostSize && file->first > mostSize))
        return false;
    for (const auto size = file->first; file != m_unread.end() && file->first == size; file = m_unread.erase(file)) {
        m_task.expect(QFileInfo(file->second).size());
        const auto capture = traceevent::loadTraceRank({file->second}, m_options, m_task);
        OPLENS_TRY(m_task.check());
        const std::size_t known = m_sets.size();
        const Status added = capture ? add(*capture->trace, size, false) : Status(fail(capture.error()));
        const auto isCut = [](const Warning& warning) { return warning.kind <= WarningKind::DamagedCompression; };
        if (!added || std::ranges::any_of(capture->warnings.all(), isCut)) {
            m_warnings.add(WarningKind::UnreadableFile,
                           added ? Tr::tr("%1 ends early").arg(file->second) : added.error().message);
            m_lost.insert(*file);
        } else if (m_sets.size() == known) {
            m_warnings.add(WarningKind::UnreadableFile, Tr::tr("%1 holds no capture of a graph").arg(file->second));
        }
    }
    return true;
}

Result<std::vector<GraphId>> Captures::candidatesFor(const Wanted& launch)
{
    const auto holds = [&](const GraphSet& set) { return !set.size || !launch.tokens || set.size >= launch.tokens; };
    const auto isWhole = [&](const GraphSet& set) { return set.graphs.size() == launch.launches; };
    const auto leastSize = [&](bool ofWhole) {
        std::optional<std::int64_t> least;
        for (const GraphSet& set : m_sets) {
            if (launch.tokens && set.size && holds(set) && (!ofWhole || isWhole(set)))
                least = std::min(least.value_or(*set.size), *set.size);
        }
        return least;
    };
    for (bool hasRead = true; hasRead;) {
        OPLENS_LET(more, readNextFiles(launch.tokens, leastSize(true)));
        hasRead = more;
    }

    // Where a call has as many launches as a set has graphs, they pair in order. Else any graph may be meant.
    const bool isInOrder = std::ranges::any_of(m_sets, [&](const GraphSet& set) { return holds(set) && isWhole(set); });
    const auto size = leastSize(isInOrder);
    for (const auto& [lost, path] : m_lost) {
        if (size > launch.tokens && (!lost || (lost >= launch.tokens && lost < size)))
            return fail(ErrorCode::MissingData,
                        Tr::tr("its capture may be %1, which cannot be read").arg(QFileInfo(path).fileName()));
    }
    std::vector<GraphId> candidates;
    for (const GraphSet& set : m_sets) {
        if (!holds(set) || (size && set.size != size) || (isInOrder && !isWhole(set)))
            continue;
        for (std::size_t place = 0; place < set.graphs.size(); ++place) {
            if ((!isInOrder || place == launch.place) && set.ends[place] <= launch.time)
                candidates.push_back(set.graphs[place]);
        }
    }
    return candidates;
}

} // namespace oplens::graphs
