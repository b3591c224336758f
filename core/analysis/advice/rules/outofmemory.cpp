#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/memory.h"

namespace oplens::advice {

void outOfMemory(Inquiry& inquiry)
{
    if (inquiry.rows(tables::failedAllocations).empty())
        return;
    const auto& of = tables::memoryAnswers;
    for (const TableRow& failure : inquiry.rows(of, {.filters = {{of.verdict, Filter::NotIn, {"peak"}}}})) {
        const auto words = [&failure](const Field& field) { return Phrase(failure.shown(field), failure.text(field)); };
        inquiry.report(
            {.rule = "out_of_memory",
             .title = Tr::tr("Out of memory"),
             .message = words(of.message),
             .evidence = words(of.evidence),
             .remedy = words(of.remedy),
             .destination = {"memory"},
             .values = {{"device", failure.text(of.device)},
                        {"requested_bytes", failure.integer(of.bytes)},
                        {"verdict", failure.text(of.verdict)},
                        {failure.has(of.entry) ? "source" : "operator", failure.text(of.name)},
                        {"count", failure.integer(of.failures)}},
             .whyNoGain = Tr::tr("A fix saves no time in a step, but keeps the job from running out of memory."),
             .subject = failure.text(of.device) + ' ' + failure.text(of.verdict)});
    }
}

} // namespace oplens::advice
