#include "core/import/dialects/pytorch/boundarylaunches.h"

#include <unordered_set>

namespace oplens::traceevent {
namespace {

struct ShortLaunch {
    HeldSlice call;
    std::uint64_t correlation = 0;
    bool isOnBoundary = false;

    std::pair<TrackId, Nanos> place() const { return {call.track(), call.start()}; }
};

/// Those that started work, by place.
std::vector<ShortLaunch> shortLaunches(const FileSlices& slices)
{
    constexpr Nanos microsecond = 1000;
    std::vector<ShortLaunch> launches;
    slices.forEachCorrelated([&](HeldSlice slice, std::uint64_t value) {
        if ((slice.duration() == 0 || slice.duration() == microsecond) && slices.kindOf(slice) == SliceKind::ApiCall)
            launches.push_back({slice, value});
    });
    if (launches.empty())
        return launches;
    std::unordered_set<std::uint64_t> withoutWork;
    for (const ShortLaunch& launch : launches)
        withoutWork.insert(launch.correlation);
    slices.forEachCorrelated([&](HeldSlice slice, std::uint64_t value) {
        if (isDeviceWork(slices.kindOf(slice)))
            withoutWork.erase(value);
    });
    std::erase_if(launches, [&](const ShortLaunch& launch) { return withoutWork.contains(launch.correlation); });
    std::ranges::sort(launches, {}, &ShortLaunch::place);
    return launches;
}

/// The boundaries are found first, so that an operator costs nothing for the plain launches inside it.
void keepThoseOnBoundaries(const FileSlices& slices, std::vector<ShortLaunch>& launches)
{
    slices.forEach([&](HeldSlice slice) {
        if (slices.kindOf(slice) != SliceKind::Operator)
            return;
        for (const Nanos time : {slice.start(), slice.end()}) {
            auto launch = std::ranges::lower_bound(launches, std::pair(slice.track(), time), {}, &ShortLaunch::place);
            for (;
                 launch != launches.end() && launch->place() == std::pair(slice.track(), time) && !launch->isOnBoundary;
                 ++launch)
                launch->isOnBoundary = true;
        }
    });
    std::erase_if(launches, [](const ShortLaunch& launch) { return !launch.isOnBoundary; });
}

} // namespace

void settleBoundaryLaunches(const FileSlices& slices)
{
    std::vector<ShortLaunch> launches = shortLaunches(slices);
    if (!launches.empty())
        keepThoseOnBoundaries(slices, launches);
    if (launches.empty())
        return;

    // Arguments are read in recorded order, which is one pass over the file at most.
    std::map<std::pair<TrackId, QString>, HeldSlice> operators;
    std::map<std::int64_t, QString> idsOfLaunches;
    for (const ShortLaunch& launch : launches)
        idsOfLaunches.try_emplace(launch.call.offset());
    slices.forEach([&](HeldSlice slice) {
        const SliceKind kind = slices.kindOf(slice);
        if (kind == SliceKind::ApiCall && idsOfLaunches.contains(slice.offset()))
            idsOfLaunches[slice.offset()] = slice.argument(u"External id");
        if (kind != SliceKind::Operator)
            return;
        const auto first =
            std::ranges::lower_bound(launches, std::pair(slice.track(), slice.start()), {}, &ShortLaunch::place);
        if (first != launches.end() && first->place() <= std::pair(slice.track(), slice.end()))
            operators.emplace(std::pair(slice.track(), slice.argument(u"External id")), slice);
    });

    for (const auto& [call, correlation, isOnBoundary] : launches) {
        const QString& id = idsOfLaunches[call.offset()];
        const auto named = operators.find({call.track(), id});
        // Some versions only repeat the correlation there, which names an operator at some other time.
        if (!id.isEmpty() && named != operators.end() && named->second.start() <= call.start()
            && call.start() <= named->second.end())
            named->second.segment->correlations.push_back({correlation, named->second.row});
    }
}

} // namespace oplens::traceevent
