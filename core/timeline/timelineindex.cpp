#include "core/timeline/timelineindex.h"

#include "core/base/sort.h"

#include <queue>

namespace oplens {
namespace {

template <typename T>
using SmallestFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

/// Each slice takes the first lane that is free.
std::vector<std::uint32_t> lanesOfOverlapping(const Trace& trace, std::span<const SliceId> slices)
{
    std::vector<std::uint32_t> lanes;
    lanes.reserve(slices.size());
    SmallestFirst<std::pair<Nanos, std::uint32_t>> busy;
    SmallestFirst<std::uint32_t> free;
    for (const SliceId slice : slices) {
        for (; !busy.empty() && busy.top().first <= trace.start(slice); busy.pop())
            free.push(busy.top().second);
        lanes.push_back(free.empty() ? static_cast<std::uint32_t>(busy.size()) : free.top());
        if (!free.empty())
            free.pop();
        busy.emplace(trace.end(slice), lanes.back());
    }
    return lanes;
}

/// Each slice takes the first free lane below its parent.
std::vector<std::uint32_t> lanesOfNested(const Trace& trace, std::span<const SliceId> slices)
{
    const auto& hierarchy = trace.derived<Hierarchy>();
    std::vector<std::uint32_t> lanes;
    lanes.reserve(slices.size());
    std::vector<std::pair<SliceId, std::uint32_t>> ancestors;
    std::vector<Nanos> busyUntil;
    for (const SliceId slice : slices) {
        while (!ancestors.empty() && ancestors.back().first != hierarchy.parent(slice))
            ancestors.pop_back();
        std::uint32_t lane = ancestors.empty() ? 0 : ancestors.back().second + 1;
        while (lane < busyUntil.size() && busyUntil[lane] > trace.start(slice))
            ++lane;
        busyUntil.resize(std::max<std::size_t>(busyUntil.size(), lane + 1));
        busyUntil[lane] = trace.end(slice);
        ancestors.emplace_back(slice, lane);
        lanes.push_back(lane);
    }
    return lanes;
}

} // namespace

TimelineIndex::TimelineIndex(const Trace& trace)
    : m_trace(trace)
    , m_hierarchy(trace.derived<Hierarchy>())
{
    addSliceBands();
    addInstantBands();
    addCounterBands();
    sortBands();
    for (std::size_t index = 0; index < m_bands.size(); ++index) {
        m_bandsOfTracks[{m_bands[index].source, m_bands[index].kind}] = index;
        for (const Lane& lane : m_bands[index].lanes)
            extend(m_span, {lane.bars().front().start, lane.bars().back().end});
    }
}

void TimelineIndex::packLayer(TrackId track, Layer layer, std::vector<Lane>& lanes) const
{
    const auto slices = m_hierarchy.ordered(track, layer);
    if (slices.empty())
        return;
    const std::vector<std::uint32_t> laneOf =
        layer == Layer::Work ? lanesOfOverlapping(m_trace, slices) : lanesOfNested(m_trace, slices);
    std::vector<std::size_t> sizes(std::ranges::max(laneOf) + 1);
    for (const std::uint32_t lane : laneOf)
        ++sizes[lane];
    std::vector<std::vector<Bar>> bars(sizes.size());
    for (std::size_t lane = 0; lane < sizes.size(); ++lane)
        bars[lane].reserve(sizes[lane]);
    for (std::size_t index = 0; index < slices.size(); ++index) {
        const SliceId slice = slices[index];
        bars[laneOf[index]].push_back({m_trace.start(slice), m_trace.end(slice), slice, m_trace.labelId(slice)});
    }
    for (std::vector<Bar>& lane : bars)
        lanes.emplace_back(std::move(lane));
}

void TimelineIndex::addSliceBands()
{
    const auto& tracks = m_trace.catalogue().tracks;
    for (TrackId track = 0; track < tracks.size(); ++track) {
        for (const Band::Kind kind : {Band::Slices, Band::Frames, Band::Ranges})
            m_bands.push_back({kind, tracks[track].process, track});
    }
    parallelFor(m_bands.size(), [this](std::size_t index) {
        Band& band = m_bands[index];
        for (const Layer layer : {Layer::Ranges, Layer::Host, Layer::Work, Layer::Frames}) {
            if (kindOf(band.source, layer) == band.kind)
                packLayer(band.source, layer, band.lanes);
        }
    });
    std::erase_if(m_bands, [](const Band& band) { return band.lanes.empty(); });
}

void TimelineIndex::addInstantBands()
{
    std::map<TrackId, std::vector<Bar>> byTrack;
    for (const auto& segment : m_trace.segments()) {
        for (const Instant& instant : segment->instants) {
            byTrack[instant.track].push_back(
                {instant.time, instant.time, static_cast<std::uint32_t>(m_instants.size()), instant.label});
            m_instants.push_back({&instant, segment.get()});
        }
    }
    for (auto& [track, bars] : byTrack) {
        sortNearlySorted(bars, [](const Bar& a, const Bar& b) { return a.start < b.start; });
        m_bands.push_back({Band::Instants, m_trace.catalogue().tracks[track].process, track});
        m_bands.back().lanes.emplace_back(std::move(bars));
    }
}

void TimelineIndex::addCounterBands()
{
    std::vector<std::vector<CounterSample>> samples(m_trace.catalogue().counters.size());
    for (const auto& segment : m_trace.segments()) {
        for (const CounterSample& sample : segment->counterSamples) {
            samples[sample.counter].push_back(sample);
            extend(m_span, {sample.time, sample.time});
        }
    }
    for (std::uint32_t counter = 0; counter < samples.size(); ++counter) {
        if (!samples[counter].empty())
            m_bands.push_back({Band::Counter,
                               m_trace.catalogue().counters[counter].process,
                               counter,
                               {},
                               CounterSeries(std::move(samples[counter]))});
    }
}

void TimelineIndex::sortBands()
{
    const Catalogue& catalogue = m_trace.catalogue();
    constexpr std::int64_t last = std::numeric_limits<std::int64_t>::max();
    std::ranges::stable_sort(m_bands, {}, [&](const Band& band) {
        const bool isCounter = band.kind == Band::Counter;
        return std::tuple(
            catalogue.processes[band.process].sortIndex.value_or(last), band.process, band.kind == Band::Frames,
            isCounter, isCounter ? 0 : catalogue.tracks[band.source].sortIndex.value_or(last), band.source, band.kind);
    });
}

TimelineIndex::Band::Kind TimelineIndex::kindOf(TrackId track, Layer layer) const
{
    if (layer == Layer::Ranges && !m_hierarchy.ordered(track, Layer::Work).empty())
        return Band::Ranges;
    return layer == Layer::Frames ? Band::Frames : Band::Slices;
}

TimelineIndex::Place TimelineIndex::placeOfSlice(SliceId slice) const
{
    const TrackId track = m_trace.track(slice);
    return placeOf(track, kindOf(track, layerOf(m_trace.label(slice).kind)), slice, m_trace.start(slice));
}

TimelineIndex::Place TimelineIndex::placeOfInstant(std::uint32_t item) const
{
    return placeOf(m_instants[item].instant->track, Band::Instants, item, m_instants[item].instant->time);
}

TimelineIndex::Place TimelineIndex::placeOf(TrackId track, Band::Kind kind, std::uint32_t item, Nanos start) const
{
    const std::size_t band = m_bandsOfTracks.at({track, kind});
    for (std::size_t lane = 0;; ++lane) {
        if (const auto bar = m_bands[band].lanes.at(lane).find(item, start))
            return {band, lane, *bar};
    }
}

} // namespace oplens
