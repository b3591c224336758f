#pragma once

#include "core/analysis/advice/inquiry.h"
#include "core/analysis/serving/servedsteps.h"

namespace oplens::advice {

/// What the rules for LLM servers share.
class Server {
public:
    using Steps = std::vector<const serving::ServedStep*>;

    explicit Server(Inquiry& inquiry);

    const serving::ServedSteps& served() const { return *m_served; }
    /// The steady ones of the scope. Empty for any other job, and for a digest.
    const Steps& steps() const { return m_steps; }
    Steps stepsOf(SliceRole kind) const;
    /// A sum over all those steps, as a share of the mean one.
    Loss lossOf(Nanos sum) const;
    /// Multiplies the host's own time in these intervals of its model calls' thread. What it launches stays.
    Alteration onHost(std::vector<Interval> times, double factor) const;

private:
    Inquiry& m_inquiry;
    std::shared_ptr<const serving::ServedSteps> m_served;
    Steps m_steps;
};

/// Whether the findings for servers have named most of the time in which the device waits for the host.
bool isIdleTimeExplained(Inquiry& inquiry);

inline Destination placeOfStep(const QString& view, const serving::ServedStep& step)
{
    return {.view = view, .time = step.step->withGap()};
}

} // namespace oplens::advice
