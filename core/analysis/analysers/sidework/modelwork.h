#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/analysis/time/pacing.h"

namespace oplens {

/// When the loop's thread runs the model: its forward pass, the backward pass, the optimizer, and the wait for a
/// loader. The rest of a step is side work.
class ModelWork {
public:
    enum class Place : std::uint8_t { BeforeForward, InForward, BeforeBackward, AfterModel };
    struct Gap {
        Interval time;
        Place place = Place::BeforeForward;
    };

    explicit ModelWork(const Context& context);

    /// The one that calls most operators outside the backward pass.
    TrackId track() const { return m_track; }
    /// How much of `time` that thread spends in calls of the kinds that models are made of.
    Nanos layerTimeWithin(Interval time) const;
    /// The parts of a step's time on the host without the model, if they last at least `shortest`. There are none in a
    /// step that does not run it.
    std::vector<Gap> gapsWithin(Interval step, Nanos shortest) const;

private:
    /// How surely a call is the model's.
    enum class Sign : std::uint8_t { None, InModule, Likely, Certain, HasGradient };
    struct Call {
        SliceId slice = noSlice;
        Sign sign = Sign::None;
        bool needsGradient = false; ///< To be the model's, in a step that trains.
    };

    std::span<const Call> within(Interval time) const;
    std::optional<Interval> takeForward(Interval step, bool trains, std::vector<Interval>& taken) const;
    void findTrack();
    void findCalls(const Context& context);

    const Trace& m_trace;
    TrackId m_track = 0;
    std::vector<Call> m_calls;
    std::vector<Interval> m_backward;
};

} // namespace oplens
