#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {
namespace {

Phrase bandwidthOfCopy(const Trace& trace, SliceId copy)
{
    if (!trace.contains(copy) || trace.duration(copy) <= 0)
        return {};
    const auto arguments = trace.arguments(copy).value_or(std::vector<Argument>());
    const std::int64_t bytes = trace.vocabulary().launchOf({.arguments = arguments}).copiedBytes.value_or(0);
    if (bytes <= 0)
        return {};
    return Tr::tr("That copy moves %1 at %2B/s.")
        .arg(formatBytes(bytes),
             formatMetric(1e9 * static_cast<double>(bytes) / static_cast<double>(trace.duration(copy))));
}

} // namespace

void slowCopies(Inquiry& inquiry)
{
    StepBook& steps = inquiry.steps();
    const double limit = inquiry.threshold("copy_percent");
    const Loss loss = steps.typical({Cause::PageableCopy, Cause::Copy});
    if (loss.percent() <= limit)
        return;
    steps.claim({Cause::PageableCopy, Cause::Copy});
    const bool isPageable = 2 * steps.typical({Cause::PageableCopy}).time > loss.time;
    const Remedies remedies{
        .general = Tr::tr("Copy less, use pinned memory, and copy on a separate stream while the device computes."),
        .pyTorch = isPageable ? Tr::tr("Give the DataLoader pin_memory=True, and copy with to(device, "
                                       "non_blocking=True). Send images as uint8, and convert them on the device.")
                              : Tr::tr("Copy the next batch on a stream of its own, with non_blocking=True, while this "
                                       "one is computed. Send images as uint8, and keep constants on the device."),
        .mindSpore =
            Tr::tr("Train with dataset_sink_mode=True, so that batches are sent ahead, and send images as uint8."),
        .xla = Tr::tr("Send the next batch ahead, with jax.device_put() or tf.data's prefetch_to_device()."),
        .onnxRuntime = Tr::tr("Use I/O binding, so that inputs and outputs stay on the device. Memcpy nodes surround "
                              "nodes that fell back to the CPU; replace those.")};
    inquiry.report(
        {.rule = "slow_copies",
         .title = isPageable ? Tr::tr("Copies from pageable memory") : Tr::tr("Copies are not hidden"),
         .message =
             Tr::tr("Copies between host and device that do not overlap with computation take %1.").arg(amountOf(loss)),
         .evidence = sentencesOf(
             {exampleOf(loss), codeOf(inquiry, loss),
              inquiry.traits().isDigest ? Phrase() : bandwidthOfCopy(*inquiry.rank()->trace, loss.example.slice),
              isPageable ? Tr::tr(
                  "A copy from pageable (not pinned) memory goes through a staging buffer, and blocks the host.")
                         : Phrase(),
              normalShare(limit)}),
         .remedy = inquiry.traits().serves ? remedies.general : remedies.in(inquiry.framework()),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Copies,
                        Tr::tr("The estimate assumes that all of these copies overlap with computation."),
                        removalOf({Cause::PageableCopy, Cause::Copy}))});
}

} // namespace oplens::advice
