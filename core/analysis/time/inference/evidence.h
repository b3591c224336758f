#pragma once

#include "core/analysis/time/inference/mainloop.h"
#include "core/analysis/time/inference/period.h"
#include "core/model/hierarchy.h"

/// The kinds of evidence for steps, and what they share.
namespace oplens::evidence {

/// What one kind of evidence makes of one cycle.
struct Division {
    std::vector<Interval> marks;
    QString name = {};
};

using Source = Division(const Trace& trace, const MainLoop& loop);
Source byOptimizer;
Source byLoader;
Source byRanges;
Source byModule;
Source byGraphs;
Source byOperators;

/// Steps that each begin with the call at one of these places. It takes two.
Division beginningAt(const MainLoop& loop, const std::vector<std::size_t>& anchors, const QString& name = {});
/// The slices of one track and layer that start in the cycle.
std::span<const SliceId> slicesInCycle(const Trace& trace, TrackId track, Layer layer, Interval cycle);
/// In order of time.
std::vector<SliceId> outermostModules(const Trace& trace, const MainLoop& loop);
bool isInOneModule(const Trace& trace, const std::vector<SliceId>& modules, Interval time);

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

} // namespace oplens::evidence
