#include "core/base/decimal.h"

#include "core/base/text.h"

#include <QtEndian>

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

constexpr std::uint64_t eachByte = 0x01010101'01010101;

/// The first character is the lowest byte.
std::uint64_t eightAt(const char* text)
{
    return qFromLittleEndian<quint64>(text);
}

/// A byte is a digit if its upper half is 3, and stays so when 6 is added.
bool areDigits(std::uint64_t eight)
{
    constexpr std::uint64_t upperHalves = 0xf0 * eachByte;
    return ((eight & upperHalves) | ((eight + 6 * eachByte) & upperHalves) >> 4) == 0x33 * eachByte;
}

/// Joins neighbours into numbers of two digits, then four, then eight.
std::uint64_t valueOfDigits(std::uint64_t eight)
{
    const std::uint64_t ones = eight & (0x0f * eachByte);
    const std::uint64_t twos = (ones * 10 + (ones >> 8)) & 0x00ff00ff'00ff00ff;
    const std::uint64_t fours = (twos * 100 + (twos >> 16)) & 0x0000ffff'0000ffff;
    return (fours * 10'000 + (fours >> 32)) & 0xffffffff;
}

/// Appends the leading digits of `text` to `value`, which wraps past 19 digits, and takes them off `text`.
inline std::string_view takeDigits(std::string_view& text, std::uint64_t& value)
{
    std::size_t count = 0;
    for (; count + 8 <= text.size() && areDigits(eightAt(text.data() + count)); count += 8)
        value = value * powersOfTen[8] + valueOfDigits(eightAt(text.data() + count));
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

constexpr std::int64_t invalid = detail::invalid;

/// Durations and ids: at most eight characters, with no sign, exponent or digit to round.
std::int64_t scaleShort(std::string_view text, int scale)
{
    std::uint64_t value = 0;
    const char* point = nullptr;
    for (const char& c : text) {
        if (isDigit(c)) [[likely]]
            value = value * 10 + static_cast<std::uint64_t>(c - '0');
        else if (c == '.' && !point && &c != text.data())
            point = &c;
        else
            return invalid;
    }
    const std::ptrdiff_t shift = scale - (point ? &text.back() - point : 0);
    return shift >= 0 && shift <= 9 ? static_cast<std::int64_t>(value * powersOfTen[shift]) : invalid;
}

/// Timestamps: 9 to 16 digits and exactly three decimals, read eight at a time.
std::int64_t thousandthsOfLong(std::string_view text)
{
    constexpr std::uint64_t zeros = '0' * eachByte;
    const std::size_t whole = text.size() - 4;
    const std::size_t missingBits = 8 * (16 - whole);
    const std::uint64_t high = eightAt(text.data()) << missingBits | (zeros & ((std::uint64_t(1) << missingBits) - 1));
    const std::uint64_t low = eightAt(text.data() + whole - 8);
    const std::string_view decimals(text.data() + whole + 1, 3);
    if (!areDigits(high) || !areDigits(low) || !isDigit(decimals[0]) || !isDigit(decimals[1]) || !isDigit(decimals[2]))
        return invalid;
    const std::uint64_t value =
        (valueOfDigits(high) * powersOfTen[8] + valueOfDigits(low)) * 1000
        + static_cast<std::uint64_t>((decimals[0] - '0') * 100 + (decimals[1] - '0') * 10 + decimals[2] - '0');
    return static_cast<std::int64_t>(value) < 0 ? invalid : static_cast<std::int64_t>(value);
}

[[gnu::noinline]] std::int64_t scaleAny(std::string_view text, int scale)
{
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

} // namespace

std::int64_t detail::scaledOrInvalid(std::string_view text, int scale)
{
    // The two forms that traces have by the million come first.
    std::int64_t value = invalid;
    if (!text.empty() && text.size() <= 8)
        value = scaleShort(text, scale);
    else if (scale == 3 && text.size() >= 13 && text.size() <= 20 && text[text.size() - 4] == '.')
        value = thousandthsOfLong(text);
    return value == invalid ? scaleAny(text, scale) : value;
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
