#include "ui/views/memory/historyplot.h"

namespace oplens {
namespace {

constexpr std::size_t noBand = std::numeric_limits<std::size_t>::max();

/// The sum of the values before any place, while they change: a Fenwick tree.
class RunningOffsets {
public:
    explicit RunningOffsets(std::size_t count)
        : m_sums(count + 1)
    {
    }

    void add(std::size_t place, std::int64_t value)
    {
        for (std::size_t node = place + 1; node < m_sums.size(); node += node & -node)
            m_sums[node] += value;
    }
    std::int64_t before(std::size_t place) const
    {
        std::int64_t sum = 0;
        for (std::size_t node = place; node > 0; node &= node - 1)
            sum += m_sums[node];
        return sum;
    }

private:
    std::vector<std::int64_t> m_sums;
};

} // namespace

Hue hueOfCategory(snapshot::Category category)
{
    constexpr std::array hues{Hue::Other,         Hue::Lookup,  Hue::Optimizer, Hue::Backward,
                              Hue::Communication, Hue::Forward, Hue::Input};
    return hues[static_cast<std::size_t>(category)];
}

Interval HistoryAxis::whole() const
{
    const snapshot::Index end = m_history->end();
    return withMargin(m_isTime ? Interval{*m_history->timeOf(0), *m_history->timeOf(end) + entryWidth}
                               : Interval{-entryWidth, (end + 1) * entryWidth},
                      100);
}

std::int64_t HistoryAxis::placeOf(snapshot::Index index) const
{
    if (index < 0 || index >= m_history->end())
        return index < 0 ? whole().begin : whole().end;
    return m_isTime ? *m_history->timeOf(index) : index * entryWidth;
}

snapshot::Index HistoryAxis::indexAt(std::int64_t place) const
{
    if (m_isTime)
        return m_history->indexAt(place);
    return place < 0 ? -1
                     : static_cast<snapshot::Index>(std::min<std::int64_t>(place / entryWidth, m_history->end() - 1));
}

Interval HistoryAxis::extentOf(const HistoryData::Range& range) const
{
    return m_isTime ? range.time : Interval{range.entries.first * entryWidth, (range.entries.last + 1) * entryWidth};
}

Interval HistoryAxis::extentOf(const snapshot::Allocation& allocation) const
{
    return {placeOf(allocation.from), placeOf(allocation.freed)};
}

std::vector<snapshot::AllocationId> stackedIn(const snapshot::History& history, snapshot::IndexRange range)
{
    std::array<std::vector<snapshot::AllocationId>, 2 * snapshot::categoryCount> layers;
    for (const snapshot::AllocationId id : history.liveIn(range)) {
        const snapshot::Allocation& allocation = history.allocations()[id];
        layers[2 * static_cast<std::size_t>(allocation.category) + (allocation.from < 0 ? 0 : 1)].push_back(id);
    }
    std::vector<snapshot::AllocationId> stacked;
    for (const auto& layer : layers)
        stacked.insert(stacked.end(), layer.begin(), layer.end());
    return stacked;
}

HistoryPlot::HistoryPlot(const snapshot::History& history, const Window& shown)
    : window(shown)
    , viewport{shown.places, static_cast<double>(shown.area.left()), static_cast<double>(shown.area.width())}
{
    const HistoryAxis axis(history, window.isTime);
    std::int64_t highest = 1;
    columns.reserve(static_cast<std::size_t>(window.area.width()));
    snapshot::Index next = axis.indexAt(viewport.timeAt(window.area.left()) - 1);
    for (int x = window.area.left(); x <= window.area.right(); ++x) {
        constexpr snapshot::Index stride = snapshot::History::stride;
        const snapshot::Index first = next;
        const snapshot::Index last = std::max(first, axis.indexAt(viewport.timeAt(x + 1) - 1));
        // A crowded column leaves its last few entries to the next, so that the history's own maxima answer.
        const bool isCrowded = last - first > 4 * stride && x < window.area.right();
        next = isCrowded ? last / stride * stride : last;
        const auto peak = history.peakIn({first, isCrowded ? next - 1 : last});
        const bool isAsBefore = !columns.empty() && columns.back().index == peak.index;
        columns.push_back({peak.index, isAsBefore ? columns.back().levels : history.levelsAt(peak.index)});
        columns.back().levels.reserved = peak.reserved;
        highest = std::max({highest, peak.active, peak.reserved});
    }
    bytes = window.bytes.value_or(Interval{0, highest + highest / 25});
    addCategories();
    addAllocations(history);
}

int HistoryPlot::yOf(std::int64_t level) const
{
    const double share = static_cast<double>(level - bytes.begin) / static_cast<double>(bytes.length());
    return window.area.bottom() + 1 - qRound(std::clamp(share, 0.0, 1.0) * window.area.height());
}

std::int64_t HistoryPlot::levelAt(double y) const
{
    const double share = std::clamp((window.area.bottom() + 1 - y) / window.area.height(), 0.0, 1.0);
    return bytes.begin + std::llround(share * static_cast<double>(bytes.length()));
}

const HistoryPlot::Column& HistoryPlot::columnAt(double x) const
{
    return columns[static_cast<std::size_t>(std::clamp(x - window.area.left(), 0.0, window.area.width() - 1.0))];
}

void HistoryPlot::extendBand(std::vector<Band>& bands, std::size_t& last, int x, Interval levels, Band band) const
{
    band.box = QRect(x, yOf(levels.end), 1, yOf(levels.begin) - yOf(levels.end));
    QRect* before = last == noBand ? nullptr : &bands[last].box;
    if (before && before->right() + 1 == x && before->top() == band.box.top()
        && before->height() == band.box.height()) {
        before->setRight(x);
    } else if (band.box.height() > 0) {
        last = bands.size();
        bands.push_back(band);
    }
}

void HistoryPlot::addCategories()
{
    std::array<std::size_t, snapshot::categoryCount> last{};
    last.fill(noBand);
    for (int x = window.area.left(); const Column& column : columns) {
        std::int64_t level = 0;
        for (std::size_t place = 0; place < last.size(); ++place) {
            const std::int64_t below = std::exchange(level, level + column.levels.byCategory[place]);
            extendBand(categories, last[place], x, {below, level}, {{}, static_cast<snapshot::Category>(place)});
        }
        ++x;
    }
}

void HistoryPlot::addAllocations(const snapshot::History& history)
{
    constexpr std::size_t mostToSweep = 40'000;
    constexpr int leastHeight = 3;
    const snapshot::IndexRange range{columns.front().index, columns.back().index};
    const auto stacked = std::cmp_greater(range.last - range.first, mostToSweep) ? std::vector<snapshot::AllocationId>()
                                                                                 : stackedIn(history, range);
    if (stacked.empty() || stacked.size() > 5 * mostToSweep)
        return;
    const std::int64_t least = std::max<std::int64_t>(bytes.length() / window.area.height() * leastHeight, 1);
    RunningOffsets offsets(stacked.size());
    std::map<std::size_t, std::size_t> visible; // From the place in `stacked` to the last band.
    const auto change = [&](std::size_t place, std::int64_t size) {
        offsets.add(place, size);
        if (size < 0)
            visible.erase(place);
        else if (size >= least || stacked[place] == window.selected)
            visible[place] = noBand;
    };
    std::vector<std::tuple<snapshot::Index, std::size_t, std::int64_t>> changes;
    for (std::size_t place = 0; place < stacked.size(); ++place) {
        const snapshot::Allocation& allocation = history.allocations()[stacked[place]];
        if (allocation.from <= range.first)
            change(place, allocation.size);
        else
            changes.emplace_back(allocation.from, place, allocation.size);
        if (allocation.freed <= range.last)
            changes.emplace_back(allocation.freed, place, -allocation.size);
    }
    std::ranges::sort(changes);
    auto next = changes.begin();
    for (int x = window.area.left(); const Column& column : columns) {
        for (; next != changes.end() && std::get<0>(*next) <= column.index; ++next)
            change(std::get<1>(*next), std::get<2>(*next));
        for (auto& [place, last] : visible) {
            const snapshot::Allocation& allocation = history.allocations()[stacked[place]];
            const std::int64_t below = offsets.before(place);
            extendBand(allocations, last, x, {below, below + std::max(allocation.size, least)},
                       {{}, allocation.category, stacked[place]});
        }
        ++x;
    }
}

} // namespace oplens
