#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/cluster.h"
#include "core/base/arithmetic.h"

namespace oplens::advice {
namespace {

/// The calls of the kind of collective that takes longest in the steady steps.
struct CostliestKind {
    explicit CostliestKind(Inquiry& inquiry)
    {
        const auto& of = tables::collectives;
        const auto& steady = inquiry.steps().byNumber();
        std::map<std::string_view, std::array<std::int64_t, 3>> sums;
        for (const TableRow& row : inquiry.rows(of)) {
            if (!steady.empty() && !steady.contains(row.integer(of.step)))
                continue;
            auto& [time, count, size] = sums[row[of.name].text()];
            time += row.integer(of.duration);
            size += row.integer(of.bytes);
            ++count;
        }
        if (sums.empty())
            return;
        const auto& [kind, sum] = *std::ranges::max_element(sums, {}, [](const auto& entry) { return entry.second; });
        name = toQString(kind);
        calls = divideRounded(sum[1], inquiry.steps().stepCount());
        bytes = sum[2] / sum[1];
    }

    bool areManyAndSmall() const { return calls >= 10 && bytes > 0 && bytes < 1 << 20; }

    QString name;
    std::int64_t calls = 0; ///< In a step.
    std::int64_t bytes = 0; ///< Of a mean call.
};

Phrase remedyInPyTorch(Inquiry& inquiry, const CostliestKind& kind)
{
    if (kind.name == "barrier")
        return Tr::tr("Drop the barrier from the step. Collectives keep the ranks together anyway.");
    if (kind.name == "all_to_all")
        return Tr::tr("Balance the tokens or rows among the ranks, send them in lower precision, or split the batch so "
                      "that one part computes while the other is sent.");
    if (kind.name.contains("send") || kind.name.contains("rec"))
        return Tr::tr("Use more micro-batches, or interleave the stages, and give each stage the same work.");
    if (!inquiry.traits().trains)
        return Tr::tr("Split the model over fewer devices, or use a collective that is fused with its neighbours.");
    if (kind.name == "broadcast")
        return Tr::tr(
            "Broadcast only what has changed. DDP sends all buffers in each step unless broadcast_buffers=False.");
    if (kind.name == "all_gather" || kind.name == "reduce_scatter")
        return Tr::tr("Gather less, or earlier. With FSDP, prefetch the next layer, or keep parameters between the "
                      "passes with reshard_after_forward=False.");
    if (kind.areManyAndSmall())
        return Tr::tr("Join the tensors into a few large calls, as DDP does with its buckets of bucket_cap_mb.");
    if (inquiry.has(Term::GradientBucketing))
        return Tr::tr("Tune DDP's bucket_cap_mb, register a bf16_compress_hook, or raise the batch size.");
    return Tr::tr(
        "Start each collective with async_op=True as soon as its input is ready, and wait for it as late as possible.");
}

Phrase remedyForServer(const CostliestKind& kind)
{
    if (kind.name == "all_to_all")
        return Tr::tr("Overlap the experts' exchange with a second batch, as vLLM's --enable-dbo and SGLang's "
                      "--enable-two-batch-overlap do.");
    return Tr::tr("Tensor parallelism needs two all-reduces in each layer. Split the model over fewer devices and run "
                  "more copies of it, keep those devices on one fast link, or use an all-reduce that is fused with the "
                  "norm after it.");
}

} // namespace

void measureCommunication(Inquiry& inquiry)
{
    const Loss loss = inquiry.steps().typical({Cause::Communication});
    if (loss.whole <= 0)
        return;
    Exposure& exposure =
        inquiry.communication[inquiry.rank()->id()] = {loss, inquiry.steps().typical({Cause::Work}).time};
    if (loss.percent() <= inquiry.threshold("communication_percent"))
        return;
    inquiry.steps().claim({Cause::Communication});
    const CostliestKind kind(inquiry);
    const Phrase calls = kind.name.isEmpty() ? Phrase()
                       : kind.bytes > 0      ? Tr::tr("Most of it is in %1: %2 calls in a step, of %3 on average.")
                                              .arg(kind.name, formatCount(kind.calls), formatBytes(kind.bytes))
                                        : Tr::tr("Most of it is in %1.").arg(kind.name);
    exposure.evidence = sentencesOf({calls,
                                     kind.areManyAndSmall()
                                         ? Tr::tr("With so many small calls, latency is the limit, and not bandwidth.")
                                         : Phrase(),
                                     exampleOf(loss), codeOf(inquiry, loss)});
    const Remedies remedies{
        .general = Tr::tr(
            "Start each collective early enough to overlap with computation, send less data, or raise the batch size."),
        .pyTorch = remedyInPyTorch(inquiry, kind),
        .mindSpore = Tr::tr("Start the gradient exchange during the backward pass with all_reduce_fusion_config, shard "
                            "neighbouring operators alike, or raise the batch size."),
        .xla = Tr::tr("Set --xla_gpu_enable_latency_hiding_scheduler=true in XLA_FLAGS, and shard so that fewer arrays "
                      "are gathered.")};
    exposure.remedy = inquiry.traits().serves ? remedyForServer(kind) : remedies.in(inquiry.framework());
}

void exposedCommunication(Inquiry& inquiry)
{
    const auto& ranks = inquiry.communication;
    if (ranks.empty())
        return;
    // A job is as slow as its busiest rank. Whatever the others spend beyond that in collectives is waiting.
    const auto [least, most] =
        std::ranges::minmax_element(ranks, {}, [](const auto& rank) { return rank.second.loss.time; });
    const auto& [rank, exposure] = inquiry.areRanksIndependent() ? *most : *least;
    const Loss& loss = exposure.loss;
    const double limit = inquiry.threshold("communication_percent");
    if (loss.percent() <= limit)
        return;
    const bool hasPeers = ranks.size() > 1 && !inquiry.areRanksIndependent();
    Destination destination = placeOf(loss);
    destination.rank = rank;
    Gain gain = gainOf(loss, Claim::Transfer,
                       Tr::tr("The estimate assumes that the transfers overlap with whatever computation there is."),
                       {{.target = replay::Target{replay::Target::Overlap}}});
    gain.time = std::min(gain.time, exposure.compute);
    inquiry.report(
        {.rule = "exposed_communication",
         .title = Tr::tr("Exposed communication"),
         .message = sentencesOf(
             {Tr::tr("Communication that does not overlap with computation takes %1.").arg(amountOf(loss)),
              hasPeers ? Tr::tr("This figure is from rank %1, which has the least exposed communication.").arg(rank)
                       : Phrase()}),
         .evidence = sentencesOf(
             {exposure.evidence,
              hasPeers ? Phrase()
                       : Tr::tr("Some of it may be waiting for a slower rank. Open all ranks together to find out."),
              normalShare(limit)}),
         .remedy = exposure.remedy,
         .destination = destination,
         .values = figuresOf(loss, limit),
         .gain = gain});
}

} // namespace oplens::advice
