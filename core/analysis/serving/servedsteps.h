#pragma once

#include "core/analysis/time/account.h"
#include "core/base/statistics.h"

namespace oplens::serving {

/// A step in which a server ran its model.
struct ServedStep {
    /// So many requests waited so long for their next token.
    struct TokenGap {
        std::int64_t requests = 0;
        Nanos time = 0;
    };

    const PacedStep* step = nullptr;
    const ServingCall* call = nullptr; ///< Of its first model call.
    bool isSteady = true; ///< Neither warm-up nor cut off, unless its kind has no other steps.

    std::optional<Interval> onDevice = {}; ///< The span of the work that its model calls launched.
    std::optional<Interval> launching = {}; ///< From their first launch to the end of their last.
    std::int64_t graphLaunches = 0;
    std::optional<std::int64_t> paddedTokens = {};

    /// Since the model call before, unless the server had no request meanwhile.
    std::optional<Nanos> between = {};
    std::optional<Nanos> idleBetween = {};
    TokenGap ofDecoding = {}; ///< Of those that decoded before, with any prefill since.
    TokenGap ofNew = {}; ///< Of those that come from a prefill.

    Nanos period() const { return step->period().length(); }
    /// The cached and new tokens of a mean request.
    std::optional<std::int64_t> context() const
    {
        return call->contextTokens && call->requests > 0 ? std::optional(*call->contextTokens / *call->requests)
                                                         : std::nullopt;
    }
};

/// A rank's steps as a server sees them. They point into the rank.
class ServedSteps {
public:
    /// They are kept until the settings change.
    static std::shared_ptr<const ServedSteps> of(const Rank& rank, const Settings& settings);
    explicit ServedSteps(const Trace& trace, std::shared_ptr<const TimeAccount> account);

    const TimeAccount& account() const { return *m_account; }
    /// In order of time.
    const std::vector<ServedStep>& all() const { return m_steps; }
    /// The step whose model call launched the work. Null for other work, such as sampling.
    const ServedStep* modelStepOf(const Launches::Work& work) const;

private:
    void addWork();
    void addPadding();
    void addWaits();
    void markSteady();

    const Trace& m_trace;
    std::shared_ptr<const TimeAccount> m_account;
    std::vector<ServedStep> m_steps;
    std::vector<ServedStep*> m_ofModelCalls; ///< In the order of ModelCalls::all().
};

/// The least time between tokens that `percent` of them stay within, and a step that has it.
class TokenGaps {
public:
    explicit TokenGaps(std::span<const ServedStep* const> steps);

    bool isEmpty() const { return m_gaps.empty(); }
    std::pair<Nanos, const ServedStep*> percentile(int percent) const;

private:
    struct Gap {
        Nanos time = 0;
        std::int64_t upTo = 0; ///< The tokens with this time or less.
        const ServedStep* step = nullptr;
    };

    std::vector<Gap> m_gaps;
};

/// The median of what `figureOf` gives for these steps, where it gives any.
std::optional<std::int64_t> medianOf(std::span<const ServedStep* const> steps, auto figureOf)
{
    std::vector<std::int64_t> figures;
    for (const ServedStep* step : steps) {
        if (const std::optional<std::int64_t> figure = std::invoke(figureOf, *step))
            figures.push_back(*figure);
    }
    return median(std::move(figures));
}

/// Of the tokens that the graphs of these steps ran, the share that only filled them up.
std::optional<double> paddingPercent(std::span<const ServedStep* const> steps);

} // namespace oplens::serving
