#pragma once

#include "core/base/intervals.h"

#include <cmath>

namespace oplens {

/// Maps a window of time onto pixels. The origin is subtracted as an integer first, so that an epoch time keeps its
/// nanoseconds.
struct Viewport {
    Interval window{0, 1};
    double left = 0;
    double width = 1;

    double pixelsPerNano() const { return width / static_cast<double>(window.length()); }
    double xOf(Nanos time) const { return left + static_cast<double>(time - window.begin) * pixelsPerNano(); }
    /// Kept near the screen, because painters overflow on what lies billions of pixels away.
    double clampedXOf(Nanos time) const { return std::clamp(xOf(time), left - 1e4, left + width + 1e4); }
    Nanos lengthOf(double pixels) const { return std::llround(pixels / pixelsPerNano()); }
    Nanos timeAt(double x) const { return window.begin + lengthOf(x - left); }

    /// The window `factor` times as long, with the time at `x` still there.
    Interval zoomed(double factor, double x) const
    {
        constexpr double longest = 4e18;
        const double length = std::min(static_cast<double>(window.length()) * factor, longest);
        const Nanos rounded =
            std::max<Nanos>(1, static_cast<Nanos>(factor < 1 ? std::floor(length) : std::ceil(length)));
        const Nanos begin =
            window.begin + std::llround((x - left) / width * static_cast<double>(window.length() - rounded));
        return {begin, begin + rounded};
    }

    /// At least a nanosecond, so that panning never sticks.
    Interval panned(double pixels) const
    {
        const Nanos shift = lengthOf(pixels) != 0 || pixels == 0 ? lengthOf(pixels) : pixels > 0 ? 1 : -1;
        return {window.begin + shift, window.end + shift};
    }
};

/// `window`, moved and if need be shortened to lie inside `bounds`.
inline Interval keptInside(Interval window, Interval bounds)
{
    const Nanos length = std::clamp<Nanos>(window.length(), 1, std::max<Nanos>(bounds.length(), 1));
    const Nanos begin = std::max(bounds.begin, std::min(window.begin, bounds.end - length));
    return {begin, begin + length};
}

/// `time` with room on both sides.
inline Interval withMargin(Interval time, Nanos parts = 20)
{
    const Nanos margin = std::max<Nanos>(time.length() / parts, 1);
    return {time.begin - margin, time.end + margin};
}

} // namespace oplens
