#pragma once

#include "core/analysis/compare/side.h"

namespace oplens::compare {

/// A reason why the step times of two runs must not be set against each other.
struct Obstacle {
    enum Reach : std::uint8_t {
        OtherKinds, ///< The kinds of step that both runs have can still be judged.
        Steps,
        Everything, ///< The times of operators say nothing either.
    };

    Reach reach = Steps;
    QString sentence;
};

/// What is wrong with either recording, or differs in what their steps are.
std::vector<Obstacle> obstaclesBetween(const MeasuredSide& base, const MeasuredSide& changed);

/// A recording without steps that stopped early looks faster, but gives itself away by fewer calls of everything.
std::optional<Obstacle> obstacleOfShorterRecording(const RunCosts& base, const RunCosts& changed);

} // namespace oplens::compare
