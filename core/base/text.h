#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace oplens {

constexpr bool isSpace(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr std::string_view trimmedRight(std::string_view text)
{
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

constexpr std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    return trimmedRight(text);
}

/// The position of the first byte at or after `position` that is not white space, or the size of `text`.
constexpr std::size_t skipSpace(std::string_view text, std::size_t position)
{
    while (position < text.size() && isSpace(text[position]))
        ++position;
    return position;
}

/// All of `text` if it has no `separator`.
constexpr std::string_view afterLast(std::string_view text, char separator)
{
    return text.substr(text.rfind(separator) + 1);
}

/// All of `text` if it has no `separator`.
constexpr std::string_view beforeFirst(std::string_view text, char separator)
{
    return text.substr(0, text.find(separator));
}

constexpr bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(parts, [text](auto part) { return text.find(part) != std::string_view::npos; });
}

constexpr bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts)
{
    return std::ranges::any_of(starts, [text](auto start) { return text.starts_with(start); });
}

inline std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t begin = 0; begin <= text.size(); begin += parts.back().size() + 1)
        parts.push_back(beforeFirst(text.substr(begin), separator));
    return parts;
}

} // namespace oplens
