#pragma once

#include "core/analysis/advice/finding.h"
#include "core/analysis/advice/stepbook.h"
#include "core/analysis/time/phases.h"

#include <deque>

namespace oplens::advice {

/// The calls of one operator with the same inputs, in one phase.
struct CallGroup {
    std::string_view name;
    Phase phase = Phase::Forward; ///< Other is side work.
    OpFacts facts = {};
    bool isHeavy = false; ///< Its name tells of products, though its class may not.
    std::vector<SliceId> slices = {};
    std::vector<SliceId> outermost = {}; ///< Those that no operator called.
    Nanos self = 0;
    Nanos total = 0;
    Nanos work = 0; ///< The device time that they launched themselves. In a rank without any, their self time.
    SliceId kernel = noSlice; ///< The longest of that work.
    bool isInnermost = true; ///< Of a layer: it calls no other operator of its class whose arithmetic is known.
    bool callsLayer = false; ///< It has a product, a normalisation or the like inside.
    bool isNamed = false; ///< A finding has its time.

    bool multiplies() const { return facts.opClass == OpClass::MatMul || facts.opClass == OpClass::Convolution; }
    /// The sizes of each tensor among its inputs. Empty if shapes were not recorded.
    std::vector<std::vector<std::int64_t>> inputs() const;
};
using CallGroups = std::vector<CallGroup*>;

/// The operators that a Python program called in its steady steps. It is empty for a graph's nodes.
class CallBook {
public:
    CallBook(const Rank& rank, const OpParserFactory& parsers, const StepBook& steps, const IntervalUnion& sideWork);

    /// Most work first.
    CallGroups where(const std::function<bool(const CallGroup&)>& isWanted);
    CallGroups named(Term term);
    bool means(Term term, const CallGroup& group) const { return m_trace.vocabulary().is(term, group.name); }

    /// Of a sum over all steps.
    double perStep(std::int64_t sum) const { return static_cast<double>(sum) / static_cast<double>(m_stepCount); }
    double callsPerStep(const CallGroups& groups) const;
    /// Their work in a mean step. The example is a call of the first, at the time of its kernel if it has one.
    Loss lossOf(const CallGroups& groups) const;
    /// The same for another time that is summed over the steps.
    Loss lossOf(const CallGroups& groups, Nanos time) const;
    /// Their time on the host with all that they call, or the device work that is launched in it.
    Nanos timeWithin(const CallGroups& groups) const;
    /// The backward nodes that compute the gradients of the forward calls in these times.
    std::vector<SliceId> gradientsOf(const replay::ThreadTimes& forward) const;
    /// Whether no single call has most of their time on the host.
    bool isSpread(const CallGroups& groups) const;
    /// Such as "aten::mul, aten::add": the few with most of their work.
    static QString namesOf(const CallGroups& groups);
    /// The function of the user's that calls most of them. Empty without stacks.
    QString callerOf(const CallGroups& groups) const;

private:
    const Trace& m_trace;
    std::deque<CallGroup> m_groups;
    CallGroups m_byWork;
    std::int64_t m_stepCount = 1;
    bool m_isOfProfiledSteps = false;
    Nanos m_step = 0;
};

double elementsOf(const std::vector<std::int64_t>& sizes);
Fix fixOf(const CallGroups& groups, double factor);
void markAsNamed(const CallGroups& groups);

} // namespace oplens::advice
