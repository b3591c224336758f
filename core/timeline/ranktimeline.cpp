#include "core/timeline/ranktimeline.h"

#include "core/analysis/analysers/kernels/kernelfacts.h"
#include "core/analysis/cluster/collectives.h"
#include "core/base/statistics.h"
#include "core/base/system.h"

namespace oplens {

Status RankTimeline::checkRoom(const Rank& rank)
{
    constexpr std::int64_t bytesPerSlice = 2 * sizeof(Bar); // With the coarser levels, and the flows.
    constexpr std::int64_t moreWithDevice = 2 * sizeof(Bar); // The origins, gaps and queue.
    return checkRoomFor(rank.trace->sliceCount() * (bytesPerSlice + (rank.trace->hasDeviceWork() ? moreWithDevice : 0)),
                        Tr::tr("This timeline"), Tr::tr("Close other profiles, or record fewer steps."));
}

RankTimeline::RankTimeline(TimelineSource from, int rankId, RankPtr loaded, Task& task)
    : source(std::move(from))
    , id(rankId)
    , rank(std::move(loaded))
    , index(&trace().derived<TimelineIndex>())
    , account(TimeAccount::of(*rank, source.settings))
    , classes(trace().catalogue().labels.size())
    , m_parsers(source.analysers->parsers(source.settings))
    , m_shortNames(classes.size())
{
    addSteps();
    if (trace().hasDeviceWork())
        inContext({}, task, [this](const Context& context) { addDevices(context); });
    outline = Outline(*rank, devices);
    addStrip();
}

void RankTimeline::addSteps()
{
    std::optional<Interval> hull = index->span();
    std::vector<Bar> bars;
    std::vector<std::pair<Nanos, std::size_t>> usual;
    std::vector<std::pair<Nanos, std::size_t>> odd;
    for (const PacedStep& step : account->steps()) {
        const Interval time = step.period();
        const bool isOdd = step.isPartial || step.isWarmUp || step.isOutlier || step.hasPartialCalls || !step.hasDetail;
        (isOdd ? odd : usual).emplace_back(time.length(), bars.size());
        // Stored steps may overlap, and a lane's bars must not.
        const Nanos begin = bars.empty() ? time.begin : std::max(time.begin, bars.back().end);
        bars.push_back({begin, std::max(begin, time.end), static_cast<std::uint32_t>(bars.size()), 0});
        extend(hull, time);
    }
    steps = Lane(std::move(bars));
    span = hull.value_or(Interval{0, 1});
    if (auto& candidates = usual.empty() ? odd : usual; !candidates.empty()) {
        const auto middle = candidates.begin() + std::ssize(candidates) / 2;
        std::ranges::nth_element(candidates, middle);
        m_typicalStep = middle->second;
    }
}

void RankTimeline::addDevices(const Context& context)
{
    KernelClassifier classifier(source.settings);
    const auto& facts = trace().derived<KernelFacts>();
    std::vector<Activity> activities;
    for (const KernelClass& own : classifier.classifyWithOperators(*rank)) {
        const Label& label = trace().catalogue().labels[activities.size()];
        if (isDeviceWork(label.kind))
            classes[activities.size()] = own.name;
        if (label.kind == SliceKind::Kernel || label.kind == SliceKind::Collective)
            m_shortNames[activities.size()] = facts.shortName(activities.size());
        activities.push_back(own.activity);
    }
    std::map<std::string_view, Nanos> times;
    for (const Launches::Work& work : trace().derived<Launches>().work())
        times[classes[trace().labelId(work.slice)]] += trace().duration(work.slice);
    for (const auto& [name, time] : times)
        classesByTime.emplace_back(name);
    std::ranges::stable_sort(classesByTime, std::greater(), [&times](const std::string& name) { return times[name]; });

    m_causes = &account->causes(context);
    for (const TimeAccount::Device& device : account->devices())
        devices.emplace_back(context, *account, device, activities);
}

void RankTimeline::addStrip()
{
    for (const Label& label : trace().catalogue().labels) {
        const std::string& own = classes[m_stripLanes.size()];
        const bool isCollective = own == "communication" || cluster::isCollective(trace(), label);
        m_stripLanes.push_back(isCollective ? 1 : own.empty() ? std::nullopt : std::optional(0));
    }
    std::array<std::vector<Bar>, 2> bars;
    trace().forEachSlice([&](SliceId slice) {
        if (const LabelId label = trace().labelId(slice); m_stripLanes[label])
            bars[*m_stripLanes[label]].push_back({trace().start(slice), trace().end(slice), slice, label});
    });
    m_work = Lane::ofOverlapping(std::move(bars[0]));
    m_collectives = Lane::ofOverlapping(std::move(bars[1]));
    if (!m_work.bars().empty() || !outline.mainThread)
        return;
    // The first lane that divides the steps.
    for (const Lane& lane : outline.items[*outline.mainThread].lanes) {
        strip[0] = lane.bars().size() > strip[0]->bars().size() ? &lane : strip[0];
        if (lane.bars().size() > 2 * std::max<std::size_t>(steps.bars().size(), 1))
            break;
    }
}

std::string_view RankTimeline::nameOf(LabelId label) const
{
    return m_shortNames[label].empty() ? trace().text(trace().catalogue().labels[label].name) : m_shortNames[label];
}

std::optional<std::size_t> RankTimeline::stepNear(Nanos time) const
{
    const auto bars = steps.bars();
    if (bars.empty())
        return std::nullopt;
    return std::min<std::size_t>(std::ranges::upper_bound(bars, time, {}, &Bar::end) - bars.begin(), bars.size() - 1);
}

std::optional<int> RankTimeline::laneInStrip(SliceId slice) const
{
    const auto lane = m_stripLanes[trace().labelId(slice)];
    return lane || !strip[0]->find(slice, trace().start(slice)) ? lane : 0;
}

QString RankTimeline::hostDuring(Interval gap) const
{
    return m_causes ? toQString(m_causes->host.nameDuring(gap)) : QString();
}

} // namespace oplens
