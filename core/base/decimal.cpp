#include "core/base/decimal.h"

#include "core/base/text.h"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace oplens {
namespace {

constexpr int int64Digits = 19;

constexpr auto powersOfTen = [] {
    std::array<std::uint64_t, int64Digits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i)
        powers[i] = powers[i - 1] * 10;
    return powers;
}();

/// Appends the leading digits of `text` to `value`, which wraps past 19 digits, and takes them off `text`.
inline std::string_view takeDigits(std::string_view& text, std::uint64_t& value)
{
    std::size_t count = 0;
    for (; count + 8 <= text.size() && fast_float::is_made_of_eight_digits_fast(text.data() + count); count += 8)
        value = value * powersOfTen[8] + fast_float::parse_eight_digits_unrolled(text.data() + count);
    for (; count < text.size() && isDigit(text[count]); ++count)
        value = value * 10 + static_cast<std::uint64_t>(text[count] - '0');
    const std::string_view digits(text.data(), count);
    text.remove_prefix(count);
    return digits;
}

bool takeMinus(std::string_view& text)
{
    const bool minus = text.starts_with('-');
    if (minus || text.starts_with('+'))
        text.remove_prefix(1);
    return minus;
}

/// The general case: any number of digits, with the decimal point moved `shift` places to the right.
std::optional<std::uint64_t> shiftAndRound(std::string_view whole, std::string_view fraction, std::int64_t shift)
{
    const auto digitAt = [&](std::int64_t place) {
        const auto index = static_cast<std::size_t>(place);
        if (place < 0 || index >= whole.size() + fraction.size())
            return 0;
        return (index < whole.size() ? whole[index] : fraction[index - whole.size()]) - '0';
    };
    const std::int64_t kept = std::ssize(whole) + shift;
    std::uint64_t value = 0;
    for (std::int64_t place = 0; place < kept; ++place) {
        if (value >= powersOfTen[int64Digits - 1])
            return std::nullopt;
        value = value * 10 + static_cast<std::uint64_t>(digitAt(place));
    }
    return value + (digitAt(kept) >= 5 ? 1 : 0);
}

} // namespace

std::int64_t detail::scaledOrInvalid(std::string_view text, int scale)
{
    // Durations and ids are short and plain, and come by the million.
    if (text.size() <= 8 && scale <= 9 && !text.empty() && isDigit(text[0])) {
        std::uint64_t digits = 0;
        std::size_t point = text.size() - 1;
        std::size_t at = 0;
        for (; at < text.size(); ++at) {
            if (isDigit(text[at]))
                digits = digits * 10 + static_cast<std::uint64_t>(text[at] - '0');
            else if (text[at] == '.' && point == text.size() - 1)
                point = at;
            else
                break;
        }
        if (const int decimals = static_cast<int>(text.size() - 1 - point); at == text.size() && decimals <= scale)
            return static_cast<std::int64_t>(digits * powersOfTen[scale - decimals]);
    }

    constexpr std::int64_t largestExponent = 400;
    const bool negative = takeMinus(text);
    std::uint64_t value = 0;
    const std::string_view whole = takeDigits(text, value);
    std::string_view fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = takeDigits(text, value);
    }
    if (whole.empty() && fraction.empty())
        return invalid;

    std::int64_t shift = scale;
    if (!text.empty()) {
        const auto exponent = text[0] == 'e' || text[0] == 'E' ? parseInteger(text.substr(1)) : std::nullopt;
        if (!exponent || *exponent > largestExponent || *exponent < -largestExponent)
            return invalid;
        shift += *exponent;
    }

    if (std::ssize(fraction) <= shift && std::ssize(whole) + shift <= int64Digits)
        value *= powersOfTen[static_cast<std::size_t>(shift) - fraction.size()];
    else if (const auto rounded = shiftAndRound(whole, fraction, shift))
        value = *rounded;
    else
        return invalid;

    if (value > static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max()))
        return invalid;
    return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    if (text.size() > 1 && text[0] == '+' && isDigit(text[1]))
        text.remove_prefix(1);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<double> parseReal(std::string_view text)
{
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

} // namespace oplens
