#include "core/analysis/time/inference/mainloop.h"

#include "core/analysis/operators/opparser.h"
#include "core/analysis/time/cycles.h"
#include "core/analysis/time/pauses.h"
#include "core/base/sort.h"
#include "core/base/statistics.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

#include <set>
#include <unordered_map>

namespace oplens {
namespace {

bool isPartOfStep(SliceRole role)
{
    return role == SliceRole::Input || role == SliceRole::Backward || role == SliceRole::Optimizer;
}

/// Finds the calls and landmarks of a whole trace.
class LoopReader {
public:
    explicit LoopReader(const Rank& rank)
        : m_rank(rank)
        , m_trace(*rank.trace)
        , m_hierarchy(m_trace.derived<Hierarchy>())
    {
        for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
            if (work.launch != noSlice && m_trace.label(work.slice).kind != SliceKind::Copy)
                ++m_launched.try_emplace(work.launch, 0, m_trace.labelId(work.slice)).first->second.first;
        }
        const auto thread = busiestTrack(Layer::Host);
        track = thread ? thread : busiestTrack(Layer::Work);
        if (thread)
            readHost();
        else if (track)
            readStream();
        sortNearlySorted(calls, [](const auto& a, const auto& b) { return a.time.begin < b.time.begin; });
        sortNearlySorted(landmarks, [](const auto& a, const auto& b) { return a.first < b.first; });
        const auto areOneBackwardPass = [](const auto& a, const auto& b) {
            return a.second.label == MainLoop::Landmark::backwardPass && b.second.label == a.second.label;
        };
        landmarks.erase(std::unique(landmarks.begin(), landmarks.end(), areOneBackwardPass), landmarks.end());
    }

    std::optional<TrackId> track;
    std::vector<MainLoop::Call> calls;
    std::vector<std::pair<Nanos, MainLoop::Landmark>> landmarks; ///< By start.
    std::vector<std::pair<Nanos, MainLoop::GraphLaunch>> graphLaunches;

private:
    bool isCall(SliceId slice) const
    {
        const Label& label = m_trace.label(slice);
        return isOperator(label.kind) || isPartOfStep(label.role) || label.kind == SliceKind::Kernel
            || (label.kind == SliceKind::ApiCall && m_launched.contains(slice));
    }

    /// A thread that runs an optimizer comes first, and the backward pass counts for nothing.
    std::optional<TrackId> busiestTrack(Layer layer) const
    {
        std::optional<TrackId> busiest;
        std::pair<bool, std::int64_t> most{false, 0};
        for (TrackId other = 0; other < m_trace.catalogue().tracks.size(); ++other) {
            std::pair<bool, std::int64_t> own{false, 0};
            std::optional<Nanos> backwardEnd;
            for (const SliceId slice : m_hierarchy.ordered(other, layer)) {
                const SliceRole role = m_trace.label(slice).role;
                if (role == SliceRole::Backward)
                    backwardEnd = std::max<std::optional<Nanos>>(backwardEnd, m_trace.end(slice));
                else if (!(m_trace.start(slice) < backwardEnd) && isCall(slice))
                    own = {own.first || role == SliceRole::Optimizer, own.second + 1};
            }
            if (own > most)
                std::tie(most, busiest) = std::pair(own, other);
        }
        return busiest;
    }

    void readHost()
    {
        const auto& tracks = m_trace.catalogue().tracks;
        for (TrackId other = 0; other < tracks.size(); ++other) {
            if (tracks[other].process == tracks[*track].process)
                readThread(other);
        }
    }

    void readThread(TrackId thread)
    {
        std::optional<Nanos> callEnd;
        std::optional<Nanos> landmarkEnd;
        for (const SliceId slice : m_hierarchy.ordered(thread, Layer::Host)) {
            const Label& label = m_trace.label(slice);
            if (thread == track ? !isCall(slice) : label.role != SliceRole::Backward)
                continue;
            const Interval time = m_trace.interval(slice);
            const auto launch = label.kind == SliceKind::ApiCall ? m_launched.find(slice) : m_launched.end();
            const bool isLaunch = launch != m_launched.end();
            const bool isGraph = isLaunch && launch->second.first > 1;
            // A server replays another graph for each batch size.
            const LabelId identity = isLaunch && !isGraph ? launch->second.second : m_trace.labelId(slice);
            if (!(time.begin < callEnd)) {
                calls.push_back({time, slice, identity, label.role});
                callEnd = time.end;
            }
            if (isGraph)
                graphLaunches.emplace_back(time.begin, MainLoop::GraphLaunch{0, launch->second});
            if (time.begin < landmarkEnd)
                continue;
            const OpClass opClass = label.kind == SliceKind::Operator ? classOf(slice) : OpClass::Other;
            const bool isLandmark = opClass <= OpClass::Loss || opClass == OpClass::Pooling
                                 || opClass == OpClass::Embedding || label.role == SliceRole::Region || isGraph
                                 || (isLaunch && !m_trace.has(SliceKind::Operator));
            if (isLandmark && !isPartOfStep(label.role))
                landmarks.emplace_back(time.begin, MainLoop::Landmark{0, identity, m_trace.signature(slice),
                                                                      opClass == OpClass::Embedding,
                                                                      opClass == OpClass::Normalisation});
            else if (label.role == SliceRole::Backward)
                landmarks.emplace_back(time.begin, MainLoop::Landmark{0, MainLoop::Landmark::backwardPass});
            if (isLandmark || label.role == SliceRole::Backward || label.role == SliceRole::Input)
                landmarkEnd = time.end;
        }
    }

    void readStream()
    {
        for (const SliceId slice : m_hierarchy.ordered(*track, Layer::Work)) {
            if (isCall(slice)) {
                calls.push_back({m_trace.interval(slice), slice, m_trace.labelId(slice)});
                landmarks.emplace_back(m_trace.start(slice), MainLoop::Landmark{0, m_trace.labelId(slice)});
            }
        }
    }

    /// Without the user's rules, which must not move the steps.
    OpClass classOf(SliceId slice)
    {
        const auto [known, isNew] = m_classes.try_emplace(m_trace.labelId(slice));
        if (isNew)
            known->second = OpParserFactories::builtIn()
                                .of(m_rank.framework)
                                .describe(OpCall::of(m_trace, slice), m_rank.device)
                                .opClass;
        return known->second;
    }

    const Rank& m_rank;
    const Trace& m_trace;
    const Hierarchy& m_hierarchy;
    std::unordered_map<LabelId, OpClass> m_classes;
    std::unordered_map<SliceId, std::pair<std::size_t, LabelId>> m_launched; ///< How many kernels, and the first.
};

/// The calls of one step, from `first` up to but without `end`.
struct CallRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// A recording that holds whole steps shows where they meet: what precedes the first anchor and what follows the last
/// make up one step. In any other, a step ends or begins with its anchor.
std::vector<CallRange> callsOfSteps(const std::vector<MainLoop::Call>& all, const std::vector<std::size_t>& anchors,
                                    bool anchorsEndSteps)
{
    const std::size_t calls = all.size();
    std::vector<std::int64_t> distances;
    for (std::size_t step = 1; step < anchors.size(); ++step)
        distances.push_back(static_cast<std::int64_t>(anchors[step] - anchors[step - 1]));
    const auto usual = static_cast<std::size_t>(percentile(distances, 50).value_or(static_cast<std::int64_t>(calls)));
    const std::size_t head = anchors.front();
    const std::size_t tail = calls - 1 - anchors.back();
    const bool isWhole = head + 1 + tail == usual;
    const std::size_t after = anchorsEndSteps && (isWhole || 4 * tail < usual) ? tail : 0;
    const std::size_t before = !anchorsEndSteps && isWhole ? head : 0;

    std::vector<CallRange> steps;
    std::size_t first = !anchorsEndSteps ? head - before : head > 2 * usual ? head + 1 + after - usual : 0;
    for (std::size_t step = 0; step < anchors.size(); ++step) {
        const std::size_t least = anchors[step] + 1;
        const bool isLast = step + 1 == anchors.size();
        const std::size_t next = isLast ? calls : anchors[step + 1];
        // What a step does now and then, such as saving a checkpoint, follows its anchor.
        const bool startsAlike = isWhole && !isLast && next >= least + head && all[next - head].label == all[0].label;
        std::size_t end = anchors[step] + usual;
        if (startsAlike)
            end = next - head;
        else if (anchorsEndSteps)
            end = std::min(least + after, next);
        else if (!isLast || tail < 2 * usual)
            end = isLast ? calls : std::max(least, next - before);
        // The recording may have begun in the middle of the first.
        if (step > 0 || isLast || !anchorsEndSteps || 2 * (end - first) >= usual)
            steps.push_back({first, end});
        first = end;
    }
    return steps;
}

} // namespace

std::vector<MainLoop> MainLoop::of(const Rank& rank)
{
    const LoopReader reader(rank);
    const auto& cycles = rank.trace->derived<Cycles>();
    const bool isTraining = std::ranges::any_of(reader.calls, [](const Call& call) { return isPartOfStep(call.role); });
    std::vector<MainLoop> loops;
    for (const Interval& cycle : cycles.all())
        loops.push_back({cycle, reader.track, isTraining, {}, {}, {}});
    for (const Call& call : reader.calls)
        loops[cycles.indexAt(call.time.begin)].calls.push_back(call);
    const auto distribute = [&](const auto& timed, auto list) {
        for (auto [time, item] : timed) {
            MainLoop& loop = loops[cycles.indexAt(time)];
            const auto later =
                std::ranges::upper_bound(loop.calls, time, {}, [](auto& call) { return call.time.begin; });
            item.call = static_cast<std::size_t>(std::max<std::ptrdiff_t>(later - loop.calls.begin() - 1, 0));
            (loop.*list).push_back(item);
        }
    };
    distribute(reader.landmarks, &MainLoop::landmarks);
    distribute(reader.graphLaunches, &MainLoop::graphLaunches);
    return loops;
}

std::size_t MainLoop::placeAt(Nanos time) const
{
    const auto first = std::ranges::lower_bound(calls, time, {}, [](const Call& call) { return call.time.begin; });
    const bool isInside = first != calls.begin() && first[-1].time.end > time;
    return static_cast<std::size_t>(first - calls.begin() - (isInside ? 1 : 0));
}

/// The steps leave nothing between them. A pause that comes with every step is code that prepares its input, and a rare
/// one ends the step before it. Outside training, a long and uneven one is a wait for the next request.
std::vector<Interval> MainLoop::cutAt(const std::vector<std::size_t>& anchors, bool anchorsEndSteps) const
{
    if (anchors.empty())
        return {};
    const std::vector<CallRange> steps = callsOfSteps(calls, anchors, anchorsEndSteps);
    std::vector<Interval> times;
    std::vector<Nanos> lengths;
    for (const auto& [first, end] : steps) {
        const auto own = std::span(calls).subspan(first, end - first);
        const Call& last = *std::ranges::max_element(own, {}, [](const Call& call) { return call.time.end; });
        lengths.push_back(times.emplace_back(Interval{own.front().time.begin, last.time.end}).length());
    }
    const Nanos usual = median(std::move(lengths)).value_or(0);
    std::vector<Nanos> pauses;
    for (std::size_t step = 1; step < times.size(); ++step)
        pauses.push_back(times[step].begin - times[step - 1].end);
    const bool preparesInput = 20 * percentile(pauses, 50).value_or(usual) >= usual;
    const Pauses kinds(pauses, usual);
    const std::size_t first = steps.front().first;
    Nanos previous = first == 0 ? cycle.begin : anchorsEndSteps ? calls[first - 1].time.end : times.front().begin;
    for (std::size_t step = 0; step < times.size(); ++step) {
        Interval& time = times[step];
        const bool isWait = !isTraining && time.begin - previous > usual && kinds.isWait(time.begin - previous);
        if (!isWait && (preparesInput || time.begin < previous))
            time.begin = previous;
        else if (!isWait && step > 0)
            times[step - 1].end = time.begin;
        previous = time.end = std::max(time.end, time.begin);
    }
    return times;
}

bool MainLoop::isMidPass(std::size_t place) const
{
    std::set<LabelId> onlyBefore;
    for (const Landmark& landmark : landmarks) {
        if (landmark.call < place)
            onlyBefore.insert(landmark.label);
        else if (onlyBefore.erase(landmark.label); onlyBefore.empty())
            return false;
    }
    return !onlyBefore.empty();
}

} // namespace oplens
