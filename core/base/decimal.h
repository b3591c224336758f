#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace oplens {

namespace detail {
// Returning an optional from a call stalls the processor, which is a thirtieth of a trace's load time.
constexpr std::int64_t invalid = std::numeric_limits<std::int64_t>::min();
std::int64_t scaledOrInvalid(std::string_view text, int scale);
} // namespace detail

/// Reads a decimal number times 10^scale, rounded to the nearest integer with halves away from zero. It works on
/// the digits, because a double cannot hold an epoch time in nanoseconds. Empty for other text or on overflow.
inline std::optional<std::int64_t> parseScaled(std::string_view text, int scale)
{
    const std::int64_t value = detail::scaledOrInvalid(text, scale);
    return value == detail::invalid ? std::nullopt : std::optional(value);
}

std::optional<std::int64_t> parseInteger(std::string_view text);

/// Finite numbers only.
std::optional<double> parseReal(std::string_view text);

/// Rounds to the nearest integer, with halves away from zero. The divisor must be positive.
constexpr std::int64_t divideRounded(std::int64_t dividend, std::int64_t divisor)
{
    return (dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor;
}

} // namespace oplens
