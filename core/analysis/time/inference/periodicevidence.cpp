#include "core/analysis/time/inference/evidence.h"

#include <numeric>

namespace oplens::evidence {
namespace {

std::vector<std::size_t> withoutRepeats(std::vector<std::size_t> places)
{
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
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

} // namespace

/// A step may replay one graph, or one for each piece of its model.
Division byGraphs(const Trace& /*trace*/, const MainLoop& loop)
{
    using Launch = MainLoop::GraphLaunch;
    const auto period = periodBy(loop.graphLaunches, &Launch::graph);
    if (!period || loop.isMidPass(loop.graphLaunches.front().call))
        return {};
    return beginningAt(loop, withoutRepeats(everyNth(projected(loop.graphLaunches, &Launch::call), 0, *period)));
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

} // namespace oplens::evidence
