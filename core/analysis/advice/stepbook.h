#pragma once

#include "core/analysis/time/causes.h"
#include "core/model/table.h"

#include <bitset>
#include <map>

namespace oplens::advice {

class Inquiry;
using Causes = std::initializer_list<Cause>;

/// The time that some causes take from a rank.
struct Loss {
    /// One stretch of that time, to show.
    struct Example {
        std::optional<std::int64_t> step = {};
        QString name = {};
        std::optional<Interval> time = {};
        SliceId slice = noSlice;
        std::int64_t stretches = 0; ///< In that step.
    };

    Nanos time = 0; ///< In a step, or in the whole recording if that has no steps.
    Nanos whole = 0; ///< The step, or the recording.
    bool isPerStep = true;
    Example example = {};
    bool isOfTypicalStep = false; ///< Then `whole` is the step time that the views give, and else a mean step.
    bool isOfProfiledStep = false; ///< Of a watched job, whose other steps are shorter.

    double percent() const { return whole > 0 ? 100 * static_cast<double>(time) / static_cast<double>(whole) : 0; }
};

/// A rank's steady steps: those that are neither warm-up nor cut short, unless it has no others.
class StepBook {
public:
    struct Step {
        std::int64_t number = 0;
        Interval time; ///< On the host: its mark, and the gap before it if that counts.
        Nanos period = 0; ///< What it costs.
        Nanos interval = 0; ///< Before the forward pass, where the producer measures that.
        bool isLast = false;
        std::array<Nanos, causeCount> costs = {};
        std::array<std::uint32_t, causeCount> rows = {}; ///< In `step_costs`, for each cause that has time.
        Nanos explained = 0; ///< What findings have named as work besides the model.
        Nanos divided = 0; ///< The sum of the costs. It is 0 if the step has no events.

        Nanos costOf(Causes causes) const;
    };

    /// Steps that do the same work, in order.
    struct Kind {
        SliceRole role = SliceRole::None;
        std::vector<Step> steps;
    };

    explicit StepBook(Inquiry& inquiry);

    /// Without steps, this is one step that spans the recording.
    const std::vector<Kind>& kinds() const { return m_kinds; }
    /// Those that tell how long steps take: of a watched job the ones that no profiler slowed, and else kinds().
    const std::vector<Kind>& unslowedKinds() const { return m_unslowed.empty() ? m_kinds : m_unslowed; }
    std::int64_t unslowedCount() const;
    std::optional<Nanos> meanUnslowedPeriod() const;
    /// See steptable::scaleOfDetail().
    double scaleOfDetail() const { return m_scaleOfDetail; }
    bool hasSteps() const { return m_hasSteps; }
    /// Whether the costs come from events, and not from stored totals.
    bool isTraced() const { return m_isTraced; }
    std::int64_t stepCount() const;
    std::optional<Nanos> meanPeriod() const;
    /// Empty without steps.
    const std::map<std::int64_t, const Step*>& byNumber() const;

    /// No time, of the mean step.
    Loss noLoss() const { return {.whole = meanPeriod().value_or(0), .isOfProfiledStep = m_scaleOfDetail != 1}; }
    /// The median of each kind of step, so that a few slow steps do not count.
    Loss typical(Causes causes) const;
    /// For causes that come in bursts. The example is from the worst step.
    Loss mean(Causes causes) const;
    /// How many steps lose more than `percent` to them.
    std::int64_t stepsLosing(Causes causes, double percent) const;

    /// Notes that a finding has these causes' time.
    void claim(Causes causes);
    /// The mean time of those of these causes that findings have.
    Nanos claimed(Causes causes) const;
    /// Notes that a finding has named this much of a step.
    void explain(std::int64_t number, Nanos time);
    /// The mean of that.
    Nanos explained() const;
    /// The time in a step of those of `causes` that have been claimed, or of all causes if there are none, with
    /// what has been explained.
    Nanos claimedIn(const Step& step, Causes causes = {}) const;

    bool explainsDrift = false; ///< A finding has named what grows.

private:
    void readCosts(Inquiry& inquiry);
    void measureWholes();
    bool occurs(Causes causes) const;
    Loss::Example exampleIn(const Step& step, Causes causes) const;

    std::vector<Kind> m_kinds;
    std::vector<Kind> m_unslowed;
    mutable std::map<std::int64_t, const Step*> m_byNumber; ///< Filled on first use.
    double m_scaleOfDetail = 1;
    std::optional<Nanos> m_typicalPeriod;
    bool m_hasSteps = false;
    bool m_isTraced = false;
    TablePtr m_costs;
    std::bitset<causeCount> m_occurring; ///< In any step. Most rules ask about causes that are in none.
    std::bitset<causeCount> m_claimed;
    std::int64_t m_dividedCount = 0; ///< Of steps with events.
    Nanos m_dividedSum = 0;
    Nanos m_typicalWhole = 0;
};

} // namespace oplens::advice
