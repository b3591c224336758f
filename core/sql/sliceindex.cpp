#include "core/sql/sliceindex.h"

#include <numeric>

namespace oplens::sql {

TimeOrder::TimeOrder(const Trace& trace)
{
    slices.reserve(trace.sliceCount());
    trace.forEachSlice([this](SliceId slice) { slices.push_back(slice); });
    sortByStart(trace, slices);
}

bool comesBefore(const Value& a, const Value& b)
{
    if (a.isNull() || b.isNull())
        return !b.isNull();
    return a.integer() ? a.integer() < b.integer() : a.text() < b.text();
}

std::vector<std::uint32_t> ordinalsOf(const std::vector<Value>& values)
{
    std::vector<std::uint32_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    const auto isLower = [&values](std::uint32_t a, std::uint32_t b) { return comesBefore(values[a], values[b]); };
    std::ranges::sort(order, isLower);
    std::vector<std::uint32_t> ordinals(values.size());
    for (std::size_t place = 1; place < order.size(); ++place)
        ordinals[order[place]] = ordinals[order[place - 1]] + (isLower(order[place - 1], order[place]) ? 1 : 0);
    return ordinals;
}

std::vector<SliceId> orderedBy(const Trace& trace, const std::function<std::uint32_t(SliceId)>& keyOf)
{
    constexpr int digitBits = 16;
    constexpr std::uint32_t digitMask = (1U << digitBits) - 1;
    const std::vector<SliceId>& byTime = trace.derived<TimeOrder>().slices;
    std::vector<SliceId> ordered;
    std::vector<std::uint16_t> digits(byTime.size());
    std::uint32_t largest = 0;
    // A radix sort, which keeps the order of time.
    for (int shift = 0; shift == 0 || (shift == digitBits && largest > digitMask); shift += digitBits) {
        const std::vector<SliceId>& before = shift == 0 ? byTime : ordered;
        std::vector<std::uint32_t> places(digitMask + 1);
        for (std::size_t index = 0; index < before.size(); ++index) {
            const std::uint32_t key = keyOf(before[index]);
            largest = std::max(largest, key);
            digits[index] = key >> shift & digitMask;
            ++places[digits[index]];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        std::vector<SliceId> after(before.size());
        for (std::size_t index = 0; index < before.size(); ++index)
            after[places[digits[index]]++] = before[index];
        ordered = std::move(after);
    }
    return ordered;
}

} // namespace oplens::sql
