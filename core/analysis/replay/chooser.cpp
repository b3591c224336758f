#include "core/analysis/replay/chooser.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/analysers/operators/operatorcalls.h"
#include "core/analysis/replay/savings.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/cycles.h"
#include "core/analysis/time/slicecauses.h"
#include "core/config/kernelpatterns.h"
#include "core/model/replayedwork.h"

#include <set>

namespace oplens::replay {
namespace {

constexpr Interval allTime{std::numeric_limits<Nanos>::min() / 2, std::numeric_limits<Nanos>::max() / 2};

/// Sorted and disjoint.
std::vector<Interval> joined(std::vector<Interval> times)
{
    std::ranges::stable_sort(times, {}, &Interval::begin);
    std::vector<Interval> all;
    for (const Interval& time : times) {
        if (all.empty() || time.begin > all.back().end)
            all.push_back(time);
        all.back().end = std::max(all.back().end, time.end);
    }
    return all;
}

std::vector<Interval> timesOf(Cause cause, const CauseMap& map, std::span<const Interval> within)
{
    std::vector<Interval> times;
    for (const Interval& window : within) {
        map.divide(window, [&](const Stretch& part) {
            if (part.cause == cause)
                times.push_back(part.time);
        });
    }
    return times;
}

bool isHostsTime(PartKind kind)
{
    return kind <= PartKind::Sync;
}

/// The times whose compilation `step_costs` calls the first, or all others.
std::vector<Interval> timesOfCompilation(const Context& context, bool isFirst)
{
    const auto account = TimeAccount::of(context);
    const std::vector<bool> isStarting = account->startingSteps(context);
    std::vector<Interval> times;
    for (std::size_t place = 0; place < isStarting.size(); ++place) {
        if (isStarting[place] == isFirst)
            times.push_back(account->steps()[place].withGap());
    }
    return joined(std::move(times));
}

QStringList listOf(const std::set<std::string_view>& names)
{
    QStringList list;
    for (const std::string_view name : names)
        list << toQString(name);
    return list;
}

} // namespace

Chooser::Chooser(const Graph& graph, const GraphRank& rank, const Trace& trace, Portion& portion)
    : m_graph(graph)
    , m_rank(rank)
    , m_trace(trace)
    , m_portion(portion)
{
}

std::vector<std::uint32_t> Chooser::lanes() const
{
    std::vector<std::uint32_t> all;
    all.reserve(m_rank.threads.size() + m_rank.streams.size());
    for (const auto& [track, lane] : m_rank.threads)
        all.push_back(lane);
    all.insert(all.end(), m_rank.streams.begin(), m_rank.streams.end());
    return all;
}

template <typename IsWanted>
void Chooser::addParts(std::uint32_t lane, IsWanted isWanted, float share)
{
    for (PartId part = m_graph.lanes[lane].firstPart + 1; part < m_graph.lanes[lane].endPart; ++part) {
        if (isWanted(m_graph.parts[part]))
            m_portion.add(part, share);
    }
}

/// Adds as much of each part of a wanted kind as the times cover. They must be sorted and disjoint.
template <typename IsWanted>
void Chooser::addDuring(std::uint32_t lane, std::span<const Interval> times, IsWanted isWanted, float share)
{
    const Part* first = m_graph.parts.data();
    const Part* part = first + m_graph.lanes[lane].firstPart + 1;
    const Part* end = first + m_graph.lanes[lane].endPart;
    for (auto time = times.begin(); part != end && time != times.end();) {
        const Interval own{part[-1].end, part->end};
        if (own.end < time->begin) {
            part = std::ranges::lower_bound(part, end, time->begin, {}, &Part::end);
        } else if (time->end < own.begin) {
            time = std::ranges::lower_bound(time, times.end(), own.begin, {}, &Interval::end);
        } else if (!isWanted(part->kind)) {
            ++part;
        } else {
            const Nanos covered = std::min(own.end, time->end) - std::max(own.begin, time->begin);
            const auto id = static_cast<PartId>(part - first);
            if (covered == own.length() && time->contains(own.begin))
                m_portion.add(id, share);
            else if (covered > 0)
                m_portion.add(id, share * static_cast<float>(covered) / static_cast<float>(own.length()));
            if (own.end < time->end)
                ++part;
            else
                ++time;
        }
    }
}

void Chooser::addKind(PartKind kind, float share)
{
    for (const std::uint32_t lane : lanes())
        addParts(
            lane, [kind](const Part& part) { return part.kind == kind; }, share);
}

Nanos Chooser::timeOf(PartKind kind, Interval within) const
{
    Nanos time = 0;
    for (const std::uint32_t lane : lanes()) {
        for (PartId part = m_graph.lanes[lane].firstPart + 1; part < m_graph.lanes[lane].endPart; ++part) {
            if (m_graph.parts[part].kind == kind && within.contains(m_graph.parts[part].end - 1))
                time += m_graph.lengthOf(part);
        }
    }
    return time;
}

void Chooser::addStep(std::size_t place, float share)
{
    const GraphStep& step = m_rank.steps[place];
    const Interval onHost{step.startsAfresh ? step.recorded.time.begin : m_rank.steps[place - 1].recorded.time.end,
                          step.recorded.time.end};
    for (const auto& [track, lane] : m_rank.threads)
        addDuring(lane, std::array{onHost}, isHostsTime, share);
    const auto isOwnWork = [](PartKind kind) {
        return kind == PartKind::Kernel || kind == PartKind::Copy || isPause(kind);
    };
    for (const std::uint32_t lane : m_rank.streams)
        addDuring(lane, std::array{step.recorded.withGap()}, isOwnWork, share);
}

void Chooser::addOwnTime(TrackId thread, std::span<const Interval> times)
{
    if (const auto lane = m_rank.threads.find(thread); lane != m_rank.threads.end())
        addDuring(lane->second, times, isOwnTime);
}

void Chooser::addSlices(std::span<const SliceId> slices, Reach reach, float share)
{
    ThreadTimes times;
    std::vector<SliceId> work;
    std::vector<SliceId> replayed;
    for (const SliceId slice : slices) {
        if (isDeviceWork(m_trace.label(slice).kind))
            work.push_back(slice);
        else if (m_trace.isReplayed(slice))
            replayed.push_back(slice);
        else
            times[m_trace.track(slice)].push_back(m_trace.interval(slice));
    }
    std::ranges::copy(workOfReplayed(m_trace, std::move(replayed)), std::back_inserter(work));
    addTimes(std::move(times), std::move(work), reach, share);
}

void Chooser::addTimes(ThreadTimes times, std::vector<SliceId> work, Reach reach, float share)
{
    const auto& launches = m_trace.derived<Launches>();
    for (auto& [track, own] : times) {
        own = joined(std::move(own));
        if (const auto thread = m_rank.threads.find(track); thread != m_rank.threads.end())
            addDuring(
                thread->second, own,
                [reach](PartKind kind) {
                    return kind == PartKind::WaitForDevice
                             ? reach.waits
                             : reach.ownTime && (isHostsTime(kind) || kind == PartKind::Communication);
                },
                share);
    }
    if (!reach.deviceWork)
        return;
    std::ranges::sort(work);
    if (times.empty()) { // This must be quick, since each kernel may get a factor of its own.
        work.erase(std::ranges::unique(work).begin(), work.end());
        for (const SliceId slice : work) {
            if (const PartId part = m_rank.workParts[&launches.of(slice) - launches.work().data()]; part != noId)
                m_portion.add(part, share);
        }
        return;
    }
    const auto isInside = [&](SliceId call) {
        const auto own = call == noSlice ? times.end() : times.find(m_trace.track(call));
        if (own == times.end())
            return false;
        const auto time = std::ranges::upper_bound(own->second, m_trace.start(call), {}, &Interval::end);
        return time != own->second.end() && time->begin <= m_trace.start(call)
            && m_trace.end(call) <= time->end + m_trace.resolution();
    };
    addWork([&](const Launches::Work& item) {
        return std::ranges::binary_search(work, item.slice) || isInside(item.launch)
                    || isInside(m_trace.recordedAs(item.owner))
                 ? share
                 : 0;
    });
}

void Chooser::addClass(const Context& context, std::string_view name)
{
    if (name == activityName(Activity::Communication))
        return addKind(PartKind::Communication);
    KernelClassifier classifier(context.settings);
    const std::vector<KernelClass> classes = classifier.classifyWithOperators(context.rank);
    addWork([&](const Launches::Work& work) { return classes[m_trace.labelId(work.slice)].name == name; });
}

QStringList Chooser::addKernels(const QString& text)
{
    std::vector<bool> matches;
    QStringList names;
    for (const Label& label : m_trace.catalogue().labels) {
        const std::string_view name = m_trace.text(label.name);
        if (isDeviceWork(label.kind))
            names << toQString(shortWorkName(name, label.kind));
        matches.push_back(isDeviceWork(label.kind)
                          && (toQString(name).contains(text, Qt::CaseInsensitive)
                              || names.back().contains(text, Qt::CaseInsensitive)));
    }
    addWork([&](const Launches::Work& work) { return matches[m_trace.labelId(work.slice)]; });
    return names;
}

Result<QStringList> Chooser::addOperators(const Context& context, std::string_view name)
{
    const Query everything;
    OPLENS_LET(scope, SliceScope::of(context, everything));
    OperatorCalls calls(context, everything, scope);
    std::vector<std::optional<bool>> matches(m_trace.catalogue().labels.size());
    std::set<std::string_view> names;
    std::vector<SliceId> slices;
    m_trace.forEachSliceAndReplay([&](SliceId slice) {
        if (!calls.isCall(slice))
            return;
        std::optional<bool>& known = matches[m_trace.labelId(slice)];
        if (!known) {
            const OperatorVariant& variant = calls.variantOf(slice);
            known = name == variant.name || name == variant.type || name == m_trace.name(slice)
                 || name == className(variant.opClass);
            names.insert(variant.name);
        }
        if (*known)
            slices.push_back(slice);
    });
    addSlices(slices, {});
    return listOf(names);
}

Result<QStringList> Chooser::addModule(const Context& context, const std::string& path)
{
    const Query byModule{.groupBy = "module"};
    OPLENS_LET(scope, SliceScope::of(context, byModule));
    OperatorCalls calls(context, byModule, scope);
    Places places(m_trace, byModule.groupBy);
    std::vector<bool> isInside{false}; // By node. The tree grows as operators name their modules.
    QStringList paths;
    const auto holds = [&](SliceId call, SliceId slice) {
        const bool isFrame = slice != noSlice && m_trace.label(slice).kind == SliceKind::Frame;
        const PathTree::Node node = isFrame ? m_trace.derived<Origins>().of(slice).module
                                            : places.of(call == noSlice ? nullptr : &calls.variantOf(call), slice).node;
        for (auto next = static_cast<PathTree::Node>(isInside.size()); next <= node; ++next) {
            const std::string own = places.label(next);
            isInside.push_back(isInside[places.tree().parent(next)] || own == path);
            paths << toQString(own);
        }
        return isInside[node];
    };
    for (const auto& [track, lane] : m_rank.threads) {
        addParts(lane, [&](const Part& part) {
            return isHostsTime(part.kind) && part.slice != noSlice
                && holds(calls.isCall(part.slice) ? part.slice : noSlice, part.slice);
        });
    }
    addWork([&](const Launches::Work& work) {
        const SliceId owner = calls.ownerOf(work);
        return holds(owner, owner != noSlice ? owner : work.site);
    });
    return paths;
}

/// Work has its cause wherever it runs, also where other work hides it. The causes of an idle device are times.
void Chooser::addCause(const Context& context, Cause cause, std::span<const Interval> within)
{
    using enum Cause;
    if (cause == Sync || cause == Communication)
        return addKind(cause == Sync ? PartKind::WaitForDevice : PartKind::Communication);
    const auto account = TimeAccount::of(context);
    const TimeAccount::Causes& causes = account->causes(context);
    SliceCauses meanings(context);
    addWork([&](const Launches::Work& work) { return meanings.ofWork(work) == cause; });
    const std::vector<Interval> times = timesOf(cause, causes.map(), within);
    for (const std::uint32_t lane : m_rank.streams) {
        if (cause == Input || cause == Compilation || cause >= Launch)
            addDuring(lane, times, isPause);
    }
    if (cause == Queued || (causes.ofDevices && (cause == Work || cause == Conversion)))
        return;
    const std::vector<Interval> ofHost = cause >= Launch ? times : timesOf(cause, causes.host.causes(), within);
    for (const auto& [track, lane] : m_rank.threads)
        addDuring(lane, ofHost, isHostsTime);
}

/// No faster host brings a request sooner, or shortens what the profiler left out.
void Chooser::addHost()
{
    std::vector<Interval> times{allTime};
    const auto leaveOut = [&times](Interval time) {
        if (time.length() > 0 && time.begin >= times.back().begin) {
            times.back().end = time.begin;
            times.push_back({time.end, allTime.end});
        }
    };
    for (std::size_t place = 1; place < m_rank.steps.size(); ++place) {
        const PacedStep& step = m_rank.steps[place].recorded;
        if (m_rank.steps[place].startsAfresh || !step.isGapCounted)
            leaveOut({m_rank.steps[place - 1].recorded.done, step.time.begin});
    }
    for (const auto& [track, lane] : m_rank.threads)
        addDuring(lane, times, isOwnTime);
}

/// A row of any table can be changed by its name alone.
Result<QStringList> Chooser::addNamed(const Context& context, const QString& name)
{
    const std::string text = name.toStdString();
    std::vector<bool> matches;
    for (const Label& label : m_trace.catalogue().labels)
        matches.push_back(m_trace.text(label.name) == text);
    std::vector<SliceId> slices;
    m_trace.forEachSliceAndReplay([&](SliceId slice) {
        if (matches[m_trace.labelId(slice)])
            slices.push_back(slice);
    });
    const std::size_t before = m_portion.ranges().size();
    addSlices(slices, {});
    for (const Target::Kind kind : {Target::Class, Target::Cause, Target::Operator, Target::Module}) {
        const QStringList possible = possibleNames(kind, context.settings);
        if (m_portion.ranges().size() == before && (possible.isEmpty() || possible.contains(name)))
            OPLENS_TRY(addTarget(context, {kind, name}));
    }
    return QStringList();
}

Result<QStringList> Chooser::addTarget(const Context& context, const Target& target)
{
    const std::string name = target.name.toStdString();
    switch (target.kind) {
    case Target::Kernel:
        return addKernels(target.name);
    case Target::Operator:
        return addOperators(context, name);
    case Target::Module:
        return addModule(context, name);
    case Target::Named:
        return addNamed(context, target.name);
    case Target::Straggler: // It takes all ranks together.
        break;
    case Target::Overlap:
        addHideableTransfers(*this, context);
        break;
    case Target::Launches:
        addLaunching(*this, context);
        break;
    case Target::Roof:
        OPLENS_TRY(addTimeAboveRoof(*this, context));
        break;
    case Target::Gpu:
        OPLENS_TRY(addTimeBeyondGpu(*this, context, target.name));
        break;
    case Target::Class:
        addClass(context, name);
        break;
    case Target::Host:
        addHost();
        break;
    case Target::Cause:
        const auto cause = static_cast<Cause>(possibleNames(target.kind, context.settings).indexOf(target.name));
        if (cause == Cause::Compilation || cause == Cause::FirstCompilation)
            addCause(context, Cause::Compilation, timesOfCompilation(context, cause == Cause::FirstCompilation));
        else
            addCause(context, cause, m_trace.derived<Cycles>().all());
        break;
    }
    return QStringList();
}

QStringList possibleNames(Target::Kind kind, const Settings& settings)
{
    QStringList names;
    if (kind == Target::Class) {
        for (const KernelPattern& pattern : KernelPattern::all(settings))
            names << pattern.name;
        names << "communication"
              << "copy" << toQString(unknownKernelClass);
        names.removeDuplicates();
    }
    for (std::size_t cause = 0; kind == Target::Cause && cause < causeCount; ++cause)
        names << toQString(causeName(static_cast<Cause>(cause)));
    return names;
}

} // namespace oplens::replay
