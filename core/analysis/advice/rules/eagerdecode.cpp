#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/advice/server.h"

namespace oplens::advice {
namespace {

std::optional<std::int64_t> tokensOfStep(const serving::ServedStep* step)
{
    return step->step->tokens;
}

Phrase remedyOutsideGraphs(const Server::Steps& eager, const Server::Steps& inGraphs)
{
    if (inGraphs.empty())
        return Tr::tr("Let the engine replay graphs: drop vLLM's --enforce-eager or SGLang's --disable-cuda-graph, or "
                      "give TensorRT-LLM a cuda_graph_config.");
    const auto largest = tokensOfStep(std::ranges::max(inGraphs, {}, tokensOfStep));
    if (!largest || tokensOfStep(std::ranges::min(eager, {}, tokensOfStep)) <= largest)
        return Tr::tr("Steps of the same size do run in graphs, so look at what these requests have in common, such as "
                      "an adapter or a very long context.");
    return Tr::tr("Graphs hold up to %1 tokens here, and these steps have up to %2. Capture larger graphs, with vLLM's "
                  "cudagraph_capture_sizes or SGLang's --cuda-graph-max-bs.")
        .arg(formatCount(*largest), formatCount(*tokensOfStep(std::ranges::max(eager, {}, tokensOfStep))));
}

} // namespace

void eagerDecode(Inquiry& inquiry)
{
    const Server server(inquiry);
    Server::Steps eager;
    Server::Steps inGraphs;
    for (const serving::ServedStep* step : server.stepsOf(SliceRole::Decode)) {
        if (step->onDevice)
            (step->graphLaunches == 0 ? eager : inGraphs).push_back(step);
    }
    const auto idleIn = [&server](const serving::ServedStep* step) {
        return server.served().account().anyDevice().within(std::array{*step->onDevice}).idle;
    };
    Nanos idle = 0;
    std::vector<Interval> launching;
    for (const serving::ServedStep* step : eager) {
        idle += idleIn(step);
        launching.push_back(*step->launching);
    }
    if (eager.empty())
        return;
    const double limit = inquiry.threshold("serving_percent");
    const Loss loss = server.lossOf(idle);
    if (loss.percent() <= limit)
        return;
    for (const serving::ServedStep* step : eager)
        inquiry.steps().explain(step->step->number, idleIn(step));

    const auto medianTime = [](const Server::Steps& steps) {
        return formatDuration(serving::medianOf(steps, &serving::ServedStep::period).value_or(0));
    };
    const bool hasGraphs = !inGraphs.empty();
    Gain gain = gainOf(loss, Claim::Launches,
                       Tr::tr("The estimate assumes that launching takes the host no time, as in a captured graph."),
                       {server.onHost(std::move(launching), 0)});
    inquiry.report(
        {.rule = hasGraphs ? "decode_outside_graphs" : "launch_bound",
         .title = hasGraphs ? Tr::tr("Decode steps fall out of graphs") : Tr::tr("Decoding runs without graphs"),
         .message =
             Tr::tr("%1 of %2 decode steps launch their kernels one by one instead of in a graph, and the device "
                    "idles between those for %3.")
                 .arg(formatCount(std::ssize(eager)), formatCount(std::ssize(eager) + std::ssize(inGraphs)),
                      amountOf(loss)),
         .evidence = sentencesOf({hasGraphs ? Tr::tr("The median such step takes %1, and one in a graph %2.")
                                                  .arg(medianTime(eager), medianTime(inGraphs))
                                            : Phrase(),
                                  normalShare(limit), overheadNote(inquiry)}),
         .remedy = remedyOutsideGraphs(eager, inGraphs),
         .destination = placeOfStep("timeline", *std::ranges::max(eager, {}, idleIn)),
         .values = figuresOf(loss, limit),
         .gain = std::move(gain),
         .subject = "decode"});
}

} // namespace oplens::advice
