#pragma once

#include <cstdint>
#include <optional>

namespace oplens {

/// A count that may be unknown. What is negative, overflows or depends on an unknown count is unknown too, so a
/// formula needs no checks of its own.
class Amount {
public:
    constexpr Amount() = default;
    constexpr Amount(std::int64_t count) // NOLINT(google-explicit-constructor): numbers appear in formulas
        : m_count(count < 0 ? -1 : count)
    {
    }

    constexpr bool isKnown() const { return m_count >= 0; }
    constexpr std::optional<std::int64_t> value() const { return isKnown() ? std::optional(m_count) : std::nullopt; }
    constexpr Amount orElse(Amount other) const { return isKnown() ? *this : other; }

    friend constexpr bool operator==(Amount, Amount) = default;
    friend constexpr Amount operator+(Amount a, Amount b)
    {
        return a.isKnown() && b.isKnown() && !__builtin_add_overflow(a.m_count, b.m_count, &a.m_count) ? a : Amount();
    }
    friend constexpr Amount operator-(Amount a, Amount b)
    {
        return a.isKnown() && b.isKnown() ? Amount(a.m_count - b.m_count) : Amount();
    }
    friend constexpr Amount operator*(Amount a, Amount b)
    {
        return a.isKnown() && b.isKnown() && !__builtin_mul_overflow(a.m_count, b.m_count, &a.m_count) ? a : Amount();
    }
    friend constexpr Amount operator/(Amount a, Amount b)
    {
        return a.isKnown() && b.m_count > 0 ? Amount(a.m_count / b.m_count) : Amount();
    }
    friend constexpr Amount larger(Amount a, Amount b)
    {
        return a.isKnown() && b.isKnown() ? (a.m_count > b.m_count ? a : b) : Amount();
    }

private:
    std::int64_t m_count = -1;
};

} // namespace oplens
