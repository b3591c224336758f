#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void graphInInference(Inquiry& inquiry)
{
    CallBook& calls = inquiry.calls();
    const CallGroups layers =
        calls.where([](const CallGroup& group) { return group.multiplies() && !group.outermost.empty(); });
    if (layers.empty() || inquiry.steps().stepCount() < 2 || inquiry.has(Term::BackwardNode))
        return;
    const Trace& trace = inquiry.trace();
    const SliceId call = layers[0]->outermost.front();
    const Interval step = inquiry.steps().byNumber().begin()->second->time;
    if (!buildsGraph(inquiry, trace.track(call), {trace.start(call), trace.start(call) + step.length()}))
        return;
    inquiry.report({.rule = "graph_in_inference",
                    .title = Tr::tr("Inference runs without no_grad()"),
                    .message = Tr::tr("Autograd builds a graph in each step, though no backward pass follows."),
                    .evidence = sentencesOf(
                        {Tr::tr("%1 keeps its inputs in memory for gradients.").arg(toQString(layers[0]->name)),
                         calledBy(calls.callerOf(layers))}),
                    .remedy = Tr::tr("Run the model under torch.inference_mode()."),
                    .destination = placeOf(calls.lossOf(layers)),
                    .whyNoGain = Tr::tr(
                        "A fix saves memory. It also saves some time in each call, which the trace cannot measure.")});
}

} // namespace oplens::advice
