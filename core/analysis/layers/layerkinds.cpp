#include "core/analysis/layers/layerkinds.h"

#include "core/base/statistics.h"

#include <set>

namespace oplens::layers {
namespace {

using Kind = std::vector<std::size_t>; ///< The places of its layers, rising.

/// The share of a layer's time in kernels that the other layer has too.
double shareInCommon(const LayerSums& layer, const LayerSums& other)
{
    Nanos common = 0;
    for (const auto& [key, kernel] : layer.kernels)
        common += other.kernels.contains(key) ? kernel.time : 0;
    return static_cast<double>(common) / static_cast<double>(std::max<Nanos>(layer.deviceTime(), 1));
}

/// A lone layer joins the kind that it is nearly like, as the first one does that lacks a copy.
std::vector<Kind> kindsByKernels(std::span<const LayerSums> layers)
{
    constexpr double nearly = 0.85;
    std::map<std::set<LabelId>, Kind> byKernels;
    for (std::size_t place = 0; place < layers.size(); ++place) {
        std::set<LabelId> labels;
        for (const auto& [key, kernel] : layers[place].kernels) {
            if (key.second != Part::Communication) // Gradients are sent when a bucket is full, in whichever layer.
                labels.insert(key.first);
        }
        byKernels[labels].push_back(place);
    }
    std::vector<Kind> groups;
    groups.reserve(byKernels.size());
    for (auto& [labels, group] : byKernels)
        groups.push_back(std::move(group));
    std::ranges::sort(groups, {}, [](const Kind& group) { return std::pair(group.size() == 1, group.front()); });

    std::vector<Kind> kinds;
    for (Kind& group : groups) {
        const auto likenessTo = [&](const Kind& kind) {
            const LayerSums& own = layers[group.front()];
            return std::min(shareInCommon(own, layers[kind.front()]), shareInCommon(layers[kind.front()], own));
        };
        if (const auto nearest = std::ranges::max_element(kinds, {}, likenessTo);
            group.size() == 1 && nearest != kinds.end() && likenessTo(*nearest) >= nearly)
            nearest->push_back(group.front());
        else
            kinds.push_back(std::move(group));
    }
    for (Kind& kind : kinds)
        std::ranges::sort(kind);
    return kinds;
}

/// Every so many layers may run the same kernels for longer, as full attention does between sliding windows.
Kind takeSlowerTurn(std::span<const LayerSums> layers, Kind& kind)
{
    constexpr std::size_t longestPeriod = 8;
    constexpr std::size_t fewest = 3;
    const Nanos least = layers[kind.front()].deviceTime() / 100;
    for (std::size_t period = 2; period <= longestPeriod; ++period) {
        for (std::size_t choice = 0; choice < period * (partCount - 1); ++choice) {
            const auto isInTurn = [&](std::size_t layer) { return layer % period == choice % period; };
            const auto part = static_cast<Part>(choice / period);
            std::array<std::vector<Nanos>, 2> times;
            for (const std::size_t layer : kind)
                times[isInTurn(layer) ? 1 : 0].push_back(layers[layer].parts[static_cast<std::size_t>(part)]);
            if (part == Part::Communication || times[0].size() < fewest || times[1].size() < fewest)
                continue;
            const Nanos others = *percentile(times[0], 85);
            if (*percentile(times[1], 15) > others + std::max(others / 3, least)) {
                Kind slower;
                std::ranges::copy_if(kind, std::back_inserter(slower), isInTurn);
                std::erase_if(kind, isInTurn);
                return slower;
            }
        }
    }
    return {};
}

/// Communication is left out, since its time is mostly waiting for others.
void markOdd(std::span<LayerSums> layers, const Kind& kind)
{
    const auto timeOf = [layers](std::size_t layer) {
        return layers[layer].deviceTime() - layers[layer].parts[static_cast<std::size_t>(Part::Communication)];
    };
    std::vector<Nanos> times(kind.size());
    std::ranges::transform(kind, times.begin(), timeOf);
    const Nanos usual = *median(times);
    for (Nanos& time : times)
        time = std::abs(time - usual);
    const Nanos limit = std::max(usual / 6, 6 * *median(times));
    for (const std::size_t layer : kind) // A quick one matters less, and experts often have little to do.
        layers[layer].isOdd = kind.size() > 2 && (timeOf(layer) > usual + limit || timeOf(layer) < usual - 2 * limit);
}

} // namespace

void findKinds(std::span<LayerSums> layers)
{
    std::vector<Kind> kinds = kindsByKernels(layers);
    for (std::size_t place = 0, count = kinds.size(); place < count; ++place) {
        if (Kind slower = takeSlowerTurn(layers, kinds[place]); !slower.empty())
            kinds.push_back(std::move(slower));
    }
    std::ranges::sort(kinds);
    const auto loners = std::ranges::count(kinds, 1U, &Kind::size);
    for (std::size_t place = 0; place < kinds.size(); ++place) {
        markOdd(layers, kinds[place]);
        for (const std::size_t layer : kinds[place]) {
            layers[layer].kind = place;
            layers[layer].isOdd |= kinds[place].size() == 1 && 4 * loners <= std::ssize(layers);
        }
    }
}

} // namespace oplens::layers
