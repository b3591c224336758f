#include "core/model/namesearch.h"

#include "core/base/tr.h"

#include <algorithm>
#include <cstring>

namespace oplens {
namespace {

constexpr int asciiLower(int letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter;
}

/// It skips eight places at once unless one of them may have the first and the last character of `part`.
bool containsAscii(std::string_view name, std::u16string_view part)
{
    constexpr std::size_t stride = sizeof(std::uint64_t);
    constexpr std::uint64_t ones = 0x0101010101010101;
    const auto differences = [name](std::size_t at, char16_t wanted) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, name.data() + at, stride);
        return (bytes ^ ones * wanted) & ~(ones * ' '); // That bit tells the case of a letter.
    };
    for (std::size_t at = 0; at + part.size() <= name.size();) {
        if (at + part.size() + stride <= name.size()) {
            const std::uint64_t both = differences(at, part.front()) | differences(at + part.size() - 1, part.back());
            if (((both - ones) & ~both & ones * 0x80) == 0) { // No byte is zero.
                at += stride;
                continue;
            }
        }
        for (const std::size_t end = std::min(at + stride, name.size() - part.size() + 1); at < end; ++at) {
            if (std::ranges::equal(name.substr(at, part.size()), part, {}, asciiLower, asciiLower))
                return true;
        }
    }
    return false;
}

} // namespace

bool isFound(const Search& search, const QRegularExpression& expression, std::string_view name)
{
    const std::u16string_view text(QStringView(search.text).utf16(), static_cast<std::size_t>(search.text.size()));
    if (text.empty())
        return true;
    if (search.isPattern || std::ranges::any_of(text, [](char16_t unit) { return unit >= 0x80; }))
        return toQString(name).contains(expression);
    return containsAscii(name, text);
}

} // namespace oplens
