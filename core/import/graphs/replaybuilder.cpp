#include "core/import/graphs/replaybuilder.h"

#include "core/import/formats/limits.h"
#include "core/model/hierarchy.h"

namespace oplens::graphs {

/// A replayed call has the arguments of the captured one.
class ReplayBuilder::Arguments final : public ArgumentSource {
public:
    Result<std::vector<Argument>> argumentsAt(std::int64_t offset) const override
    {
        const auto& [source, place] = places[static_cast<std::size_t>(offset)];
        return source ? source->argumentsAt(place) : std::vector<Argument>();
    }

    std::vector<std::pair<std::shared_ptr<const ArgumentSource>, std::int64_t>> places;
};

ReplayBuilder::ReplayBuilder(const Trace& recorded)
    : m_recorded(recorded)
    , m_catalogue(std::make_shared<Catalogue>(recorded.catalogue()))
    , m_arguments(std::make_shared<Arguments>())
{
}

LabelId ReplayBuilder::label(const Trace& from, const Label& original)
{
    const StringId name = m_catalogue->strings.intern(from.text(original.name));
    const auto [known, isNew] = m_labels.try_emplace({name, original.kind}, m_catalogue->labels.size());
    if (isNew)
        m_catalogue->labels.push_back({name, m_catalogue->strings.intern("replayed"), original.kind, original.role});
    return known->second;
}

SignatureId ReplayBuilder::signature(const Trace& from, SliceId slice)
{
    const Signature& original = from.catalogue().signatures[from.signature(slice)];
    const auto own = [&](StringId text) { return m_catalogue->strings.intern(from.text(text)); };
    const std::array texts{own(original.shapes), own(original.dataTypes), own(original.values), own(original.type)};
    const auto [known, isNew] = m_signatures.try_emplace(texts, m_catalogue->signatures.size());
    if (isNew)
        m_catalogue->signatures.push_back({texts[0], texts[1], texts[2], texts[3]});
    return known->second;
}

std::vector<LabelId> ReplayBuilder::framesAround(const Trace& capture, SliceId slice)
{
    const auto& hierarchy = capture.derived<Hierarchy>();
    const Nanos start = capture.start(slice);
    std::vector<LabelId> frames;
    bool hasSource = false;
    for (SliceId frame = hierarchy.innermostAt(capture.track(slice), Layer::Frames, start); frame != noSlice;
         frame = hierarchy.parent(frame)) {
        const Label& original = capture.label(frame);
        if (capture.end(frame) > start
            && (original.role == SliceRole::Module
                || (original.role == SliceRole::UserCode && !std::exchange(hasSource, true))))
            frames.push_back(label(capture, original));
    }
    std::ranges::reverse(frames);
    return frames;
}

GraphId ReplayBuilder::beginGraph(std::optional<std::int64_t> size)
{
    m_replays.graphs.push_back({{}, size});
    m_graphs.push_back({.firstArguments = static_cast<std::uint32_t>(m_arguments->places.size())});
    return static_cast<GraphId>(m_graphs.size() - 1);
}

std::uint32_t ReplayBuilder::addCall(const Trace& from, SliceId slice, LabelId labelId, Replays::Call call)
{
    const Segment& segment = *from.segments()[segmentOf(slice)];
    m_arguments->places.emplace_back(segment.source, segment.firstOffset + segment.offset[rowOf(slice)]);
    m_replays.graphs.back().calls.push_back(std::move(call));
    Graph& graph = m_graphs.back();
    graph.labels.push_back(labelId);
    graph.signatures.push_back(isDeviceWork(from.label(slice).kind) ? 0 : signature(from, slice));
    return static_cast<std::uint32_t>(graph.labels.size() - 1);
}

GraphId ReplayBuilder::addGraph(const Trace& capture, std::span<const SliceId> sites, Nanos since,
                                std::optional<std::int64_t> size)
{
    const auto& hierarchy = capture.derived<Hierarchy>();
    const GraphId id = beginGraph(size);
    std::unordered_map<SliceId, std::uint32_t> copies;
    for (const SliceId site : sites) {
        std::vector<SliceId> around;
        SliceId slice = site;
        for (; slice != noSlice && capture.start(slice) >= since && !copies.contains(slice);
             slice = hierarchy.parent(slice)) {
            if (const SliceKind kind = capture.label(slice).kind;
                kind == SliceKind::Operator || kind == SliceKind::Annotation)
                around.push_back(slice);
        }
        std::optional<std::uint32_t> innermost = copies.contains(slice) ? std::optional(copies[slice]) : std::nullopt;
        // Outside any operator, only the call itself has the frames that launched it.
        if (const SliceId caller = site == noSlice ? noSlice : hierarchy.parent(site);
            site != noSlice && capture.label(site).kind == SliceKind::ApiCall && capture.has(SliceKind::Frame)
            && (caller == noSlice || capture.start(caller) < since || !isOperator(capture.label(caller).kind)))
            around.insert(around.begin(), site);
        for (; !around.empty(); around.pop_back()) {
            const SliceId call = around.back();
            innermost = copies[call] =
                addCall(capture, call, label(capture, capture.label(call)),
                        {innermost, innermost && hierarchy.repeatsParent(call), framesAround(capture, call)});
        }
        m_graphs[id].callsOfNodes.push_back(innermost);
    }
    return id;
}

GraphId ReplayBuilder::addLabelledGraph(std::span<const SliceId> work)
{
    const GraphId id = beginGraph({});
    StringId previous = 0;
    std::optional<std::uint32_t> call;
    for (const SliceId slice : work) {
        const StringId name = m_recorded.catalogue().signatures[m_recorded.signature(slice)].type;
        if (std::exchange(previous, name) != name)
            call = name == 0
                     ? std::nullopt
                     : std::optional(addCall(m_recorded, slice, label(m_recorded, {name, 0, SliceKind::Operator}), {}));
        m_graphs[id].callsOfNodes.push_back(call);
    }
    return id;
}

std::optional<GraphId> ReplayBuilder::commonGraph(std::span<const GraphId> graphs)
{
    const Graph first = m_graphs[graphs.front()];
    Replays::Graph common = m_replays.graphs[graphs.front()];
    bool areSame = true;
    for (const GraphId id : graphs) {
        const Graph& other = m_graphs[id];
        if (std::tie(first.labels, first.signatures, first.callsOfNodes)
            != std::tie(other.labels, other.signatures, other.callsOfNodes))
            return std::nullopt;
        areSame &= common.size == m_replays.graphs[id].size
                && std::ranges::equal(common.calls, m_replays.graphs[id].calls, {}, &Replays::Call::frames,
                                      &Replays::Call::frames);
    }
    if (areSame)
        return graphs.front();
    common.size.reset();
    for (Replays::Call& call : common.calls)
        call.frames.clear();
    m_replays.graphs.push_back(std::move(common));
    m_graphs.push_back(first);
    return static_cast<GraphId>(m_graphs.size() - 1);
}

void ReplayBuilder::addLaunch(SliceId launch, GraphId graph, std::span<const SliceId> work, const NodePlaces& places)
{
    const auto firstCall = static_cast<SliceId>(sliceId(m_recorded.segments().size(), 0) + m_callCount);
    m_replays.launches.push_back({launch, firstCall, graph});
    m_callCount += std::ssize(m_graphs[graph].labels);
    for (std::size_t index = 0; index < work.size(); ++index) {
        if (const auto call = places[index] ? m_graphs[graph].callsOfNodes[*places[index]] : std::nullopt)
            m_replays.work.push_back({work[index], firstCall + *call});
    }
}

Status ReplayBuilder::finish(Rank& rank, const QString& path, std::int64_t memoryBudget)
{
    constexpr std::int64_t bytesPerCall = 64; // With its indexes.
    if (m_replays.launches.empty())
        return {};
    if (const std::int64_t most = noSlice - sliceId(m_recorded.segments().size(), 0); m_callCount >= most)
        return tooMany(path, most, Tr::tr("replayed calls"));
    rank.memoryBytes += m_callCount * bytesPerCall;
    OPLENS_TRY(checkMemory(path, rank.memoryBytes, 1, memoryBudget));

    Trace::Segments segments;
    std::shared_ptr<Segment> open;
    for (const Replays::Launch& launch : m_replays.launches) {
        const Graph& graph = m_graphs[launch.graph];
        for (std::uint32_t call = 0; call < graph.labels.size(); ++call) {
            if (!open || open->size() == Segment::capacity) {
                segments.push_back(open = std::make_shared<Segment>());
                open->source = m_arguments;
            }
            open->start.push_back(m_recorded.start(launch.slice));
            open->duration.push_back(0);
            open->label.push_back(graph.labels[call]);
            open->track.push_back(m_recorded.track(launch.slice));
            open->signature.push_back(graph.signatures[call]);
            open->offset.push_back(graph.firstArguments + call);
        }
    }
    rank.trace = std::make_shared<const Trace>(m_recorded, m_catalogue, segments,
                                               std::make_shared<const Replays>(std::move(m_replays)));
    return {};
}

} // namespace oplens::graphs
