#pragma once

#include "core/analysis/time/steps.h"
#include "core/model/launches.h"

namespace oplens {

/// A step with its place in the account. The steps' gaps and paces tile the recording.
struct PacedStep : Step {
    Nanos begin = 0; ///< When its mark has begun and the step before is done.
    Nanos done = 0; ///< When its mark, all the work that it launched and the step before have ended.
    Nanos gap = 0; ///< From the previous step's done to its begin; 0 at the start of a cycle.
    bool isGapCounted = false; ///< Or else the gap is only waiting.

    std::optional<Interval> launchedSpan = {};
    Nanos launchedBusy = 0;

    bool isPartial = false;
    bool isWarmUp = false;
    bool isOutlier = false;
    bool hasPartialCalls = false; ///< A step table can go on after the single calls have ended. They broke off here.
    bool hasDetail = true; ///< Or else only its time is known, and nothing of what ran in it.

    Interval paced() const { return {begin, done}; }
    Interval withGap() const { return {begin - gap, done}; }
    /// What the step costs. Every step time, throughput and gain is of this.
    Interval period() const { return isGapCounted ? withGap() : paced(); }
};

/// For each step, the device work that it launched, by start.
using WorkOfSteps = std::vector<std::vector<const Launches::Work*>>;
WorkOfSteps workOfSteps(const Trace& trace, const Steps& steps);

/// Measures all steps, since each depends on the one before and is judged against the others.
std::vector<PacedStep> paceSteps(const Rank& rank, const Steps& steps, const Settings& settings);

/// Whether one step follows the other by itself.
enum class Cadence : std::uint8_t { Loop, Separate, Unknown };

/// Decides which gaps are part of their step's cost. A server's steps tell their cadence by their kinds.
void countGaps(std::vector<PacedStep>& steps, Cadence cadence, const Settings& settings);

/// For each step, whether the steps just before it were not recorded, as its number shows.
std::vector<bool> jumpsInNumbers(const std::vector<PacedStep>& steps);

} // namespace oplens
