#include "core/timeline/counterseries.h"

#include "core/base/sort.h"

namespace oplens {
namespace {

CounterSeries::Range joined(CounterSeries::Range a, CounterSeries::Range b)
{
    return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

} // namespace

CounterSeries::CounterSeries(std::vector<CounterSample> samples)
    : m_levels(1)
{
    sortNearlySorted(samples, [](const CounterSample& a, const CounterSample& b) { return a.time < b.time; });
    for (const CounterSample& sample : samples) {
        m_times.push_back(sample.time);
        m_levels[0].push_back({sample.value, sample.value});
    }
    while (m_levels.back().size() > 1) {
        const std::vector<Range>& finer = m_levels.back();
        std::vector<Range> coarser;
        for (std::size_t index = 0; index < finer.size(); index += 2)
            coarser.push_back(joined(finer[index], finer[std::min(index + 1, finer.size() - 1)]));
        m_levels.push_back(std::move(coarser));
    }
}

std::optional<CounterSeries::Range> CounterSeries::rangeIn(Interval window) const
{
    const auto afterBegin = std::ranges::upper_bound(m_times, window.begin);
    auto end = static_cast<std::size_t>(std::lower_bound(afterBegin, m_times.end(), window.end) - m_times.begin());
    if (end == 0)
        return std::nullopt;
    auto first = static_cast<std::size_t>(std::max<std::ptrdiff_t>(afterBegin - m_times.begin() - 1, 0));
    Range range = m_levels[0][first];
    for (std::size_t level = 0; first < end; ++level, first /= 2, end /= 2) {
        if (first % 2 == 1)
            range = joined(range, m_levels[level][first++]);
        if (end % 2 == 1)
            range = joined(range, m_levels[level][--end]);
    }
    return range;
}

} // namespace oplens
