#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void measureCommunication(Inquiry& inquiry)
{
    const Loss loss = inquiry.steps().typical({Cause::Communication});
    if (loss.whole > 0)
        inquiry.communication[inquiry.rank()->id()] = loss;
    if (loss.percent() > inquiry.threshold("communication_percent"))
        inquiry.steps().claim({Cause::Communication});
}

void exposedCommunication(Inquiry& inquiry)
{
    const auto& ranks = inquiry.communication;
    if (ranks.empty())
        return;
    // A job is as slow as its busiest rank. Whatever the others spend beyond that in collectives is waiting.
    const auto [least, most] =
        std::ranges::minmax_element(ranks, {}, [](const auto& rank) { return rank.second.time; });
    const auto& [rank, loss] = inquiry.areRanksIndependent() ? *most : *least;
    const double limit = inquiry.threshold("communication_percent");
    if (loss.percent() <= limit)
        return;
    const Remedies remedies{
        .general =
            Tr::tr("Start each collective early enough to run beside computing, send less, or raise the batch size."),
        .pyTorch = Tr::tr("With DDP, tune bucket_cap_mb, use no_sync() while accumulating gradients, or register a "
                          "bf16_compress_hook. With FSDP, prefetch the next layer. Elsewhere use async_op=True, and "
                          "wait late."),
        .mindSpore = Tr::tr("Start the gradient exchange during the backward pass with all_reduce_fusion_config, shard "
                            "neighbouring operators alike, or raise the batch size."),
        .xla = Tr::tr("Set --xla_gpu_enable_latency_hiding_scheduler=true in XLA_FLAGS, and shard so that fewer arrays "
                      "are gathered.")};
    const bool hasPeers = ranks.size() > 1 && !inquiry.areRanksIndependent();
    Destination destination = placeOf(loss);
    destination.rank = rank;
    inquiry.report(
        {.rule = "exposed_communication",
         .title = Tr::tr("Exposed communication"),
         .message =
             sentencesOf({Tr::tr("Communication with no computing beside it takes %1.").arg(amountOf(loss)),
                          hasPeers ? Tr::tr("That is on rank %1, which has the least of it.").arg(rank) : Phrase()}),
         .evidence =
             sentencesOf({hasPeers ? Phrase()
                                   : Tr::tr("Some of it may be waiting for a slower rank, which shows only when "
                                            "the ranks are opened together."),
                          exampleOf(loss), normalShare(limit)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = destination,
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Transfer, Tr::tr("All of that time in a typical step, if computing hid it."))});
}

} // namespace oplens::advice
