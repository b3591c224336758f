#include "core/import/formats/xla/programlaunches.h"

namespace oplens::xla {

Interval ProgramLaunches::timeOf(SliceId slice) const
{
    const Nanos start = segmentWith(slice).start[rowOf(slice)];
    return {start, start + segmentWith(slice).duration[rowOf(slice)]};
}

const Label& ProgramLaunches::labelOf(SliceId slice) const
{
    return m_builder.catalogue().labels[segmentWith(slice).label[rowOf(slice)]];
}

void ProgramLaunches::add(SliceId slice, LineKind line, const EventStats& stats)
{
    const auto context = [](std::string_view type, std::string_view id) { return (std::string(type) += ':') += id; };
    const TrackId track = trackOf(slice);
    if (line == LineKind::TpuOperators && isDeviceWork(labelOf(slice).kind))
        m_work.push_back(slice);
    if (!stats.consumerId.empty() && (line == LineKind::Host || line == LineKind::Programs)) {
        auto& consumers =
            line == LineKind::Host ? m_hostConsumers[track] : m_runs[m_builder.catalogue().tracks[track].process];
        consumers.push_back({timeOf(slice), context(stats.consumerType, stats.consumerId)});
    }
    if (line == LineKind::Host && !stats.producerId.empty())
        m_producers.try_emplace(context(stats.producerType, stats.producerId), slice);
    if (line == LineKind::Host && labelOf(slice).kind == SliceKind::Step)
        m_tracksWithSteps.insert(track);
}

const ProgramLaunches::Consumer* ProgramLaunches::consumerAround(const std::vector<Consumer>& consumers, Nanos time)
{
    constexpr int mostSiblings = 16; // Those that ended before `time`, inside the one that is wanted.
    auto after = std::ranges::upper_bound(consumers, time, {}, [](const Consumer& c) { return c.time.begin; });
    for (int tried = 0; after != consumers.begin() && tried < mostSiblings; ++tried) {
        if ((--after)->time.contains(time))
            return &*after;
    }
    return nullptr;
}

SliceId ProgramLaunches::launchOf(const Consumer& run) const
{
    constexpr int longestChain = 8;
    SliceId launch = noSlice;
    const Consumer* consumer = &run;
    for (int length = 0; consumer && length < longestChain; ++length) {
        const auto producer = m_producers.find(consumer->context);
        if (producer == m_producers.end())
            break;
        const SliceId slice = producer->second;
        if (const SliceKind kind = labelOf(slice).kind;
            kind == SliceKind::Other || kind == SliceKind::ApiCall || kind == SliceKind::Operator)
            launch = slice;
        const auto consumers = m_hostConsumers.find(trackOf(slice));
        if (consumers == m_hostConsumers.end() || m_tracksWithSteps.contains(trackOf(slice)))
            break;
        consumer = consumerAround(consumers->second, timeOf(slice).begin);
    }
    return launch;
}

void ProgramLaunches::link()
{
    for (auto* byPlace : {&m_hostConsumers, &m_runs}) {
        for (auto& [place, consumers] : *byPlace)
            std::ranges::stable_sort(consumers, {}, [](const Consumer& consumer) { return consumer.time.begin; });
    }

    const auto correlate = [this](SliceId slice, SliceId launch) {
        constexpr std::uint64_t apartFromRecorded = std::uint64_t(1) << 62;
        segmentWith(slice).correlations.push_back({apartFromRecorded + launch, rowOf(slice)});
    };
    std::unordered_map<const Consumer*, SliceId> launchesOfRuns;
    std::set<SliceId> launches;
    for (const SliceId work : m_work) {
        const std::uint32_t process = m_builder.catalogue().tracks[trackOf(work)].process;
        const Consumer* run = consumerAround(m_runs[process], timeOf(work).begin);
        if (!run)
            continue;
        const auto [launch, isNew] = launchesOfRuns.try_emplace(run);
        if (isNew)
            launches.insert(launch->second = launchOf(*run));
        if (launch->second != noSlice)
            correlate(work, launch->second);
    }

    launches.erase(noSlice);
    for (const SliceId launch : launches) {
        correlate(launch, launch);
        if (const Label old = labelOf(launch); old.kind == SliceKind::Other)
            segmentWith(launch).label[rowOf(launch)] =
                m_builder.label(m_builder.catalogue().strings[old.name], {}, {SliceKind::ApiCall});
    }
    for (const auto& segment : m_builder.segments())
        std::ranges::stable_sort(segment->correlations, {}, &Correlation::row);
}

} // namespace oplens::xla
