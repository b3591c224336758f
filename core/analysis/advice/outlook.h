#pragma once

#include "core/analysis/advice/forecast.h"
#include "core/analysis/advice/inquiry.h"

namespace oplens::advice {

/// What limits a step, and what the next gain would take. Even a healthy run has this.
struct Outlook {
    /// From the critical path of a rank, as it is and as it would be after `fixes`.
    static Result<Outlook> ofReplay(const JobContext& job, Forecast& forecast, int rank, const Forecast::Changes& fixes,
                                    const replay::Prediction& fixed);
    /// From the largest cause in a rank's steps.
    static Outlook ofTotals(Inquiry& inquiry);

    Phrase limit = {};
    Phrase next = {};
    std::optional<Nanos> nextGain = {};
    Fix nextFix = {};
};

} // namespace oplens::advice
