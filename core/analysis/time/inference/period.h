#pragma once

#include <optional>
#include <span>
#include <vector>

namespace oplens {

/// The length of the shortest block whose repetition gives all of `items`, if that holds it at least twice. The last
/// block may be cut short. It takes linear time, through the longest prefix that is also a suffix.
template <typename Item>
std::optional<std::size_t> periodOf(std::span<const Item> items)
{
    std::vector<std::size_t> border(items.size());
    for (std::size_t place = 1, length = 0; place < items.size(); ++place) {
        while (length > 0 && items[place] != items[length])
            length = border[length - 1];
        length += items[place] == items[length] ? 1 : 0;
        border[place] = length;
    }
    if (items.empty() || 2 * border.back() < items.size())
        return std::nullopt;
    return items.size() - border.back();
}

} // namespace oplens
