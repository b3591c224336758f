#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"
#include "core/analysis/tables/steps.h"

namespace oplens::advice {
namespace {

Phrase hostWorkDuring(Inquiry& inquiry, Interval time)
{
    const auto& of = tables::idleGaps;
    const Rows gaps = inquiry.rowsDuring(time, of);
    if (gaps.empty())
        return {};
    const TableRow longest = std::ranges::max(gaps, {}, [](const TableRow& gap) { return gap.integer(of.duration); });
    const QString name = longest.text(longest.has(of.frame) ? of.frame : of.name);
    return name.isEmpty() || name.startsWith('(') ? Phrase() : Tr::tr("Meanwhile the host is in %1.").arg(name);
}

} // namespace

void schedulerIdle(Inquiry& inquiry)
{
    const Server server(inquiry);
    Server::Steps steps = server.steps();
    std::erase_if(steps, [](const serving::ServedStep* step) { return !step->idleBetween; });
    if (steps.empty())
        return;
    // One long pause is a spike, and not the scheduler's habit.
    const Nanos usual = *serving::medianOf(steps, &serving::ServedStep::idleBetween);
    const double limit = inquiry.threshold("host_percent");
    if (server.lossOf(usual * std::ssize(steps)).percent() <= limit)
        return;

    Nanos idle = 0;
    std::vector<Interval> scheduling;
    for (const serving::ServedStep* step : steps) {
        idle += *step->idleBetween;
        inquiry.steps().explain(step->step->number, *step->idleBetween);
        const serving::ServedStep& previous = step[-1];
        scheduling.push_back({std::min(previous.launching->end, step->launching->begin), step->launching->begin});
    }
    const Loss loss = server.lossOf(idle);
    const auto nearest = [usual](const serving::ServedStep* step) { return std::abs(*step->idleBetween - usual); };
    const serving::ServedStep& example = *std::ranges::min(steps, {}, nearest);
    const Interval between{example.onDevice->begin - *example.between, example.onDevice->begin};
    inquiry.report(
        {.rule = "scheduler_idle",
         .title = Tr::tr("The scheduler leaves the device idle"),
         .message =
             Tr::tr("Between two calls of the model, the device waits for the scheduler for %1.").arg(amountOf(loss)),
         .evidence = sentencesOf(
             {Tr::tr("The median wait is %1, out of the %2 that sampling, scheduling and preparing the input take.")
                  .arg(formatDuration(usual), formatDuration(*serving::medianOf(steps, &serving::ServedStep::between))),
              hostWorkDuring(inquiry, between), normalShare(limit), overheadNote(inquiry)}),
         .remedy = Tr::tr("Schedule the next step while this one runs: with vLLM's --async-scheduling, or the overlap "
                          "scheduler of SGLang and TensorRT-LLM. Give the engine's process a core of its own."),
         .destination = {.view = "timeline", .time = between},
         .values = figuresOf(loss, limit),
         .gain =
             gainOf(loss, Claim::HostWork,
                    Tr::tr("The estimate assumes that the host's work between two calls overlaps with the device's."),
                    {server.onHost(std::move(scheduling), 0)})});
}

} // namespace oplens::advice
