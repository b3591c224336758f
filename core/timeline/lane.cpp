#include "core/timeline/lane.h"

#include "core/base/sort.h"

#include <array>
#include <bit>

namespace oplens {

Lane::Lane(std::vector<Bar> bars)
    : m_bars(std::move(bars))
{
    constexpr std::size_t tooFewToThin = 16;
    constexpr int widestShift = 62;
    // Two neighbours share a bucket from the shift at which their starts stop differing.
    std::array<std::size_t, 65> joinedAt{};
    for (std::size_t index = 1; index < m_bars.size(); ++index)
        ++joinedAt[std::bit_width(static_cast<std::uint64_t>(m_bars[index].start ^ m_bars[index - 1].start))];

    std::size_t buckets = m_bars.size();
    std::size_t wanted = buckets / 4;
    for (int shift = 0; shift <= widestShift && wanted >= tooFewToThin; ++shift) {
        buckets -= joinedAt[shift];
        if (buckets > wanted)
            continue;
        Level level{shift, {}};
        level.bars.reserve(buckets);
        for (const Bar& bar : m_levels.empty() ? m_bars : m_levels.back().bars) {
            if (level.bars.empty() || level.bars.back().start >> shift != bar.start >> shift)
                level.bars.push_back(bar);
            else if (bar.end - bar.start > level.bars.back().end - level.bars.back().start)
                level.bars.back() = bar;
        }
        m_levels.push_back(std::move(level));
        wanted = buckets / 2;
    }
}

Lane Lane::ofOverlapping(std::vector<Bar> bars)
{
    sortNearlySorted(bars, [](const Bar& a, const Bar& b) { return a.start < b.start; });
    std::size_t kept = 0;
    for (Bar bar : bars) {
        bar.start = kept == 0 ? bar.start : std::max(bar.start, bars[kept - 1].end);
        if (bar.start < bar.end)
            bars[kept++] = bar;
    }
    bars.resize(kept);
    return Lane(std::move(bars));
}

const Lane::Level* Lane::levelFor(Nanos pixel) const
{
    const auto tooCoarse =
        std::ranges::find_if(m_levels, [pixel](const Level& level) { return Nanos(1) << level.shift > pixel; });
    return tooCoarse == m_levels.begin() ? nullptr : &tooCoarse[-1];
}

std::optional<int> Lane::shiftFor(Nanos pixel) const
{
    const Level* level = levelFor(pixel);
    return level ? std::optional(level->shift) : std::nullopt;
}

std::span<const Bar> Lane::visible(Interval window, Nanos pixel) const
{
    const Level* level = levelFor(pixel);
    return touchingIn(level ? level->bars : m_bars, window);
}

std::span<const Bar> Lane::touchingIn(std::span<const Bar> bars, Interval window)
{
    const auto first = std::ranges::lower_bound(bars, window.begin, {}, &Bar::end);
    return {first, std::ranges::upper_bound(first, bars.end(), window.end, {}, &Bar::start)};
}

std::optional<std::size_t> Lane::find(std::uint32_t item, Nanos start) const
{
    const auto candidates = touching({start, start});
    const auto bar = std::ranges::find(candidates, item, &Bar::item);
    return bar == candidates.end() ? std::nullopt : std::optional<std::size_t>(&*bar - m_bars.data());
}

} // namespace oplens
