#pragma once

#include "core/analysis/compare/verdict.h"
#include "core/base/intervals.h"

#include <string>

namespace oplens::compare {

/// A range of the tokens in a server's step.
struct Batch {
    static constexpr std::int64_t unit = 1000; ///< Steps of several sizes are compared by their time for so many.

    std::int64_t least = 0;
    std::int64_t most = 0;

    bool isOneSize() const { return least == most; }
    /// The tokens that its times are for.
    std::int64_t tokens() const { return isOneSize() ? least : unit; }
    auto operator<=>(const Batch&) const = default;
};

/// Steps that can share a median. All parts are empty in a plain training loop.
struct StepKind {
    std::string kind;
    std::string network;
    std::optional<Batch> batch = {}; ///< Only in a comparison, which chooses it.

    auto operator<=>(const StepKind&) const = default;
};

struct TimedStep {
    std::int64_t number = 0;
    Nanos time = 0;
    bool isOutlier = false;
};

/// What one run's steps of a kind take.
struct StepFigures {
    std::optional<Nanos> median; ///< Empty for a run with neither steps nor timed events.
    std::optional<Nanos> mean; ///< Without a lone spike.
    std::int64_t count = 0; ///< 0 where the figures are those of a recording without steps.
    std::int64_t stalls = 0; ///< Outliers, but for a lone spike.
    std::optional<TimedStep> spike = {};
};

/// How one kind of step has changed.
struct StepChange {
    /// The steps are in order. A change below `leastPercent` is noise. `borrowedSpread` is the share by which steps are
    /// taken to vary where these are too few to tell.
    static StepChange of(const std::vector<TimedStep>& base, const std::vector<TimedStep>& changed, double leastPercent,
                         double borrowedSpread = 0);

    std::optional<Nanos> delta() const;
    /// Of the median. Also empty if the base took no time.
    std::optional<double> percent() const;
    std::optional<double> meanPercent() const;
    /// Slower if either figure is.
    Verdict verdict() const;
    /// Whether the verdict rests on the mean more than on the median.
    bool isDecidedByMean() const;
    /// The percentage that the verdict rests on. 0 for noise.
    double realPercent() const;

    StepKind kind;
    StepFigures base;
    StepFigures changed;
    Verdict ofMedian = Verdict::Noise;
    Verdict ofMean = Verdict::Noise; ///< Noise unless it tells what the median does not, as with stalls.
    double spread = 0; ///< The share by which the steps vary.
};

} // namespace oplens::compare
