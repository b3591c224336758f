#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/base/statistics.h"

#include <cmath>

namespace oplens::advice {
namespace {

/// A view does next to nothing, so what the slower of them take is the saving of a stack.
Nanos timeToSaveStack(const Trace& trace, const CallGroups& views)
{
    std::vector<Nanos> times;
    for (const CallGroup* group : views) {
        for (const SliceId slice : group->outermost)
            times.push_back(trace.duration(slice));
    }
    return median(std::move(times)).value_or(0);
}

} // namespace

void anomalyDetection(Inquiry& inquiry)
{
    constexpr double fewestChecks = 4;
    CallBook& calls = inquiry.calls();
    const CallGroups checks = calls.where([&](const CallGroup& group) {
        return group.phase == Phase::Backward && calls.means(Term::GradientCheck, group);
    });
    const double count = calls.callsPerStep(checks);
    const double nodes = calls.callsPerStep(calls.named(Term::BackwardNode));
    if (count < fewestChecks || count < nodes) // A few gradients make such tests of their own.
        return;

    const CallGroups forward = calls.where([](const CallGroup& group) { return group.phase == Phase::Forward; });
    const CallGroups views = calls.where(
        [](const CallGroup& group) { return group.phase == Phase::Forward && group.facts.opClass == OpClass::View; });
    const double stacks = (nodes - calls.callsPerStep(calls.named(Term::GradientSum)))
                        * static_cast<double>(timeToSaveStack(inquiry.trace(), views));
    Fix fix = fixOf(checks, 0);
    Loss loss = calls.lossOf(checks, calls.timeWithin(checks));
    if (const double pass = calls.perStep(calls.timeWithin(forward)); pass > 0 && !inquiry.trace().hasDeviceWork()) {
        const double share = std::clamp(stacks / pass, 0.0, 0.9);
        fix.push_back(fixOf(forward, 1 - share).front());
        loss.time += static_cast<Nanos>(share * pass);
    }
    markAsNamed(checks);
    inquiry.report(
        {.rule = "anomaly_detection",
         .title = Tr::tr("Anomaly detection is on"),
         .message = Tr::tr("Autograd checks every gradient for NaN, which takes about %1.").arg(amountOf(loss)),
         .evidence = Tr::tr("The backward pass makes %2 calls such as %1 in a step, and each forward operator saves "
                            "its Python stack.")
                         .arg(CallBook::namesOf(checks), formatCount(std::llround(count))),
         .remedy = Tr::tr("Remove set_detect_anomaly(True) or detect_anomaly(), which are for debugging."),
         .destination = placeOf(loss),
         .values = figuresOf(loss, 0),
         .gain = gainOf(loss, Claim::OwnPart,
                        Tr::tr("The estimate assumes that the checks and the saving of stacks go away."), fix)});
}

} // namespace oplens::advice
