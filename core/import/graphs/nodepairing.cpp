#include "core/import/graphs/nodepairing.h"

#include "core/base/units.h"
#include "core/import/graphs/plausibility.h"

#include <map>

namespace oplens::graphs {
namespace {

/// Work and nodes that should be the same, in order.
struct Alike {
    std::vector<std::uint32_t> work;
    std::vector<std::uint32_t> nodes;

    bool pairInto(NodePlaces& places) const
    {
        for (std::size_t index = 0; work.size() == nodes.size() && index < work.size(); ++index)
            places[work[index]] = nodes[index];
        return work.size() == nodes.size();
    }
};

QString abridged(std::string_view kernel)
{
    constexpr qsizetype most = 80;
    const QString name = toQString(kernel);
    return name.size() > most ? name.first(most) + "…" : name;
}

/// A runtime may run a copy as a kernel of its own.
bool mayMoveMemory(const Trace& trace, SliceId work)
{
    return trace.label(work).kind == SliceKind::Copy || trace.isNamed(work, Term::MemoryWork);
}

Status pairUnnamed(const Trace& trace, std::span<const SliceId> work, std::span<const CapturedNode> nodes,
                   const Alike& unnamed, NodePlaces& places)
{
    const auto agree = [&](std::uint32_t ofWork, std::uint32_t node) {
        return nodes[node].movesMemory ? mayMoveMemory(trace, work[ofWork])
                                       : trace.label(work[ofWork]).kind != SliceKind::Copy;
    };
    if (std::ranges::equal(unnamed.work, unnamed.nodes, agree) && unnamed.pairInto(places))
        return {};

    // Not every profiler records the copies in a graph.
    Alike kernels;
    Alike copies;
    for (const std::uint32_t place : unnamed.work)
        (mayMoveMemory(trace, work[place]) ? copies : kernels).work.push_back(place);
    for (const std::uint32_t place : unnamed.nodes)
        (nodes[place].movesMemory ? copies : kernels).nodes.push_back(place);
    copies.pairInto(places);
    if (kernels.pairInto(places))
        return {};
    if (kernels.nodes.empty() && unnamed.nodes.size() < nodes.size())
        return fail(ErrorCode::MissingData,
                    Tr::tr("the capture never launches %1").arg(abridged(trace.name(work[kernels.work.front()]))));
    return fail(ErrorCode::MissingData,
                Tr::tr("the launch ran %1 kernels, but the capture has %2")
                    .arg(formatCount(std::ssize(kernels.work)), formatCount(std::ssize(kernels.nodes))));
}

} // namespace

Result<NodePlaces> pairWithNodes(const Trace& trace, std::span<const SliceId> work, std::span<const CapturedNode> nodes)
{
    std::map<std::string_view, Alike> byName;
    Alike unnamed;
    for (std::uint32_t place = 0; place < nodes.size(); ++place)
        (nodes[place].kernel.empty() ? unnamed : byName[nodes[place].kernel]).nodes.push_back(place);
    for (std::uint32_t place = 0; place < work.size(); ++place) {
        const auto named = byName.find(trace.name(work[place]));
        (named == byName.end() ? unnamed : named->second).work.push_back(place);
    }

    NodePlaces places(work.size());
    OPLENS_TRY(pairUnnamed(trace, work, nodes, unnamed, places));
    for (const auto& [name, alike] : byName) {
        if (!alike.work.empty() && !alike.pairInto(places))
            return fail(ErrorCode::MissingData, Tr::tr("%1 ran %2 times, but the capture has it %3 times")
                                                    .arg(abridged(name), formatCount(std::ssize(alike.work)),
                                                         formatCount(std::ssize(alike.nodes))));
    }
    for (const std::uint32_t place : unnamed.work) {
        if (places[place] && !mayLaunch(trace, nodes[*places[place]].caller, work[place]))
            return fail(ErrorCode::MissingData,
                        Tr::tr("%1 ran where the capture has %2")
                            .arg(abridged(trace.name(work[place])), abridged(nodes[*places[place]].caller)));
    }
    return places;
}

} // namespace oplens::graphs
