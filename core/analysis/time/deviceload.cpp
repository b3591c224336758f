#include "core/analysis/time/deviceload.h"

namespace oplens {

void DeviceLoad::Work::add(Activity activity, Interval time, SliceId slice)
{
    constexpr std::array causes{Cause::Work, Cause::Communication, Cause::Copy};
    const auto place = static_cast<std::size_t>(activity);
    byActivity[place].push_back({time, slice, causes[place]});
}

DeviceLoad::DeviceLoad(Work work)
{
    m_communication.claim(work.byActivity[static_cast<std::size_t>(Activity::Communication)]);
    for (std::vector<Stretch>& runs : work.byActivity)
        m_busy.claim(std::move(runs));
}

TimeBreakdown DeviceLoad::within(std::span<const Interval> windows) const
{
    TimeBreakdown times;
    for (const Interval& window : windows) {
        m_busy.divide(window, [&times](const Stretch& part) {
            (part.cause == Cause::Work            ? times.compute
             : part.cause == Cause::Communication ? times.communication
             : part.cause == Cause::Copy          ? times.memory
                                                  : times.idle) += part.time.length();
        });
        m_communication.divide(window, [&times](const Stretch& part) {
            times.overlap += part.cause == Cause::Communication ? part.time.length() : 0;
        });
    }
    times.overlap -= times.communication;
    return times;
}

std::vector<DeviceGap> DeviceLoad::gapsWithin(Interval window, Nanos longerThan) const
{
    const auto all = m_busy.all();
    std::vector<DeviceGap> gaps;
    auto next = std::ranges::upper_bound(all, window.begin, {}, [](const Stretch& run) { return run.time.end; });
    for (Nanos now = window.begin; now < window.end; now = next++->time.end) {
        const Nanos end = next == all.end() ? window.end : std::min(window.end, next->time.begin);
        if (end - now > longerThan)
            gaps.push_back({{now, end},
                            next == all.begin() ? noSlice : next[-1].slice,
                            next == all.end() ? noSlice : next->slice});
        if (next == all.end())
            break;
    }
    return gaps;
}

} // namespace oplens
