#include "core/analysis/advice/callbook.h"

#include "core/analysis/analysers/operators/origins.h"
#include "core/analysis/analysers/sidework/contents.h"
#include "core/model/flowlinks.h"
#include "core/model/launches.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <numeric>

namespace oplens::advice {
namespace {

void addTensorsOf(const QJsonArray& list, std::vector<std::vector<std::int64_t>>& tensors)
{
    for (const QJsonValue input : list) {
        const QJsonArray sizes = input.toArray();
        if (sizes.isEmpty() || sizes[0].isArray()) {
            addTensorsOf(sizes, tensors);
            continue;
        }
        auto& tensor = tensors.emplace_back();
        for (const QJsonValue size : sizes)
            tensor.push_back(size.toInteger());
    }
}

} // namespace

std::vector<std::vector<std::int64_t>> CallGroup::inputs() const
{
    std::vector<std::vector<std::int64_t>> tensors;
    addTensorsOf(QJsonDocument::fromJson(QByteArray::fromStdString(facts.shapes)).array(), tensors);
    return tensors;
}

CallBook::CallBook(const Rank& rank, const OpParserFactory& parsers, const StepBook& steps,
                   const IntervalUnion& sideWork)
    : m_trace(*rank.trace)
    , m_step(steps.meanPeriod().value_or(0))
{
    std::vector<Interval> times;
    for (const auto& [number, step] : steps.byNumber()) {
        if (step->divided > 0)
            times.push_back(step->time);
    }
    if (times.empty() || parsers.notation().namesNodes() || !m_trace.has(SliceKind::Operator))
        return;
    m_stepCount = std::ssize(times);
    m_isOfProfiledSteps = steps.scaleOfDetail() != 1;
    const IntervalUnion steady(std::move(times));
    const auto& hierarchy = m_trace.derived<Hierarchy>();
    const auto& phases = m_trace.derived<PhaseMap>();
    std::unordered_map<std::uint64_t, std::uint32_t> places;
    SliceColumn<std::uint32_t> placeOf(m_trace, replay::noId);
    for (TrackId track = 0; track < m_trace.catalogue().tracks.size(); ++track) {
        Nanos until = std::numeric_limits<Nanos>::min();
        std::optional<Phase> phase;
        for (const SliceId slice : hierarchy.ordered(track, Layer::Host)) {
            if (m_trace.label(slice).kind != SliceKind::Operator)
                continue;
            const Nanos start = m_trace.start(slice);
            const bool isOutermost = start >= until;
            if (isOutermost) {
                until = m_trace.end(slice);
                phase = !steady.contains(start)
                          ? std::nullopt
                          : std::optional(sideWork.contains(start) ? Phase::Other : phases.at(start));
            }
            if (!phase)
                continue;
            const std::uint64_t key = (std::uint64_t(m_trace.labelId(slice)) * phaseCount + std::size_t(*phase)) << 32
                                    | m_trace.signature(slice);
            const auto [place, isNew] = places.try_emplace(key, m_groups.size());
            if (isNew)
                m_groups.push_back({m_trace.name(slice), *phase,
                                    parsers.describe(OpCall::of(m_trace, slice), rank.device),
                                    m_trace.isNamed(slice, Term::HeavyOperator)});
            CallGroup& group = m_groups[placeOf[slice] = place->second];
            group.slices.push_back(slice);
            if (isOutermost)
                group.outermost.push_back(slice);
            const OpClass opClass = group.facts.opClass;
            const bool isLayer = opClass <= OpClass::Pooling || group.isHeavy;
            for (SliceId caller = isLayer ? hierarchy.parent(slice) : noSlice;
                 caller != noSlice && placeOf[caller] != replay::noId; caller = hierarchy.parent(caller)) {
                CallGroup& outer = m_groups[placeOf[caller]];
                outer.callsLayer = true;
                outer.isInnermost &= outer.facts.opClass != opClass || !group.facts.flops;
            }
            group.self += hierarchy.self(slice);
            group.total += m_trace.duration(slice);
        }
    }
    for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
        if (work.owner == noSlice || placeOf[work.owner] == replay::noId
            || m_trace.label(work.slice).kind != SliceKind::Kernel)
            continue;
        CallGroup& group = m_groups[placeOf[work.owner]];
        group.work += m_trace.duration(work.slice);
        if (group.kernel == noSlice || m_trace.duration(work.slice) > m_trace.duration(group.kernel))
            group.kernel = work.slice;
    }
    for (CallGroup& group : m_groups)
        m_byWork.emplace_back(&group)->work = m_trace.hasDeviceWork() ? group.work : group.self;
    std::ranges::stable_sort(m_byWork, std::greater(), &CallGroup::work);
}

CallGroups CallBook::where(const std::function<bool(const CallGroup&)>& isWanted)
{
    CallGroups groups;
    for (CallGroup* group : m_byWork) {
        if (isWanted(*group))
            groups.push_back(group);
    }
    return groups;
}

CallGroups CallBook::named(Term term)
{
    return where([&](const CallGroup& group) { return means(term, group); });
}

double CallBook::callsPerStep(const CallGroups& groups) const
{
    std::int64_t count = 0;
    for (const CallGroup* group : groups)
        count += std::ssize(group->slices);
    return perStep(count);
}

Loss CallBook::lossOf(const CallGroups& groups) const
{
    Nanos work = 0;
    for (const CallGroup* group : groups)
        work += group->work;
    return lossOf(groups, work);
}

Loss CallBook::lossOf(const CallGroups& groups, Nanos time) const
{
    Loss loss{.time = std::min(time / m_stepCount, m_step), .whole = m_step, .isOfProfiledStep = m_isOfProfiledSteps};
    if (!groups.empty()) {
        const SliceId call = groups[0]->slices[groups[0]->slices.size() / 2];
        const SliceId shown = groups[0]->kernel == noSlice ? call : groups[0]->kernel;
        loss.example = {.name = toQString(groups[0]->name), .time = m_trace.interval(shown), .slice = call};
    }
    return loss;
}

Nanos CallBook::timeWithin(const CallGroups& groups) const
{
    replay::ThreadTimes times;
    for (const CallGroup* group : groups) {
        for (const SliceId slice : group->slices)
            times[m_trace.track(slice)].push_back(m_trace.interval(slice));
    }
    std::map<TrackId, IntervalUnion> unions;
    Nanos sum = 0;
    for (auto& [track, own] : times) {
        const Nanos length = unions.emplace(track, std::move(own)).first->second.length();
        sum += m_trace.hasDeviceWork() ? 0 : length;
    }
    for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
        const auto own = work.launch == noSlice ? unions.end() : unions.find(m_trace.track(work.launch));
        sum += own != unions.end() && own->second.contains(work.issued) ? m_trace.duration(work.slice) : 0;
    }
    return sum;
}

std::vector<SliceId> CallBook::gradientsOf(const replay::ThreadTimes& forward) const
{
    const std::map<TrackId, IntervalUnion> unions(forward.begin(), forward.end());
    const auto isGradientLink = [this](std::string_view flow) {
        return m_trace.vocabulary().is(Term::ForwardToBackward, flow);
    };
    std::vector<SliceId> nodes;
    for (const auto& [call, node] : linksOfFlows(m_trace, isGradientLink)) {
        if (const auto own = unions.find(m_trace.track(call));
            own == unions.end() || !own->second.contains(m_trace.start(call)))
            continue;
        const SliceId engine = m_trace.derived<Hierarchy>().parent(node);
        nodes.push_back(engine != noSlice && m_trace.label(engine).role == SliceRole::Backward ? engine : node);
    }
    return nodes;
}

bool CallBook::isSpread(const CallGroups& groups) const
{
    Nanos longest = 0;
    Nanos all = 0;
    for (const CallGroup* group : groups) {
        all += group->total;
        for (const SliceId slice : group->slices)
            longest = std::max(longest, m_trace.duration(slice));
    }
    return 2 * longest < all;
}

QString CallBook::namesOf(const CallGroups& groups)
{
    constexpr qsizetype most = 4;
    std::map<std::string_view, Nanos> byName;
    for (const CallGroup* group : groups)
        byName[group->name] += group->work;
    std::vector<std::pair<std::string_view, Nanos>> sorted(byName.begin(), byName.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
    QStringList names;
    for (const auto& [name, work] : sorted) {
        if (names.size() < most && work >= sorted[0].second / 8)
            names << plainName(name);
    }
    return names.join(", ");
}

QString CallBook::callerOf(const CallGroups& groups) const
{
    if (!m_trace.has(SliceKind::Frame))
        return {};
    const auto& origins = m_trace.derived<Origins>();
    std::vector<Nanos> times(origins.sources.size());
    for (const CallGroup* group : groups) {
        for (const SliceId slice : group->slices)
            times[origins.of(slice).source] += group->work / std::ssize(group->slices) + 1;
    }
    return plainName(
        origins.sources.name(static_cast<PathTree::Node>(std::ranges::max_element(times) - times.begin())));
}

double elementsOf(const std::vector<std::int64_t>& sizes)
{
    return std::accumulate(sizes.begin(), sizes.end(), 1.0, std::multiplies());
}

Fix fixOf(const CallGroups& groups, double factor)
{
    Fix fix{{.factor = factor}};
    for (const CallGroup* group : groups)
        fix[0].slices.insert(fix[0].slices.end(), group->slices.begin(), group->slices.end());
    return fix;
}

void markAsNamed(const CallGroups& groups)
{
    for (CallGroup* group : groups)
        group->isNamed = true;
}

} // namespace oplens::advice
