#include "core/timeline/busycurve.h"

#include <cmath>

namespace oplens {

BusyCurve::BusyCurve(const DeviceLoad& load)
    : m_runs(load.runs())
{
    Times times{};
    for (std::size_t index = 0; index < m_runs.size(); ++index) {
        if (index % runsInBlock == 0) {
            m_blockBegins.push_back(m_runs[index].time.begin);
            m_beforeBlocks.push_back(times);
        }
        add(times, m_runs[index], m_runs[index].time.end);
    }
}

void BusyCurve::add(Times& times, const Stretch& run, Nanos until)
{
    const Activity activity = run.cause == Cause::Work          ? Activity::Compute
                            : run.cause == Cause::Communication ? Activity::Communication
                                                                : Activity::Memory;
    times[static_cast<std::size_t>(activity)] += std::min(run.time.end, until) - run.time.begin;
}

std::vector<BusyCurve::Shares> BusyCurve::sample(Interval window, int pixels) const
{
    const double pixel = static_cast<double>(window.length()) / pixels;
    const auto slack = static_cast<Nanos>(pixel / 16);
    auto next = m_blockBegins.begin();
    // The busy time before `time`, which may move back to the beginning of its block. Times only rise.
    const auto before = [&](Nanos& time) {
        std::ptrdiff_t reach = 1;
        for (; reach < m_blockBegins.end() - next && next[reach] <= time; reach *= 2)
            next += reach;
        next = std::upper_bound(next, next + std::min(reach, m_blockBegins.end() - next), time);
        if (next == m_blockBegins.begin())
            return Times{};
        const auto block = static_cast<std::size_t>(next - m_blockBegins.begin()) - 1;
        Times times = m_beforeBlocks[block];
        time = time - next[-1] <= slack ? next[-1] : time;
        for (std::size_t run = block * runsInBlock;
             time > next[-1] && run < m_runs.size() && m_runs[run].time.begin < time; ++run)
            add(times, m_runs[run], time);
        return times;
    };

    std::vector<Shares> shares(static_cast<std::size_t>(pixels));
    Nanos left = window.begin;
    Times atLeft = before(left);
    for (std::size_t x = 0; x < shares.size(); ++x) {
        Nanos right = window.begin + static_cast<Nanos>(std::ceil(static_cast<double>(x + 1) * pixel));
        const Times atRight = before(right);
        for (std::size_t part = 0; part < atRight.size(); ++part) // A nanosecond may be wider than a pixel.
            shares[x][part] = right > left
                                ? static_cast<float>(atRight[part] - atLeft[part]) / static_cast<float>(right - left)
                            : x > 0 ? shares[x - 1][part]
                                    : 0;
        left = right;
        atLeft = atRight;
    }
    return shares;
}

} // namespace oplens
