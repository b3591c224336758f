#pragma once

#include "core/model/rank.h"

namespace oplens {

/// One way to divide a trace that marks no steps.
struct StepCandidate {
    QString source; ///< A value of the run setting `step_source`.
    QString name; ///< Of the range or the module, if that is the evidence.
    std::vector<Interval> marks; ///< In order, and never empty.

    QString evidence() const { return name.isEmpty() ? source : source + ": " + name; }
    /// "the optimizer's calls", to follow "inferred from".
    Phrase description() const;
};

/// Those that the trace supports, the strongest first. They are worked out once for a trace.
std::shared_ptr<const std::vector<StepCandidate>> stepCandidates(const Rank& rank);

} // namespace oplens
