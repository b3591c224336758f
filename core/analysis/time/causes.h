#pragma once

#include "core/model/trace.h"

#include <span>

namespace oplens {

/// What a moment of a run went to.
enum class Cause : std::uint8_t {
    Work,
    Input,
    Compilation,
    FirstCompilation, ///< Compilation before the run is steady.
    Communication,
    PageableCopy,
    Copy, ///< Between host and device.
    DeviceCopy, ///< Any other copy, or a fill.
    Conversion, ///< A cast or a change of layout.
    Fallback, ///< An operator on a CPU, in a run that has something better.
    Sync, ///< The device is idle because the host had waited for it.
    Launch, ///< The device is idle between launches that follow each other closely.
    Host, ///< The device is idle while the host launches nothing for long.
    SlowLaunch, ///< The device is idle during one launch call that takes long.
    Queued, ///< The device is idle although its next work has been launched.
    Unrecorded, ///< The device seems idle, but something waits for it.
    Waiting, ///< Between steps, with nothing to do.
    OtherDevice, ///< One device is idle while another of its rank works.
    Other,
};
constexpr std::size_t causeCount = static_cast<std::size_t>(Cause::Other) + 1;

/// No launch takes longer to start on an idle device, and no wait for one to return.
constexpr Nanos shortestUnrecorded = 1'000'000;

/// The stable name that tables have.
std::string_view causeName(Cause cause);
Phrase causeTitle(Cause cause);

struct Stretch {
    Interval time;
    SliceId slice = noSlice; ///< The one that it is about, if there is one.
    Cause cause = Cause::Work;
};

/// Gives each moment one cause at most: that of the first claim to it.
class CauseMap {
public:
    /// Gives the claims the time that is still free. Where they overlap, the one that began first keeps it.
    void claim(std::vector<Stretch> claims);

    std::span<const Stretch> all() const { return m_stretches; }
    /// In order of time. The first and the last may reach beyond the window.
    std::span<const Stretch> touching(Interval window) const;

    /// Calls `visit(Stretch)` for each part of the window in turn. Unclaimed parts are Cause::Other.
    template <typename Visitor>
    void divide(Interval window, Visitor visit) const
    {
        Nanos now = window.begin;
        for (const Stretch& stretch : touching(window)) {
            if (now < stretch.time.begin)
                visit(Stretch{{now, stretch.time.begin}, noSlice, Cause::Other});
            now = std::min(stretch.time.end, window.end);
            visit(Stretch{{std::max(stretch.time.begin, window.begin), now}, stretch.slice, stretch.cause});
        }
        if (now < window.end)
            visit(Stretch{{now, window.end}, noSlice, Cause::Other});
    }

private:
    std::vector<Stretch> m_stretches;
};

} // namespace oplens
