#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/input.h"

namespace oplens::advice {
namespace {

/// MindSpore's gap between steps is a wait for data, unless its queues show that data was ready.
Loss gapBetweenSteps(Inquiry& inquiry)
{
    const Rows queues = inquiry.rows(tables::inputQueues);
    if (!queues.empty() && std::ranges::all_of(queues, [](const TableRow& queue) {
            return queue.text(tables::inputQueues.status) == "normal";
        }))
        return {};
    Loss loss = inquiry.steps().noLoss();
    for (const StepBook::Kind& kind : inquiry.steps().kinds()) {
        for (const StepBook::Step& step : kind.steps)
            loss.time += step.interval;
    }
    loss.time /= inquiry.steps().stepCount();
    return loss;
}

} // namespace

void inputBound(Inquiry& inquiry)
{
    StepBook& steps = inquiry.steps();
    const double limit = inquiry.threshold("input_percent");
    Loss loss = steps.mean({Cause::Input});
    const std::int64_t waiting = steps.stepsLosing({Cause::Input}, limit);
    if (waiting < std::min<std::int64_t>(steps.stepCount(), 2)) // One stall is a spike.
        loss = gapBetweenSteps(inquiry);
    if (loss.percent() <= limit)
        return;
    steps.claim({Cause::Input});
    const Remedies remedies{
        .general = Tr::tr("Prepare the next batches in parallel, while the current one is computed."),
        .pyTorch = inquiry.has(Term::InlineLoader)
                     ? Tr::tr("The DataLoader has no workers. Give it num_workers, with persistent_workers=True, or "
                              "cache the prepared samples.")
                     : Tr::tr("Give the DataLoader more num_workers, with persistent_workers=True. If it is still "
                              "slow, cache the prepared samples."),
        .mindSpore = Tr::tr("Train with dataset_sink_mode=True, and raise num_parallel_workers of the dataset and of "
                            "its map()."),
        .xla = Tr::tr("End the tf.data pipeline with prefetch(tf.data.AUTOTUNE), and give map() "
                      "num_parallel_calls=tf.data.AUTOTUNE.")};
    const Phrase measured = !loss.example.time ? Tr::tr("That is the gap before the forward pass.")
                          : loss.isPerStep     ? Tr::tr("%1 of %2 steps wait.").arg(waiting).arg(steps.stepCount())
                                               : Phrase();
    const Phrase restarts =
        inquiry.has(Term::SpawningCode) ? Tr::tr("The loader's workers start again during the recording.") : Phrase();
    inquiry.report(
        {.rule = "input_bound",
         .title = Tr::tr("Waiting for input"),
         .message = Tr::tr("Waiting for data takes %1.").arg(amountOf(loss)),
         .evidence = sentencesOf({measured, exampleOf(loss), codeOf(inquiry, loss), restarts, normalShare(limit)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Input, Tr::tr("The estimate assumes that each batch is ready in time."),
                        loss.example.time ? removalOf({Cause::Input}) : Fix())});
}

} // namespace oplens::advice
