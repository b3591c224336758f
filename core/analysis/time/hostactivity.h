#pragma once

#include "core/analysis/time/causes.h"
#include "core/model/hierarchy.h"

namespace oplens {

class SliceCauses;

constexpr std::string_view untracedName = "(untraced)";

/// What the host's threads were doing.
class HostActivity {
public:
    /// The slices that hold at least half of some interval. Any may be absent.
    struct Occupation {
        SliceId outerCall = noSlice; ///< An operator or a runtime call, or else the data loader's range.
        SliceId innerCall = noSlice;
        SliceId range = noSlice; ///< The innermost annotation.
        SliceId frame = noSlice; ///< The innermost Python frame.

        /// The one whose name says most.
        SliceId telling() const { return outerCall != noSlice ? outerCall : frame != noSlice ? frame : range; }
    };

    HostActivity(const Trace& trace, SliceCauses& causes);

    /// Work is an operator that keeps a CPU busy. In a run with a device, that is only Work where it matters.
    const CauseMap& causes() const { return m_map; }
    /// What held up a thread that feeds the device, in order of time: a synchronisation, the data loader, the compiler
    /// or an operator on the CPU.
    const std::vector<Stretch>& waits() const { return m_waits; }

    Occupation during(Interval time) const;
    /// The name that says most about that: a call's, a frame's or a range's, or a description in brackets.
    std::string_view nameDuring(Interval time) const { return nameOf(during(time), time); }
    std::string_view nameOf(const Occupation& occupation, Interval time) const;
    /// The outermost operator around a call that is not one of autograd's wrappers.
    SliceId operatorAround(SliceId call) const;

private:
    struct Claims;

    void findMainTracks(Claims& claims);
    void scan(TrackId track, Layer layer, Claims& claims) const;
    bool staysOnHost(std::span<const SliceId> fromOperator, const Claims& claims) const;

    const Trace& m_trace;
    const Hierarchy& m_hierarchy;
    bool m_hasDevice;
    std::vector<char> m_isMain; ///< By track: whether it holds steps or launches work. Without either, all are.
    std::vector<std::pair<TrackId, Interval>> m_lives; ///< Of those, by start. A server has thousands of short ones.
    CauseMap m_map;
    std::vector<Stretch> m_waits;
};

} // namespace oplens
