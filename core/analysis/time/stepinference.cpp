#include "core/analysis/time/stepinference.h"

#include "core/analysis/time/mainloop.h"
#include "core/analysis/time/period.h"
#include "core/analysis/time/remembered.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/model/hierarchy.h"

#include <QRegularExpression>

namespace oplens {
namespace {

/// What one kind of evidence makes of one cycle.
struct Division {
    std::vector<Interval> marks;
    QString name = {};
};

template <typename Item>
std::vector<Item> everyNth(const std::vector<Item>& items, std::size_t first, std::size_t stride)
{
    std::vector<Item> picked;
    for (std::size_t place = first; place < items.size(); place += stride)
        picked.push_back(items[place]);
    return picked;
}

/// The places of the calls in which these times lie, each once.
std::vector<std::size_t> anchorsAt(const MainLoop& loop, const std::vector<Interval>& times)
{
    std::vector<std::size_t> anchors;
    for (const Interval& time : times) {
        const std::size_t place = loop.placeAt(time.begin);
        if (place < loop.calls.size() && (anchors.empty() || place > anchors.back()))
            anchors.push_back(place);
    }
    return anchors;
}

Division beginningAt(const MainLoop& loop, const std::vector<std::size_t>& anchors, const QString& name = {})
{
    return {anchors.size() < 2 ? std::vector<Interval>() : loop.cutAt(anchors, /*anchorsEndSteps*/ false), name};
}

/// TensorFlow and MXNet have such an operator for each parameter, anywhere in the step.
bool updatesOneTensor(const Trace& trace, SliceId call)
{
    return isOperator(trace.label(call).kind) && trace.derived<Hierarchy>().self(call) == trace.duration(call);
}

/// An update is the first call of an optimizer after a backward pass, so micro-batches and the zeroing of gradients
/// make no steps. Updates that differ and take turns, as those of a GAN do, are one step together.
Division byOptimizer(const Trace& trace, const MainLoop& loop)
{
    const auto& calls = loop.calls;
    const bool hasBackward = std::ranges::count(calls, SliceRole::Backward, &MainLoop::Call::role) > 0;
    std::vector<std::size_t> updates;
    std::vector<std::pair<LabelId, std::int64_t>> kinds; // The optimizer, and the size of its backward pass.
    std::int64_t nodes = 0;
    for (std::size_t place = 0; place < calls.size(); ++place) {
        if (calls[place].role != SliceRole::Optimizer || updatesOneTensor(trace, calls[place].slice)) {
            nodes += calls[place].role == SliceRole::Backward ? 1 : 0;
            continue;
        }
        const std::size_t update = place;
        for (; place + 1 < calls.size() && calls[place + 1].time.begin < calls[update].time.end; ++place)
            ++nodes; // Those of its closure, on another thread.
        const bool followsWork = update > 0 && calls[update - 1].role != SliceRole::Optimizer;
        const auto holdsPass = [&] {
            return std::ranges::binary_search(loop.landmarks, update, {}, &MainLoop::Landmark::call);
        };
        if (nodes > 0 || (!hasBackward && followsWork) || holdsPass()) {
            updates.push_back(update);
            kinds.emplace_back(calls[update].label, std::exchange(nodes, 0));
        }
    }
    if (updates.empty())
        return {};
    // The recording may have missed the start of the first backward pass.
    const auto ofLater = periodOf(std::span(std::as_const(kinds)).subspan(1));
    const std::size_t period = periodOf(std::span(std::as_const(kinds))).value_or(ofLater.value_or(1));
    return {loop.cutAt(everyNth(updates, (updates.size() - 1) % period, period), /*anchorsEndSteps*/ true)};
}

/// Fetches with next to nothing between them are of one step, and the one that finds the data used up is of none.
Division byLoader(const Trace& /*trace*/, const MainLoop& loop)
{
    std::vector<std::size_t> fetches;
    for (std::size_t place = 0; place < loop.calls.size(); ++place) {
        if (loop.calls[place].role == SliceRole::Input)
            fetches.push_back(place);
    }
    const auto passAfter = [&loop](std::size_t place) {
        return std::ranges::upper_bound(loop.landmarks, place, {}, &MainLoop::Landmark::call);
    };
    std::vector<std::size_t> anchors;
    for (const std::size_t fetch : fetches) {
        const bool isOfNewStep = loop.landmarks.empty()
                                   ? fetch + 1 < loop.calls.size() && (anchors.empty() || fetch > anchors.back() + 1)
                                   : passAfter(fetch) != loop.landmarks.end()
                                         && (anchors.empty() || passAfter(fetch) != passAfter(anchors.back()));
        if (isOfNewStep)
            anchors.push_back(fetch);
    }
    return beginningAt(loop, anchors);
}

/// The slices of one track and layer that start in the cycle.
std::span<const SliceId> slicesInCycle(const Trace& trace, TrackId track, Layer layer, Interval cycle)
{
    const auto all = trace.derived<Hierarchy>().ordered(track, layer);
    const auto startOf = [&trace](SliceId slice) { return trace.start(slice); };
    return {std::ranges::lower_bound(all, cycle.begin, {}, startOf),
            std::ranges::upper_bound(all, cycle.end, {}, startOf)};
}

/// The calls of the outermost module that takes most time.
Division callsOfOutermostModule(const Trace& trace, const MainLoop& loop)
{
    std::map<LabelId, std::pair<Nanos, std::vector<Interval>>> modules;
    std::optional<Nanos> end;
    for (const SliceId slice :
         loop.track ? slicesInCycle(trace, *loop.track, Layer::Frames, loop.cycle) : std::span<const SliceId>()) {
        if (trace.label(slice).role != SliceRole::Module || trace.start(slice) < end)
            continue;
        auto& [total, times] = modules[trace.labelId(slice)];
        total += times.emplace_back(trace.interval(slice)).length();
        end = trace.end(slice);
    }
    const auto largest = std::ranges::max_element(modules, {}, [](const auto& entry) { return entry.second.first; });
    if (largest == modules.end())
        return {};
    const std::string_view name = trace.text(trace.catalogue().labels[largest->first].name);
    return {largest->second.second, toQString(afterLast(name, ' '))};
}

Division byModule(const Trace& trace, const MainLoop& loop)
{
    const auto [times, name] = callsOfOutermostModule(trace, loop);
    const std::vector<std::size_t> anchors = anchorsAt(loop, times);
    return anchors.empty() || loop.isMidPass(anchors.front()) ? Division() : beginningAt(loop, anchors, name);
}

/// The occurrences of one name on one track, whatever number it carries.
struct RepeatedRange {
    QString name;
    std::vector<Interval> times;

    std::size_t callsWithin(const MainLoop& loop) const
    {
        std::size_t count = 0;
        for (const Interval& time : times)
            count += loop.placeAt(time.end) - loop.placeAt(time.begin);
        return count;
    }
};

std::vector<RepeatedRange> repeatedRanges(const Trace& trace, const MainLoop& loop)
{
    static const QRegularExpression number(R"(\d+)");
    const bool isDrivenByOperators = loop.track && !loop.calls.empty()
                                  && trace.label(loop.calls.front().slice).kind != SliceKind::ApiCall
                                  && !isDeviceWork(trace.label(loop.calls.front().slice).kind);
    std::unordered_map<LabelId, QString> stems;
    std::vector<RepeatedRange> repeated;
    QHash<QString, int> threads;
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        QHash<QString, std::vector<Interval>> byStem;
        for (const Layer layer : {Layer::Host, Layer::Ranges}) {
            std::optional<Nanos> operatorEnd;
            for (const SliceId slice : slicesInCycle(trace, track, layer, loop.cycle)) {
                const Label& label = trace.label(slice);
                if (label.kind == SliceKind::Operator || label.role != SliceRole::None)
                    operatorEnd = std::max<std::optional<Nanos>>(operatorEnd, trace.end(slice));
                const bool isRange = label.kind == SliceKind::Annotation || label.kind == SliceKind::Other
                                  || (label.kind == SliceKind::DeviceRange && !isDrivenByOperators);
                if (!isRange || trace.start(slice) < operatorEnd)
                    continue;
                const auto [stem, isNew] = stems.try_emplace(trace.labelId(slice));
                if (isNew)
                    stem->second = toQString(trace.name(slice)).replace(number, "N");
                if (auto& times = byStem[stem->second]; times.empty() || trace.start(slice) >= times.back().end)
                    times.push_back(trace.interval(slice));
            }
        }
        const bool isOfHost = !slicesInCycle(trace, track, Layer::Host, loop.cycle).empty();
        for (auto&& [stem, times] : byStem.asKeyValueRange()) {
            threads[stem] += isOfHost && times.size() > 1 ? 1 : 0;
            if (times.size() > 1)
                repeated.push_back({stem, std::move(times)});
        }
    }
    // What a pool of threads repeats is no one loop.
    std::erase_if(repeated, [&threads](const RepeatedRange& range) { return threads[range.name] > 1; });
    return repeated;
}

/// Of the ranges that go on through the recording, the one that holds most of it, unless one is named like a step.
Division byRanges(const Trace& trace, const MainLoop& loop)
{
    const auto options = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression likeStep("(?<![a-z])(step|iter|iteration|batch)(?![a-z])", options);
    static const QRegularExpression likeLayer("layer|block|att(n|ention)|mlp|ffn|expert", options);
    const std::vector<Interval> passes = callsOfOutermostModule(trace, loop).marks;
    const auto isInOnePass = [&](const RepeatedRange& range) {
        return std::ranges::any_of(passes, [&](const Interval& pass) {
            return pass.begin <= range.times[0].begin && range.times[1].end <= pass.end;
        });
    };

    std::optional<RepeatedRange> best;
    std::tuple<bool, Nanos, Nanos> bestScore;
    for (RepeatedRange& range : repeatedRanges(trace, loop)) {
        const Nanos inside = IntervalUnion(range.times).length();
        const Interval hull{range.times.front().begin, range.times.back().end};
        const Nanos period = (range.times.back().begin - hull.begin) / (std::ssize(range.times) - 1);
        const std::size_t reached = loop.placeAt(hull.end + period) - loop.placeAt(hull.begin - period);
        const bool isStepLike = range.name.contains(likeStep);
        const bool fills = loop.calls.empty() ? range.times.size() > 2 && 2 * inside >= loop.cycle.length()
                                              : 5 * reached >= 4 * loop.calls.size()
                                                    && (isStepLike || 4 * inside >= hull.length()
                                                        || 4 * range.callsWithin(loop) >= reached);
        if (!fills
            || (!isStepLike
                && (range.name.contains(likeLayer) || isInOnePass(range) || loop.isMidPass(loop.placeAt(hull.begin)))))
            continue;
        if (const std::tuple score(isStepLike, inside, -hull.begin); !best || score > bestScore)
            std::tie(best, bestScore) = std::pair(std::move(range), score);
    }
    if (!best)
        return {};
    const std::size_t spanned = loop.placeAt(best->times.back().end) - loop.placeAt(best->times.front().begin);
    if (5 * best->callsWithin(loop) >= 4 * spanned)
        return {best->times, best->name};
    return beginningAt(loop, anchorsAt(loop, best->times), best->name); // It is only a part of each step.
}

template <typename Item, typename Projection>
auto projected(const std::vector<Item>& items, Projection project)
{
    std::vector<std::remove_cvref_t<std::invoke_result_t<Projection, const Item&>>> values;
    values.reserve(items.size());
    for (const Item& item : items)
        values.push_back(std::invoke(project, item));
    return values;
}

template <typename Item, typename Projection>
std::optional<std::size_t> periodBy(const std::vector<Item>& items, Projection project)
{
    const auto values = projected(items, project);
    return periodOf(std::span(values));
}

std::vector<std::size_t> withoutRepeats(std::vector<std::size_t> places)
{
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

/// A step may replay one graph, or one for each piece of its model.
Division byGraphs(const Trace& /*trace*/, const MainLoop& loop)
{
    using Launch = MainLoop::GraphLaunch;
    const auto period = periodBy(loop.graphLaunches, &Launch::graph);
    if (!period || loop.isMidPass(loop.graphLaunches.front().call))
        return {};
    return beginningAt(loop, withoutRepeats(everyNth(projected(loop.graphLaunches, &Launch::call), 0, *period)));
}

/// A model of one kind of operator, such as an MLP, shows its passes only in its shapes or in what lies between.
std::vector<std::size_t> passesOfUniformModel(const Trace& trace, const MainLoop& loop)
{
    using Landmark = MainLoop::Landmark;
    const std::vector<std::size_t> places = projected(loop.landmarks, &Landmark::call);
    if (!places.empty() && trace.catalogue().labels[loop.landmarks.front().label].role == SliceRole::Region)
        return places;
    const auto ofShapes = periodBy(loop.landmarks, &Landmark::signature);
    if (!places.empty() && ofShapes != 1)
        return ofShapes ? everyNth(places, 0, *ofShapes) : std::vector<std::size_t>();
    const auto period = periodBy(loop.calls, &MainLoop::Call::label);
    if (period.value_or(1) == 1 || loop.calls.size() % *period != 0)
        return {};
    std::vector<std::size_t> anchors;
    for (std::size_t place = 0; place < loop.calls.size(); place += *period)
        anchors.push_back(place);
    return anchors;
}

/// Other work may surround the steps, as an encoder and a decoder surround those of diffusion. Since that is also how
/// layers lie in a pass, the repeated part must look like a whole model.
std::vector<std::size_t> passesInTheMiddle(const MainLoop& loop)
{
    constexpr std::ptrdiff_t mostNormsOfLayer = 7;
    using Landmark = MainLoop::Landmark;
    const auto labels = projected(loop.landmarks, &Landmark::label);
    const std::size_t quarter = labels.size() / 4;
    const auto period = periodOf(std::span(labels).subspan(quarter, 2 * quarter));
    if (!period)
        return {};
    std::size_t first = quarter;
    std::size_t end = 3 * quarter;
    while (first > 0 && labels[first - 1] == labels[first - 1 + *period])
        --first;
    while (end < labels.size() && labels[end] == labels[end - *period])
        ++end;
    const auto pass = std::span(loop.landmarks).subspan(first, *period);
    const auto input = std::ranges::find_if(pass, &Landmark::takesInput);
    if (std::ranges::all_of(pass, &Landmark::takesInput)
        || (input == pass.end() && std::ranges::count_if(pass, &Landmark::isNorm) <= mostNormsOfLayer))
        return {};
    std::vector<std::size_t> anchors;
    for (first += input == pass.end() ? 0 : static_cast<std::size_t>(input - pass.begin()); first + *period <= end;
         first += *period)
        anchors.push_back(loop.landmarks[first].call);
    return anchors;
}

/// One pass is not periodic, however many layers it has, since its embedding and its head come only once.
Division byOperators(const Trace& trace, const MainLoop& loop)
{
    using Landmark = MainLoop::Landmark;
    const auto period = periodBy(loop.landmarks, &Landmark::label);
    const std::vector<std::size_t> anchors =
        withoutRepeats(loop.landmarks.empty() || period == 1 ? passesOfUniformModel(trace, loop)
                       : period ? everyNth(projected(loop.landmarks, &Landmark::call), 0, *period)
                                : passesInTheMiddle(loop));
    if (anchors.size() < 2)
        return {};
    const Interval firstTwo{loop.calls[anchors[0]].time.begin, loop.calls[anchors[1]].time.end};
    for (const Interval& pass : callsOfOutermostModule(trace, loop).marks) {
        if (pass.begin <= firstTwo.begin && firstTwo.end <= pass.end)
            return {};
    }
    return beginningAt(loop, anchors);
}

/// Device work alone does not tell where a pass begins.
Division asOnePass(const Trace& trace, const MainLoop& loop)
{
    if (loop.calls.empty() || isDeviceWork(trace.label(loop.calls.front().slice).kind) || loop.cycle.length() == 0)
        return {};
    return {{loop.cycle}};
}

std::vector<StepCandidate> findCandidates(const Rank& rank)
{
    using Divide = Division (*)(const Trace&, const MainLoop&);
    constexpr std::array<std::pair<const char*, Divide>, 7> sources{{{"optimizer", byOptimizer},
                                                                     {"loader", byLoader},
                                                                     {"ranges", byRanges},
                                                                     {"module", byModule},
                                                                     {"graphs", byGraphs},
                                                                     {"operators", byOperators},
                                                                     {"whole", asOnePass}}};
    const std::vector<MainLoop> loops = MainLoop::of(rank);
    std::vector<StepCandidate> candidates;
    for (const auto& [source, divide] : sources) {
        StepCandidate candidate{source, {}, {}};
        for (const MainLoop& loop : loops) {
            const auto [marks, name] = divide(*rank.trace, loop);
            if (candidate.marks.empty())
                candidate.name = name;
            if (name == candidate.name)
                candidate.marks.insert(candidate.marks.end(), marks.begin(), marks.end());
        }
        if (!candidate.marks.empty())
            candidates.push_back(std::move(candidate));
    }
    return candidates;
}

} // namespace

QString StepCandidate::description() const
{
    const QMap<QString, QString> descriptions{
        {"optimizer", Tr::tr("the optimizer's calls")},
        {"loader", Tr::tr("the data loader's fetches")},
        {"ranges", Tr::tr("the range \"%1\"").arg(name)},
        {"module", Tr::tr("the calls of the module %1").arg(name)},
        {"graphs", Tr::tr("the launches of captured graphs")},
        {"operators", Tr::tr("the repetition of the operators")},
        {"whole", Tr::tr("the whole recording, as one pass")},
    };
    return descriptions.value(source);
}

std::shared_ptr<const std::vector<StepCandidate>> stepCandidates(const Rank& rank)
{
    using Candidates = std::vector<StepCandidate>;
    return rank.trace->derived<Remembered<Framework, Candidates>>().get(
        rank.framework, [&rank] { return std::make_shared<const Candidates>(findCandidates(rank)); });
}

} // namespace oplens
