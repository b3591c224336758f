#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/operators.h"

#include <numeric>

namespace oplens::advice {

void growingOperator(Inquiry& inquiry)
{
    constexpr std::size_t fewestSteps = 4;
    const auto& of = tables::stepSums;
    const auto& kinds = inquiry.steps().kinds();
    // A server's work varies, and a step that does not grow has nothing that grows much.
    if (kinds.size() != 1 || !kinds[0].serving.isEmpty() || kinds[0].steps.size() < fewestSteps
        || kinds[0].steps.back().period < kinds[0].steps.front().period / 10 * 11)
        return;
    const auto steady = inquiry.steps().byNumber();
    std::map<QString, std::vector<Nanos>> times;
    for (const TableRow& row : inquiry.rows(of)) {
        if (row.has(of.step) && steady.contains(row.integer(of.step)))
            times[row.text(of.name)].push_back(row.integer(row.has(of.device) ? of.device : of.self));
    }
    const double limit = inquiry.threshold("drift_percent") / 2;
    for (const auto& [name, ofSteps] : times) {
        std::size_t rises = 0;
        for (std::size_t step = 1; step < ofSteps.size(); ++step)
            rises += ofSteps[step] > ofSteps[step - 1] + (ofSteps.back() - ofSteps.front()) / (4 * std::ssize(ofSteps))
                       ? 1
                       : 0;
        const Nanos mean = std::accumulate(ofSteps.begin(), ofSteps.end(), Nanos(0)) / std::ssize(ofSteps);
        const Loss loss{
            .time = mean - ofSteps.front(), .whole = *inquiry.steps().meanPeriod(), .example = {.name = name}};
        if (ofSteps.size() < steady.size() || 5 * rises < 4 * (ofSteps.size() - 1)
            || 2 * ofSteps.back() < 3 * ofSteps.front() || loss.percent() <= limit)
            continue;
        inquiry.report(
            {.rule = "growing_operator",
             .title = Tr::tr("An operator grows with each step"),
             .message = Tr::tr("%1 grows from %2 to %3 a step, over %4 steps.")
                            .arg(name, formatDuration(ofSteps.front()), formatDuration(ofSteps.back()),
                                 formatCount(std::ssize(ofSteps))),
             .evidence = Tr::tr("Its inputs grow, or it is called more often, so the job keeps getting slower."),
             .remedy =
                 Tr::tr("Find the history, list or graph that is extended in each step. Allocate it once, or keep "
                        "only a running result."),
             .destination = placeOf(loss),
             .values = figuresOf(loss, limit),
             .gain = gainOf(loss, Claim::Drift, Tr::tr("Its mean time less that in the first step.")),
             .subject = name});
    }
}

} // namespace oplens::advice
