#include "core/analysis/time/stepinference.h"

#include "core/analysis/time/mainloop.h"
#include "core/analysis/time/period.h"
#include "core/analysis/time/remembered.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/model/hierarchy.h"

#include <QRegularExpression>

#include <numeric>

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

/// In order of time.
std::vector<SliceId> outermostModules(const Trace& trace, const MainLoop& loop)
{
    std::vector<SliceId> calls;
    for (const SliceId slice :
         loop.track ? slicesInCycle(trace, *loop.track, Layer::Frames, loop.cycle) : std::span<const SliceId>()) {
        if (trace.label(slice).role == SliceRole::Module
            && (calls.empty() || trace.start(slice) >= trace.end(calls.back())))
            calls.push_back(slice);
    }
    return calls;
}

bool isInOneModule(const Trace& trace, const std::vector<SliceId>& modules, Interval time)
{
    const auto later =
        std::ranges::upper_bound(modules, time.begin, {}, [&](SliceId call) { return trace.start(call); });
    return later != modules.begin() && time.end <= trace.end(later[-1]);
}

/// A step is one round of the outermost modules. Where they do not repeat exactly, it is a call of the costliest,
/// unless that is a cell or a block which runs several times for each call of another.
Division byModule(const Trace& trace, const MainLoop& loop)
{
    const std::vector<SliceId> modules = outermostModules(trace, loop);
    if (modules.empty())
        return {};
    std::map<LabelId, std::pair<Nanos, std::vector<SliceId>>> byLabel;
    for (const SliceId call : modules) {
        auto& [total, calls] = byLabel[trace.labelId(call)];
        total += trace.duration(calls.emplace_back(call));
    }
    const auto& costliest =
        std::ranges::max_element(byLabel, {}, [](const auto& entry) { return entry.second.first; })->second.second;
    const auto period = periodBy(modules, [&trace](SliceId call) { return trace.labelId(call); });
    const auto followsItself = [&](SliceId a, SliceId b) {
        return trace.labelId(a) == trace.labelId(b) && trace.labelId(a) == trace.labelId(costliest.front());
    };
    const auto repeats = std::inner_product(modules.begin(), modules.end() - 1, modules.begin() + 1, std::size_t(0),
                                            std::plus(), followsItself);
    if (!period && byLabel.size() > 1 && 4 * repeats >= 3 * costliest.size())
        return {};
    const std::vector<std::size_t> anchors =
        anchorsAt(loop, projected(period ? everyNth(modules, 0, *period) : costliest,
                                  [&](SliceId call) { return trace.interval(call); }));
    return anchors.empty() || loop.isMidPass(anchors.front())
             ? Division()
             : beginningAt(loop, anchors, toQString(afterLast(trace.name(costliest.front()), ' ')));
}

/// Whether there are several of them for each period of the model's operators.
bool outnumberPasses(const MainLoop& loop, std::size_t count)
{
    const auto period = periodBy(loop.landmarks, &MainLoop::Landmark::label);
    return period > 1U && count >= 2 * (loop.landmarks.size() / *period);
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
    static const QRegularExpression likeLayer("layer|block|att(n|ention)|mlp|ffn|expert|(en|de)coder|cell", options);
    const std::vector<SliceId> modules = outermostModules(trace, loop);

    std::optional<RepeatedRange> best;
    std::tuple<bool, Nanos, Nanos> bestScore;
    for (RepeatedRange& range : repeatedRanges(trace, loop)) {
        const Nanos inside = IntervalUnion(range.times).length();
        const Interval hull{range.times.front().begin, range.times.back().end};
        const Nanos period = (range.times.back().begin - hull.begin) / (std::ssize(range.times) - 1);
        const std::size_t reached = loop.placeAt(hull.end + period) - loop.placeAt(hull.begin - period);
        const bool isStepLike = range.name.contains(likeStep) && !range.name.contains(likeLayer);
        const bool fills = loop.calls.empty() ? range.times.size() > 2 && 2 * inside >= loop.cycle.length()
                                              : 5 * reached >= 4 * loop.calls.size()
                                                    && (isStepLike || 4 * inside >= hull.length()
                                                        || 4 * range.callsWithin(loop) >= reached);
        const auto areLayers = [&] {
            return range.name.contains(likeLayer) || loop.isMidPass(loop.placeAt(hull.begin))
                || outnumberPasses(loop, range.times.size());
        };
        if (!fills || isInOneModule(trace, modules, {hull.begin, range.times[1].end}) || (!isStepLike && areLayers()))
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
std::vector<std::size_t> passesOfUniformModel(const MainLoop& loop)
{
    using Landmark = MainLoop::Landmark;
    std::vector<std::size_t> places = projected(loop.landmarks, &Landmark::call);
    if (!places.empty() && loop.calls[places.front()].role == SliceRole::Region)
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

/// Passes that choose their experts differ, but each begins with its embeddings, and they are of about one length.
std::vector<std::size_t> passesFromInputs(const MainLoop& loop)
{
    const auto& landmarks = loop.landmarks;
    std::vector<std::size_t> starts;
    for (std::size_t place = 0; place < landmarks.size(); ++place) {
        if (landmarks[place].takesInput && (place == 0 || !landmarks[place - 1].takesInput))
            starts.push_back(place);
    }
    if (starts.size() < 3)
        return {};
    std::vector<std::size_t> lengths(starts.size());
    std::adjacent_difference(starts.begin(), starts.end(), lengths.begin());
    const auto [shortest, longest] = std::ranges::minmax(std::span(lengths).subspan(1));
    if (2 * longest > 3 * shortest)
        return {};
    return projected(starts, [&landmarks](std::size_t place) { return landmarks[place].call; });
}

/// One pass is not periodic, however many layers it has, since its embedding and its head come only once.
Division byOperators(const Trace& trace, const MainLoop& loop)
{
    using Landmark = MainLoop::Landmark;
    const auto period = periodBy(loop.landmarks, &Landmark::label);
    std::vector<std::size_t> anchors =
        withoutRepeats(loop.landmarks.empty() || period == 1 ? passesOfUniformModel(loop)
                       : period ? everyNth(projected(loop.landmarks, &Landmark::call), 0, *period)
                                : passesInTheMiddle(loop));
    if (!period && passesFromInputs(loop).size() > anchors.size())
        anchors = withoutRepeats(passesFromInputs(loop));
    if (anchors.size() < 2)
        return {};
    if (isInOneModule(trace, outermostModules(trace, loop),
                      {loop.calls[anchors[0]].time.begin, loop.calls[anchors[1]].time.end}))
        return {};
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
