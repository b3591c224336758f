#pragma once

#include <algorithm>
#include <vector>

namespace oplens {

/// A stable sort that is close to linear on what profilers write: a few long runs, with each parent a little after
/// its children. On other input it is a merge sort.
template <typename T, typename Less>
void sortNearlySorted(std::vector<T>& items, Less less)
{
    constexpr std::ptrdiff_t reach = 32; // An item that belongs further back than this starts a new run.
    using Iterator = typename std::vector<T>::iterator;

    std::vector<Iterator> runs{items.begin()};
    for (auto next = items.begin(); next != items.end(); ++next) {
        if (next == runs.back() || !less(*next, next[-1]))
            continue;
        if (next - runs.back() > reach && less(*next, next[-reach])) {
            runs.push_back(next);
            continue;
        }
        T item = std::move(*next);
        auto hole = next;
        for (; hole != runs.back() && less(item, hole[-1]); --hole)
            *hole = std::move(hole[-1]);
        *hole = std::move(item);
    }

    for (std::size_t width = 1; width < runs.size(); width *= 2) {
        for (std::size_t run = 0; run + width < runs.size(); run += 2 * width) {
            const auto middle = runs[run + width];
            const auto end = run + 2 * width < runs.size() ? runs[run + 2 * width] : items.end();
            // Only the stretch where the two runs overlap has to move.
            std::inplace_merge(std::upper_bound(runs[run], middle, *middle, less), middle,
                               std::lower_bound(middle, end, middle[-1], less), less);
        }
    }
}

} // namespace oplens
