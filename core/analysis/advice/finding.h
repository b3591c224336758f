#pragma once

#include "core/analysis/replay/chooser.h"
#include "core/base/phrase.h"
#include "core/model/scope.h"

#include <QJsonObject>

#include <optional>

namespace oplens::advice {

/// The part of a step that a gain comes out of. Gains that no replay gives add up only where their claims do not
/// overlap.
enum class Claim : std::uint8_t {
    Input,
    LateStart, ///< One rank's longer gap between steps.
    Compute,
    Communication, ///< With the waiting in it.
    PipelineWait,
    Transfer, ///< The communication of the rank that waits least.
    Straggling,
    Compilation,
    Launches,
    Syncs,
    HostWork,
    Copies,
    Conversions,
    Fallback,
    Spikes,
    Stalls, ///< Slow steps that a watched job has caught in one place.
    Drift,
    OwnPart, ///< Operators, kernels or code that no other finding names.
};

/// Some time that a fix multiplies: a target on all ranks, or else slices or times of one.
struct Alteration {
    double factor = 0;
    std::optional<replay::Target> target = {};
    std::vector<SliceId> slices = {};
    replay::ThreadTimes times = {};
    replay::Reach reach = {};
    int rank = 0; ///< A rule for one rank need not set it.
};
using Fix = std::vector<Alteration>;

struct Gain {
    Nanos time = 0; ///< In each step. A rule gives a bound, and the replay of the fix replaces that.
    Claim claim = Claim::Input;
    Phrase method; ///< What it assumes, as a sentence.
    bool isPerStep = true; ///< Or else it is of a recording without steps, and only orders the findings.
    std::optional<Nanos> step = {}; ///< The one that it is a share of, unless that is the job's mean step.
    Fix fix = {};
    double leastPercent = 0; ///< With a smaller share of the step, there is no finding.
};

/// Where a user sees the evidence.
struct Destination {
    QString view;
    std::optional<int> rank = {}; ///< A rule for one rank need not set it.
    std::optional<StepRange> steps = {};
    std::optional<Interval> time = {};
    QString search = {};
};

struct Finding {
    QString rule; ///< Stable, for scripts.
    Phrase title; ///< A few words.
    Phrase message; ///< What is wrong, in a sentence.
    Phrase evidence; ///< What was measured, against what.
    Phrase remedy;
    Destination destination;
    QJsonObject values = {}; ///< The figures of those sentences, for scripts.
    std::optional<Gain> gain = {};
    Phrase whyNoGain = {};
    bool isProblem = true; ///< Or else a remark.
    /// Tells apart several findings of one rule. Ranks with the same rule and subject share a row.
    QString subject = {};
};

} // namespace oplens::advice
